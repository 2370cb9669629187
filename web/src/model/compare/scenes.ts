// The pictures of two runs, made alike so that only what differs catches the eye.
import { isWaiting } from "../store/focus.ts";
import { commonLayout, layoutOf } from "../store/layout.ts";
import type { Run } from "../store/run.ts";
import { type Scene, sceneAt } from "../store/scene.ts";
import { giveHues } from "../store/story.ts";
import type { Pair } from "./sides.ts";
import type { Difference } from "./story.ts";

export interface Moment {
  scene: Scene;
  clock: number;
}

export interface Moments {
  /** Where the runs first differ. */
  parting?: Pair<Moment>;
  end: Pair<Moment>;
}

export async function momentsOf(runs: Pair<Run>, difference?: Difference): Promise<Moments> {
  const hues = new Map<string, number>();
  const layout = commonLayout(await layoutOf(runs[0]), await layoutOf(runs[1]));
  const pod = difference && wokenOnOneSide(difference);
  const momentAt = async (run: Run, beat: number): Promise<Moment> => {
    const scene = await sceneAt(run, { beat }, pod);
    const story = { ...scene.story, hues };
    giveHues(story, scene.view.pods, run.beats);
    return { scene: { ...scene, story, layout }, clock: run.restingTime(beat) };
  };
  const onBoth = async (beatOf: (run: Run, side: number) => number): Promise<Pair<Moment>> => [
    await momentAt(runs[0], beatOf(runs[0], 0)),
    await momentAt(runs[1], beatOf(runs[1], 1)),
  ];
  const parting = difference && (await onBoth((run, side) => partingBeat(run, side, difference)));
  const [a, b] = await onBoth((run) => run.lastBeat);
  return { parting, end: [await atRest(runs[0], a), await atRest(runs[1], b)] };
}

/** Where both runs try a pod, but one does so later, that one is shown while the pod still waits. */
function partingBeat(run: Run, side: number, { lines, step }: Difference): number {
  const [own, other] = [lines[side], lines[1 - side]];
  if (!own) return run.endOfStep(step);
  const [mine, theirs] = [own.record, other?.record];
  const isSameAttempt =
    mine.type === "attempt" && theirs?.type === "attempt" && mine.pod === theirs.pod;
  const isLater = isSameAttempt && mine.chosen === theirs.chosen && mine.time > theirs.time;
  if (!isLater) return own.beat;
  const waiting = run.beats.findLastIndex(({ time }) => time <= theirs.time);
  return run.beats[waiting]?.step === step ? waiting : own.beat;
}

/** Where an event meets several pods, both pictures must explain the one that it treats differently. */
function wokenOnOneSide({ lines }: Difference): string | undefined {
  const [a, b] = lines.map((line) =>
    line?.record.type === "event"
      ? line.record.answers.filter(({ woken }) => woken).map(({ pod }) => pod)
      : [],
  );
  return a.find((pod) => !b.includes(pod)) ?? b.find((pod) => !a.includes(pod));
}

/** The end is about where the pods are, and not about the one that was placed last. */
async function atRest(run: Run, { scene, clock }: Moment): Promise<Moment> {
  const { view, story, layout, focus } = scene;
  const rest = { view, story, layout, refusals: [] };
  if (focus && isWaiting(focus.pod)) return { scene: { ...rest, focus }, clock };
  if (!story.layers?.length)
    return { scene: { ...rest, story: { ...story, layers: ["resources"] } }, clock };
  // A pinned layer such as `spread` is drawn from a pod's rules, so the pod stays without its attempt.
  const pod = focus?.pod;
  const evidence =
    pod && (await run.query("evidence", run.frameOf(run.lastBeat), { pod: pod.key }));
  return { scene: { ...rest, focus: pod && evidence ? { pod, evidence } : undefined }, clock };
}
