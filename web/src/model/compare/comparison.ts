import { RefusalError } from "../../engine/client.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { Run, type PlayOptions } from "../store/run.ts";
import type { Digest } from "../summary/digest.ts";
import { measure, type Measures } from "./measures.ts";
import { type Moments, momentsOf } from "./scenes.ts";
import type { Pair } from "./sides.ts";
import { firstDifference, storyOf, type Difference, type Story } from "./story.ts";

export interface Outcome extends Measures {
  scenario: Scenario;
  story: Story;
  warnings: string[];
  endTime: number;
  /** If `digestOf` is given. */
  digest?: Digest;
}

export interface Comparison extends Moments {
  outcomes: Pair<Outcome>;
  difference?: Difference;
}

export interface CompareOptions extends PlayOptions {
  /** Given by those who show the summaries, since they cost further questions to the engine. */
  digestOf?: (run: Run) => Promise<Digest>;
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
  options: CompareOptions = {},
): Promise<Comparison> {
  const open: Run[] = [];
  const play = async (side: number) => {
    const scenario = scenarios[side];
    const run = await Run.play(engine, scenario, options).catch((error: unknown) => {
      throw error instanceof RefusalError ? new RefusedSide(side, error) : error;
    });
    open.push(run);
    const { warnings, endTime } = run;
    const told = { scenario, story: storyOf(run), warnings, endTime };
    const outcome = { ...(await measure(run)), ...told, digest: await options.digestOf?.(run) };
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
