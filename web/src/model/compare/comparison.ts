import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { Run, type PlayOptions } from "../store/run.ts";
import { measure, type Measures } from "./measures.ts";
import type { Pair } from "./sides.ts";
import { firstDifference, storyOf, type Difference, type Story } from "./story.ts";

export interface Outcome extends Measures {
  scenario: Scenario;
  story: Story;
  warnings: string[];
  endTime: number;
}

export interface Comparison {
  outcomes: Pair<Outcome>;
  difference?: Difference;
}

/** Plays both scenarios to their ends, and leaves nothing behind in the engine. */
export async function compare(
  engine: Transport,
  [a, b]: Pair<Scenario>,
  options: PlayOptions = {},
): Promise<Comparison> {
  const play = async (scenario: Scenario): Promise<Outcome> => {
    const run = await Run.play(engine, scenario, options);
    const { warnings, endTime } = run;
    const measures = await measure(run).finally(() => run.close());
    options.signal?.throwIfAborted();
    return { ...measures, scenario, story: storyOf(run), warnings, endTime };
  };
  const outcomes: Pair<Outcome> = [await play(a), await play(b)];
  return { outcomes, difference: firstDifference([outcomes[0].story, outcomes[1].story]) };
}

export function movedPods([a, b]: Pair<Outcome>): string[] {
  return [...new Set([...a.pods, ...b.pods])].filter((pod) => endOf(a, pod) !== endOf(b, pod));
}

export function endOf({ nodes, pods }: Outcome, pod: string): string {
  return nodes.get(pod) ?? (pods.has(pod) ? "no node" : "does not exist");
}
