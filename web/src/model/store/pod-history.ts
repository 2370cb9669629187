import type {
  Answer,
  AttemptRecord,
  BindingRecord,
  PodKey,
  TraceRecord,
} from "../../engine/trace.ts";
import type { Run } from "./run.ts";

export interface HistoryEntry {
  beat: number;
  /** An event keeps only this pod's answer. */
  record: TraceRecord;
  answer?: Answer;
}

const latestAsked = new WeakMap<Run, { pod: PodKey; entries: HistoryEntry[] }>();

/** Every record about a pod, up to and including a beat. */
export function podHistory(run: Run, pod: PodKey, until: number): HistoryEntry[] {
  let latest = latestAsked.get(run);
  if (latest?.pod !== pod) {
    const entries = run.beats.flatMap(({ records }, beat) =>
      records.flatMap((record) => entryFor(pod, record, beat) ?? []),
    );
    latestAsked.set(run, (latest = { pod, entries }));
  }
  return latest.entries.filter(({ beat }) => beat <= until);
}

/** What has kept an attempt's choice from being bound: a wait, or a failure. */
export function bindingHitch(history: HistoryEntry[], { cycle }: AttemptRecord) {
  const latest = history
    .map(({ record }) => record)
    .findLast(
      (record): record is BindingRecord => record.type === "binding" && record.cycle === cycle,
    );
  return latest?.stage === "waiting" || latest?.stage === "failed" ? latest : undefined;
}

function entryFor(pod: PodKey, record: TraceRecord, beat: number): HistoryEntry | undefined {
  if (record.type === "event") {
    const answer = record.answers.find((given) => given.pod === pod);
    if (answer) return { beat, record: { ...record, answers: [answer] }, answer };
    const kept = record.keptFor?.includes(pod);
    return kept ? { beat, record: { ...record, answers: [], keptFor: [pod] } } : undefined;
  }
  if (record.type === "groupCycle")
    return record.members.includes(pod) ? { beat, record } : undefined;
  const concerned =
    record.type === "object"
      ? record.object.kind === "Pod" && `${record.object.namespace}/${record.object.name}` === pod
      : ("pod" in record && record.pod === pod) || ("victim" in record && record.victim === pod);
  return concerned ? { beat, record } : undefined;
}
