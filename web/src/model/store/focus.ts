// Which pod a picture explains, and which of its attempts still describes the cluster.
import type { Evidence } from "../../engine/evidence.ts";
import type { PodView, View } from "../../engine/protocol.ts";
import type {
  AttemptRecord,
  BindingRecord,
  LatePoint,
  PodKey,
  TraceRecord,
} from "../../engine/trace.ts";
import { type Beat, podOf, startsPod } from "./beats.ts";
import { attemptSoFar } from "./plugin-turns.ts";
import type { Run } from "./run.ts";

export interface Focus {
  pod: PodView;
  /** As `attempt` saw the cluster. Without one, as it is now. */
  evidence: Evidence;
  /** Its last attempt, if nothing has changed since. */
  attempt?: AttemptRecord;
  /** Its last attempt, however long ago. */
  lastAttempt?: AttemptRecord;
  /** Only some plugins have had their turn in `attempt`. */
  isPartial?: boolean;
  /** How it came by the node that it is nominated to, or has just taken. */
  preemption?: AttemptRecord["preemption"];
  /** The latest step from its node's choice to its binding. */
  binding?: BindingRecord;
  /** Its last attempt chose a node, which a later extension point then refused it. */
  setback?: { node: string; point: LatePoint; message: string };
}

const WAITING = ["Active", "Backoff", "Unschedulable", "Gated", "Scheduling"];

export function isWaiting({ state }: PodView): boolean {
  return WAITING.includes(state);
}

/** It has a node, and the cluster has changed since it got there. */
export function isSettled({ pod, attempt }: Focus): boolean {
  return !!pod.node && !attempt;
}

/** `wanted` are the reader's pod and the author's, each by key or by name. */
export async function focusAt(
  run: Run,
  { beat, turn }: { beat: number; turn?: number },
  view: View,
  wanted: (string | undefined)[],
): Promise<Focus | undefined> {
  const pod = podToExplain(run, beat, view, wanted);
  if (!pod) return undefined;
  const tried = lastAttemptOf(run, pod.key, beat);
  const isCurrent = currentAttempts(run.beats, beat).includes(tried);
  if (tried >= 0) await run.unabridge(tried);
  const lastAttempt = run.beats[tried]?.lead as AttemptRecord | undefined;

  const evidence = await (isCurrent
    ? run.evidenceBefore(tried, pod.key)
    : run.query("evidence", run.frameOf(beat), { pod: pod.key }));
  if (!evidence) return undefined;
  const isPartial = tried === beat && turn !== undefined;
  const attempt =
    lastAttempt && isCurrent ? attemptSoFar(lastAttempt, isPartial ? turn : undefined) : undefined;
  const isNominated = !isPartial && (pod.nominatedNode || attempt?.usedNomination);
  const preempted = isNominated ? preemptingAttemptOf(run, pod.key, beat) : -1;
  if (preempted >= 0) await run.unabridge(preempted);
  const { preemption } = (run.beats[preempted]?.lead as AttemptRecord | undefined) ?? attempt ?? {};
  const bindings = run.beats
    .slice(Math.max(0, tried), beat + 1)
    .flatMap(({ records }) => records.filter((record) => record.type === "binding"))
    .filter(({ cycle }) => cycle === lastAttempt?.cycle);
  const binding = bindings.at(-1);
  const setback = lastAttempt && setbackOf(pod, lastAttempt, binding);
  return { pod, evidence, attempt, lastAttempt, isPartial, preemption, binding, setback };
}

export function lastAttemptOf(run: Run, pod: PodKey, until: number): number {
  for (let beat = until; beat >= 0; beat--) {
    const { lead } = run.beats[beat];
    if (lead.type === "attempt" && lead.pod === pod) return beat;
    // A pod of this name that was there before is another pod.
    if (run.beats[beat].records.some((record) => creates(record, pod))) break;
  }
  return -1;
}

function setbackOf(
  pod: PodView,
  attempt: AttemptRecord,
  binding?: BindingRecord,
): Focus["setback"] {
  const { failedAt, message = "" } = binding ?? attempt;
  if (!attempt.chosen || !failedAt || !isWaiting(pod) || pod.state === "Scheduling")
    return undefined;
  return { node: attempt.chosen, point: failedAt, message };
}

function podToExplain(run: Run, beat: number, view: View, wanted: (string | undefined)[]) {
  const now = run.beats[beat];
  const podAt = (index: number) => (run.beats[index].lead as AttemptRecord).pod;
  const current = currentAttempts(run.beats, beat).map(podAt);
  const candidates = new Map(
    view.pods
      .filter((pod) => isWaiting(pod) || pod.evictAt || (pod.node && current.includes(pod.key)))
      .map((pod) => [pod.key, pod]),
  );
  const keys = [...candidates.keys()];
  const waiting = [...candidates.values()].filter(isWaiting).map(({ key }) => key);
  const newestFirst = run.beats.slice(0, beat + 1).reverse();
  const podsOf = ({ records }: Beat) =>
    records.flatMap((record) => ("pod" in record && record.pod) || []);
  const isWaitingKey = new Set(waiting);
  const concerned = (beats: Beat[]) => beats.flatMap(podsOf).find((key) => isWaitingKey.has(key));
  const preferences = {
    beingTried: now.lead.type === "attempt" ? now.lead.pod : undefined,
    askedFor: wanted.map((name) => name && keys.find((key) => isNamed(key, name))).find(Boolean),
    // At rest, what the step was about comes before what happened last.
    moving: run.endsStep(beat) ? undefined : podOf(now),
    leftWaitingByThisStep: concerned(newestFirst.filter(({ step }) => step === now.step)),
    justPlaced: current.find((key) => !isWaitingKey.has(key)),
    ofThisBeat: podOf(now),
    waitingFromBefore: concerned(newestFirst) ?? waiting[0],
    aboutToBeEvicted: view.pods.find(({ evictAt }) => evictAt)?.key,
  };
  const preferred = Object.values(preferences).find((key) => key && candidates.has(key));
  if (preferred) return candidates.get(preferred);
  const settled = view.pods.filter(({ state, terminating }) => state === "Bound" && !terminating);
  const byKey = new Map(settled.map((pod) => [pod.key, pod]));
  return byKey.get(newestFirst.flatMap(podsOf).find((key) => byKey.has(key)) ?? "");
}

/** The beats of the attempts that saw the cluster as it still is, newest first. */
export function currentAttempts(beats: Beat[], until: number): number[] {
  const current: number[] = [];
  for (let beat = until; beat >= 0; beat--) {
    const { lead, records } = beats[beat];
    if (lead.type === "attempt") current.push(beat);
    if (lead.type === "attempt" && lead.chosen) break;
    if (lead.type !== "attempt" && records.some(changesCluster)) break;
  }
  return current;
}

export function changesCluster(record: TraceRecord): boolean {
  if (record.type === "attempt") return !!record.chosen;
  if (record.type === "binding") return record.stage === "failed";
  if (record.type !== "object" || startsPod(record)) return false;
  const { actor, object, verb } = record;
  return (
    actor === "user" || object.kind === "Node" || (object.kind === "Pod" && verb !== "created")
  );
}

function preemptingAttemptOf(run: Run, pod: PodKey, until: number): number {
  let beat = lastAttemptOf(run, pod, until);
  while (beat >= 0 && !preempts(run.beats[beat])) beat = lastAttemptOf(run, pod, beat - 1);
  return beat;
}

function preempts({ lead }: Beat): boolean {
  return lead.type === "attempt" && !!lead.preemption?.node;
}

function creates(record: TraceRecord, pod: PodKey): boolean {
  if (record.type !== "object" || record.verb !== "created") return false;
  const { kind, namespace, name } = record.object;
  return kind === "Pod" && `${namespace}/${name}` === pod;
}

/** `name` may leave out the namespace. */
export function isNamed(key: PodKey, name: string): boolean {
  return key === name || key.endsWith(`/${name}`);
}
