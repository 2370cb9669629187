// Which moments of a run a figure shows.
import {
  type Operand,
  reasonsIn,
  sentence,
  speaking,
  type Translation,
} from "../../base/reason.ts";
import { InputError } from "../../input/input-error.ts";
import { narration } from "../../model/narration/narrate.ts";
import { isNamed } from "../../model/store/focus.ts";
import type { Run } from "../../model/store/run.ts";
import { type Scene, sceneAt } from "../../model/store/scene.ts";
import { storyOf } from "../../model/store/story.ts";
import { tellingBeat } from "../../model/store/telling-beat.ts";
import { draw, type Options, showsQueue } from "../picture/draw.ts";
import type { Piece } from "../picture/pieces.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export interface Still {
  step: number;
  note: string;
  scene: Scene;
  picture: Piece;
  /** Where the step goes on to place the picture's pod. */
  sequel?: Operand;
  /** The steps just before it that were left out for lack of room. */
  undrawn: number;
}

export interface Choice {
  /** Only this step. 0 is the start. */
  step?: number;
  /** Only the steps in which this pod waits or is tried: `name` or `namespace/name`. */
  pod?: string;
}

type Drawing = Options & { translation?: Translation };

const MOST_STILLS = 6;

/** At least one. Throws `InputError` if the run has no such step or pod. */
export async function stillsOf(run: Run, { step, pod }: Choice, options: Drawing) {
  const last = run.beats[run.lastBeat].step;
  if (step !== undefined && step > last) throw refusal("Still.NoSuchStep", { step, last });
  const all = step === undefined ? [...Array(last + 1).keys()] : [step];
  const steps = pod ? await stepsAbout(run, all, pod, options) : all;
  const stills: Still[] = [];
  for (let next = 0; next < steps.length; next++) {
    // The last place is kept for the last step.
    const undrawn = stills.length === MOST_STILLS - 1 ? steps.length - 1 - next : 0;
    next += undrawn;
    const still = { ...(await stillOfStep(run, steps[next], pod, options)), undrawn };
    if (stills.length === 1 && onlySetsTheStage(stills[0], still)) stills.pop();
    const isNew = JSON.stringify(still.picture) !== JSON.stringify(stills.at(-1)?.picture);
    if (isNew || undrawn > 0) stills.push(still);
  }
  if (stills.length > 0 || !pod) return stills;
  throw step === undefined
    ? refusal("Still.NoSuchPod", { pod })
    : refusal("Still.PodNotInStep", { pod, step });
}

export function stillAt(run: Run, beat: number, scene: Scene, options: Drawing): Still {
  const { step } = run.beats[beat];
  const opening = run.beats
    .flatMap((one) => (one.step === step ? one.records : []))
    .find((record) => record.type === "step");
  const picture = speaking(options.translation, () => draw(scene, options));
  return { step, note: opening?.note ?? "", scene, picture, undrawn: 0 };
}

async function stepsAbout(run: Run, steps: number[], pod: string, options: Drawing) {
  const about: number[] = [];
  for (const step of steps) {
    const { scene } = await momentOfStep(run, step, pod, options);
    const explained = scene.group?.members ?? (scene.focus ? [scene.focus.pod] : []);
    if (explained.some(({ key }) => isNamed(key, pod))) about.push(step);
  }
  return about;
}

async function momentOfStep(run: Run, step: number, pod: string | undefined, options: Drawing) {
  const beat = tellingBeat(run, step, pod, showsQueue({ story: storyOf(run) }, options));
  const failure = run.beats
    .flatMap(({ frame, lead }) =>
      frame === run.beats[beat].frame && lead.type === "binding" ? lead : [],
    )
    .find(({ stage }) => stage === "failed");
  const scene = await sceneAt(run, { beat }, pod ?? run.scenario.figure?.pod ?? failure?.pod);
  return { beat, scene };
}

async function stillOfStep(run: Run, step: number, pod: string | undefined, options: Drawing) {
  const { beat, scene } = await momentOfStep(run, step, pod, options);
  const still = stillAt(run, beat, scene, { ...options, clock: run.restingTime(beat) });
  const placing = run.beats
    .slice(beat + 1, run.endOfStep(step) + 1)
    .map(({ lead }) => lead)
    .find((lead) =>
      lead.type === "groupCycle"
        ? lead.group === scene.group?.key && lead.outcome === "scheduled"
        : lead.type === "attempt" && lead.pod === scene.focus?.pod.key && lead.chosen,
    );
  return { ...still, sequel: placing && narration(placing) };
}

/** An opening in which no pod is tried or refused has nothing that the next picture does not have too. */
function onlySetsTheStage({ scene }: Still, next: Still): boolean {
  if (scene.refusals.length > 0) return false;
  const stays = new Set(next.scene.view.pods.map(({ key }) => key));
  const losesNoPod = scene.view.pods.every(({ key }) => stays.has(key));
  return !scene.focus && losesNoPod && (!!next.scene.focus || !scene.view.pods.length);
}

function refusal(...why: Parameters<typeof reason>): InputError {
  return new InputError(sentence(reason(...why)));
}
