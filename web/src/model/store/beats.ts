import type { Frame } from "../../engine/protocol.ts";
import type {
  Answer,
  BindingRecord,
  EventRecord,
  PodKey,
  TraceRecord,
} from "../../engine/trace.ts";
import type { TrialMoment } from "./group-cycle.ts";

/**
 * One picture and one sentence: the unit of playback. A frame is one beat, unless an event in it
 * meets a waiting pod; then the change, the event and the moves it causes are shown in turn.
 */
export interface Beat {
  frame: number;
  time: number;
  step: number;
  records: TraceRecord[];
  /** The record that the beat is about. */
  lead: TraceRecord;
  /** Pods that move later in the frame, and so are still drawn where they were before it. */
  unmoved: PodKey[];
  /** The lead is a group's cycle, of which only this much is shown. Such a beat has no records. */
  trial?: TrialMoment;
}

/** Leaves out what there is nothing to see of, such as an event while no pod waits. */
export function beatsOf({ time, step, records }: Frame, frame: number): Beat[] {
  const byUser = records[0].type === "step";
  const groups: TraceRecord[][] = [[]];
  for (const [index, record] of records.entries()) {
    if (record.type !== "event") groups.at(-1)?.push(record);
    else if (isWorthShowing(record, byUser, records[index + 1], records[index + 2]))
      groups.push([record], []);
  }
  const beats: Beat[] = [];
  const movedLater = new Set<PodKey>();
  for (const group of groups.reverse()) {
    const lead = leadOf(group);
    if (lead) beats.push({ frame, time, step, records: group, lead, unmoved: [...movedLater] });
    for (const record of group) if ("pod" in record && record.pod) movedLater.add(record.pod);
  }
  return beats.reverse();
}

/** From a beat back to the first, so that a search can stop as soon as it finds. */
export function* backFrom(beats: Beat[], until: number): Generator<Beat> {
  for (let beat = until; beat >= 0; beat--) yield beats[beat];
}

/** The beats of one step, up to and including this one. */
export function stepSoFar(beats: Beat[], until: number): Beat[] {
  let first = until;
  while (beats[first - 1]?.step === beats[until].step) first--;
  return beats.slice(first, until + 1);
}

/** The pod that a beat is about, if any. */
export function podOf({ lead }: Beat): PodKey | undefined {
  if (lead.type === "nodeGroup") return lead.pods?.[0];
  if (lead.type !== "event") return "pod" in lead ? lead.pod : undefined;
  return (lead.answers.find(({ woken }) => woken) ?? lead.answers[0])?.pod;
}

/**
 * An event that can wake nobody yet is shown only as the answer to a step, and not where it merely
 * precedes another from the same object, as the update that marks a pod precedes its deletion.
 */
function isWorthShowing(
  event: EventRecord,
  byUser: boolean,
  ...following: (TraceRecord | undefined)[]
): boolean {
  const { answers, keptFor = [], object } = event;
  if (countsMembers(event)) return false;
  if (answers.some(({ why }) => why !== "NoSubscriber")) return true;
  const superseded = following.some(
    (next) =>
      next?.type === "event" &&
      next.object?.kind === object?.kind &&
      next.object?.name === object?.name,
  );
  return byUser && !superseded && answers.length + keptFor.length > 0;
}

/** Each new member of a gang wakes those that wait for it, which only count again. */
export function countsMembers({ object, answers }: EventRecord): boolean {
  const isOfGang = ({ hints }: Answer) => hints?.at(0)?.plugin === "GangScheduling";
  const wakesOthers = answers.some((answer) => answer.woken && !isOfGang(answer));
  return object?.kind === "Pod" && answers.some(isOfGang) && !wakesOthers;
}

/** A bound pod is drawn the same before and after its kubelet starts it. */
export function startsPod(record: TraceRecord): boolean {
  return record.type === "object" && record.whyCode === "Kubelet.PodRunning";
}

function leadOf(records: TraceRecord[]): TraceRecord | undefined {
  let lead: TraceRecord | undefined;
  for (const record of records) if (interest(record) > (lead ? interest(lead) : 0)) lead = record;
  return lead;
}

/** Most waits at PreBind are over in a moment, but one for a device's driver may be long. */
function awaitsDriver({ messageCode }: BindingRecord): boolean {
  return messageCode === "DynamicResources.AwaitingCondition";
}

function interest(record: TraceRecord): number {
  switch (record.type) {
    case "event":
      return 9;
    case "groupCycle":
      return 8.5;
    case "attempt":
      return 8;
    case "nodeGroup":
    case "preempt":
    case "refusal":
      return 7;
    case "binding":
      if (record.stage === "preBind" && !awaitsDriver(record)) return 0;
      return record.stage === "assumed" ? 6 : 6.5;
    case "nominate":
      return record.forExpectation ? 6.25 : 2;
    case "requeue":
      return 5;
    case "step":
      return record.action === "cluster" || record.note ? 4.5 : 1;
    case "object":
      return startsPod(record) ? 0 : 4;
    case "enqueue":
      return 3;
    default:
      return 2;
  }
}
