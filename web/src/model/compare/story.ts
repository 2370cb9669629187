// What two runs did, step by step, and where they first part.
import type { Step } from "../../engine/scenario.ts";
import type { TraceRecord } from "../../engine/trace.ts";
import type { Run } from "../store/run.ts";
import { wastedAttempts } from "./measures.ts";
import type { Pair } from "./sides.ts";

export interface Line {
  beat: number;
  record: TraceRecord;
  /** Equal where two runs did the same at the same time. Absent for an event that woke nobody. */
  key?: string;
  wasted: boolean;
}

/** Lines by step. A step's first line is the step itself. */
export type Story = Line[][];

export interface Difference {
  step: number;
  /** Absent for a run that has nothing in place of the other's line. */
  lines: Pair<Line | undefined>;
}

export function storyOf(run: Run): Story {
  const { beats, scenario } = run;
  const inVain = wastedAttempts(run);
  const story: Story = [];
  for (const [beat, { step, time, records }] of beats.entries()) {
    for (const record of records) {
      const deed = record.type === "step" ? actionOf(scenario.steps?.[step - 1]) : deedOf(record);
      const meetsAPod = record.type === "event" && record.answers.length > 0;
      const key = deed && JSON.stringify(record.type === "step" ? deed : [time, deed]);
      if (key || meetsAPod)
        (story[step] ??= []).push({ beat, record, key, wasted: inVain.has(record) });
    }
  }
  return story;
}

/** What both runs do at the same time is no difference, whichever step it falls in. */
export function firstDifference([a, b]: Pair<Story>): Difference | undefined {
  const all = [a.flat(), b.flat()];
  const [left, right] = all.map((lines) => lines.filter(({ key }) => key));
  const index = left.findIndex(({ key }, at) => key !== right[at]?.key);
  const parting = index < 0 ? left.length : index;
  let [one, other]: Pair<Line | undefined> = [left.at(parting), right.at(parting)];
  if (!one && !other) return undefined;
  const follows = (line: Line | undefined, lines: Line[]) =>
    line?.record.type !== "step" && lines.slice(parting).some(({ key }) => key === line?.key);
  const [oneFollows, otherFollows] = [follows(one, right), follows(other, left)];
  if (oneFollows && !otherFollows) one = undefined;
  if (otherFollows && !oneFollows) other = undefined;
  const step = Math.min(one?.record.step ?? Infinity, other?.record.step ?? Infinity);
  const within = (line: Line | undefined) => (line?.record.step === step ? line : undefined);
  const sleptThrough = [sameEvent(all[0], within(other)), sameEvent(all[1], within(one))];
  if (sleptThrough[0]) return { step, lines: [sleptThrough[0], other] };
  return { step, lines: [within(one), sleptThrough[1] ?? within(other)] };
}

/** How long a step lasts shows in the times of what follows it. */
function actionOf({ wait, moves, expect, ...action }: Step = {}): object {
  return action;
}

/** Wording and event names differ between releases, and are no difference in what was done. */
function deedOf(record: TraceRecord): object | undefined {
  if (record.type === "attempt") return ["try", record.pod, record.chosen];
  if (record.type === "preempt") return ["evict", record.victim];
  if (record.type === "binding" && record.stage === "failed") return ["fail", record.pod];
  // Only with hints is an event put to a pod as its attempt fails. Where the pod goes is the deed.
  if (record.type === "enqueue" && record.event === "ScheduleAttemptFailure") {
    return record.queue === "Unschedulable" ? undefined : ["retry", record.pod];
  }
  if (record.type !== "event" || record.replayed) return undefined;
  const woken = record.answers.filter(({ woken }) => woken).map(({ pod }) => pod);
  return woken.length ? ["wake", ...woken.sort()] : undefined;
}

/** The event that woke nobody here, though it did in the other run: the cause of the difference. */
function sameEvent(lines: Line[], waking: Line | undefined): Line | undefined {
  const event = waking?.record;
  if (event?.type !== "event") return undefined;
  const alike = lines.filter(
    ({ key, record }) =>
      !key &&
      record.type === "event" &&
      record.time === event.time &&
      record.object?.name === event.object?.name,
  );
  return alike.at(-1);
}
