import { RefusalError } from "../../engine/client.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { Run, type PlayOptions } from "../store/run.ts";
import { measure, type Measures } from "./measures.ts";
import { type Moments, momentsOf } from "./scenes.ts";
import type { Pair } from "./sides.ts";
import { firstDifference, storyOf, type Difference, type Story } from "./story.ts";

export interface Outcome extends Measures {
  scenario: Scenario;
  story: Story;
  warnings: string[];
  endTime: number;
}

export interface Comparison extends Moments {
  outcomes: Pair<Outcome>;
  difference?: Difference;
}

/** One of the two cannot be played, as when its release lacks a kind that the scenario uses. */
export class RefusedSide extends Error {
  readonly side: number;

  constructor(side: number, cause: RefusalError) {
    super(cause.message, { cause });
    this.side = side;
  }
}

/** Plays both scenarios to their ends, and leaves nothing behind in the engine. */
export async function compare(
  engine: Transport,
  scenarios: Pair<Scenario>,
  options: PlayOptions = {},
): Promise<Comparison> {
  const open: Run[] = [];
  const play = async (side: number) => {
    const scenario = scenarios[side];
    const run = await Run.play(engine, scenario, options).catch((error: unknown) => {
      throw error instanceof RefusalError ? new RefusedSide(side, error) : error;
    });
    open.push(run);
    const { warnings, endTime } = run;
    const outcome = { ...(await measure(run)), scenario, story: storyOf(run), warnings, endTime };
    options.signal?.throwIfAborted();
    return { run, outcome };
  };
  try {
    const [one, other] = [await play(0), await play(1)];
    const difference = firstDifference([one.outcome.story, other.outcome.story]);
    const moments = await momentsOf([one.run, other.run], difference);
    options.signal?.throwIfAborted();
    return { outcomes: [one.outcome, other.outcome], difference, ...moments };
  } finally {
    for (const run of open) run.close();
  }
}

export function movedPods([a, b]: Pair<Outcome>): string[] {
  return [...new Set([...a.pods, ...b.pods])].filter((pod) => endOf(a, pod) !== endOf(b, pod));
}

export function endOf({ nodes, pods }: Outcome, pod: string): string {
  return nodes.get(pod) ?? (pods.has(pod) ? "no node" : "does not exist");
}
