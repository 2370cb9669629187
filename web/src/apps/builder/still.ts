import type { Catalogue } from "../../base/reason.ts";
import { LocalTransport } from "../../engine/local-transport.ts";
import type { ResolvedRelease } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { Consent } from "../../model/store/consent.ts";
import { releaseOf } from "../../model/store/release.ts";
import { Run } from "../../model/store/run.ts";
import { type Story, storyOf } from "../../model/store/story.ts";
import { type FigureOptions, svgOfRun } from "../../views/render/svg.ts";
import { queueFor } from "../embed/panels.ts";
import type { Options } from "./snippets.ts";

/** What to draw for the element's attributes. A still shows a step, so `start` is step 0. */
export function stillOptions({ steps, figure }: Scenario, attributes: Options): FigureOptions {
  const { step, panels } = attributes;
  const layers = attributes.layers?.split(" ");
  return {
    step: step === "end" ? (steps?.length ?? 0) : Number(step) || 0,
    layers,
    queue: queueFor(panels, layers ?? figure?.layers),
  };
}

/** What `schedscope render` draws of a scenario that a figure is showing. */
export function stillOf(shown: Scenario, options: FigureOptions): Promise<string> {
  return playAgain(shown, (run) => svgOfRun(run, options), options.translation?.catalogue);
}

export type QueueStory = Pick<Story, "layers" | "isAboutQueue">;

/** What the builder has to know of a figure, and its element does not tell. */
export interface Facts {
  story: QueueStory;
  /** The release that it plays on, unless it states one. */
  impliedRelease?: string;
}

/** Only a run can tell whether the story is about the queue, unless pinned layers settle it. */
export async function factsOf(shown: Scenario): Promise<Facts> {
  const facts = (story: QueueStory, release?: ResolvedRelease) => ({
    story,
    impliedRelease: release?.source === "stated" ? undefined : release?.name,
  });
  const layers = shown.figure?.layers;
  if (!layers?.length) return playAgain(shown, (run) => facts(storyOf(run), run.release));
  const engine = new LocalTransport();
  const release = await releaseOf(engine, shown).finally(() => engine.close());
  return facts({ layers, isAboutQueue: false }, release);
}

async function playAgain<Result>(
  shown: Scenario,
  read: (run: Run) => Result | Promise<Result>,
  catalogue?: Catalogue,
) {
  const engine = Object.assign(new LocalTransport(), { catalogue });
  const consent = new Consent();
  // A figure shows a scenario only once its code has had consent.
  consent.ask = () => Promise.resolve(true);
  try {
    return await read(await Run.play(engine, shown, { consent }));
  } finally {
    engine.close();
  }
}
