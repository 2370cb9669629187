// What two runs did, step by step, and where they first part.
import type { TraceRecord } from "../engine/trace.ts";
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
  /** Absent for a run that does nothing more in this step. */
  lines: Pair<Line | undefined>;
}

export function storyOf(run: Run): Story {
  const { beats, scenario } = run;
  const inVain = wastedAttempts(run);
  const story: Story = [];
  for (const [beat, { step, time, records }] of beats.entries()) {
    for (const record of records) {
      const deed = record.type === "step" ? (scenario.steps?.[step - 1] ?? {}) : deedOf(record);
      const meetsAPod = record.type === "event" && record.answers.length > 0;
      // A step's wait shows in the times of what follows it.
      const key =
        deed && JSON.stringify(record.type === "step" ? { ...deed, wait: 0 } : [time, deed]);
      if (key || meetsAPod)
        (story[step] ??= []).push({ beat, record, key, wasted: inVain.has(record) });
    }
  }
  return story;
}

export function firstDifference([a, b]: Pair<Story>): Difference | undefined {
  for (let step = 0; step < Math.max(a.length, b.length); step++) {
    const all = [a[step] ?? [], b[step] ?? []];
    const [left, right] = all.map((lines) => lines.filter(({ key }) => key));
    for (let index = 0; index < Math.max(left.length, right.length); index++) {
      const [one, other] = [left[index], right[index]];
      if (one?.key === other?.key) continue;
      const sleptThrough = [sameEvent(all[0], other), sameEvent(all[1], one)];
      if (sleptThrough[0]) return { step, lines: [sleptThrough[0], other] };
      return { step, lines: [one, sleptThrough[1] ?? other] };
    }
  }
  return undefined;
}

/** Wording and event names differ between releases, and are no difference in what was done. */
function deedOf(record: TraceRecord): object | undefined {
  if (record.type === "attempt") return ["try", record.pod, record.chosen];
  if (record.type === "preempt") return ["evict", record.victim];
  if (record.type === "binding" && record.stage === "failed") return ["fail", record.pod];
  if (record.type !== "event") return undefined;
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
