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
import { backFrom, type Beat, podOf, startsPod, stepSoFar } from "./beats.ts";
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

interface Tried {
  beat: number;
  record: AttemptRecord;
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
  const isCurrent = tried && currentAttempts(run.beats, beat).includes(tried.beat);
  if (tried) await run.unabridge(tried.beat);
  const lastAttempt = tried?.record;

  const evidence = await (isCurrent
    ? run.evidenceBefore(tried.beat, pod.key)
    : run.query("evidence", run.frameOf(beat), { pod: pod.key }));
  if (!evidence) return undefined;
  const isPartial = tried?.beat === beat && turn !== undefined;
  const attempt =
    lastAttempt && isCurrent ? attemptSoFar(lastAttempt, isPartial ? turn : undefined) : undefined;
  const isNominated = !isPartial && (pod.nominatedNode || attempt?.usedNomination);
  const preempted = isNominated ? preemptingAttemptOf(run, pod.key, beat) : undefined;
  if (preempted) await run.unabridge(preempted.beat);
  const { preemption } = preempted?.record ?? attempt ?? {};
  const bindings = run.beats
    .slice(tried?.beat ?? beat, beat + 1)
    .flatMap(({ records }) => records.filter((record) => record.type === "binding"))
    .filter(({ cycle }) => cycle === lastAttempt?.cycle);
  const binding = bindings.at(-1);
  const setback = lastAttempt && setbackOf(pod, lastAttempt, binding);
  return { pod, evidence, attempt, lastAttempt, isPartial, preemption, binding, setback };
}

/** Up to and including a beat. */
export function lastAttemptOf(run: Run, pod: PodKey, until: number): Tried | undefined {
  for (let beat = until; beat >= 0; beat--) {
    const { records } = run.beats[beat];
    for (const record of records)
      if (record.type === "attempt" && record.pod === pod) return { beat, record };
    // A pod of this name that was there before is another pod.
    if (records.some((record) => creates(record, pod))) break;
  }
  return undefined;
}

/** The author's pod, or else the last that this step has created, if it has a node with no attempt. */
export function bypasserAt(run: Run, beat: number, { pods }: View): PodView | undefined {
  const name = run.scenario.figure?.pod;
  const created = (run.beats[beat].step > 0 ? stepSoFar(run.beats, beat) : [])
    .flatMap(({ records }) => records)
    .findLast(
      (one) => one.type === "object" && one.verb === "created" && one.object.kind === "Pod",
    );
  const pod = pods.find(({ key }) =>
    name ? isNamed(key, name) : created && creates(created, key),
  );
  return pod?.node && !lastAttemptOf(run, pod.key, beat) ? pod : undefined;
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
  const isWaitingKey = new Set(waiting);
  /** The one of these pods that was last mentioned, from this step or from any. */
  const latestOf = (pods: { has(key: PodKey): boolean }, since = 0) => {
    for (const { step, records } of backFrom(run.beats, beat)) {
      if (step < since) break;
      for (const record of records)
        if ("pod" in record && record.pod && pods.has(record.pod)) return record.pod;
    }
  };
  const preferences = {
    beingTried: () => (now.lead.type === "attempt" ? now.lead.pod : undefined),
    askedFor: () =>
      wanted.map((name) => name && keys.find((key) => isNamed(key, name))).find(Boolean),
    // At rest, what the step was about comes before what happened last.
    moving: () => (run.endsStep(beat) ? undefined : podOf(now)),
    leftWaitingByThisStep: () => waiting[0] && latestOf(isWaitingKey, now.step),
    justPlaced: () => current.find((key) => !isWaitingKey.has(key)),
    ofThisBeat: () => podOf(now),
    waitingFromBefore: () => waiting[0] && (latestOf(isWaitingKey) ?? waiting[0]),
    aboutToBeEvicted: () => view.pods.find(({ evictAt }) => evictAt)?.key,
  };
  for (const prefer of Object.values(preferences)) {
    const preferred = candidates.get(prefer() ?? "");
    if (preferred) return preferred;
  }
  const settled = view.pods.filter(({ state, terminating }) => state === "Bound" && !terminating);
  const byKey = new Map(settled.map((pod) => [pod.key, pod]));
  return byKey.size > 0 ? byKey.get(latestOf(byKey) ?? "") : undefined;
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
  // It only names the claim that it has made for the pod.
  if (actor === "scheduler" && verb === "updated") return false;
  return (
    actor === "user" || object.kind === "Node" || (object.kind === "Pod" && verb !== "created")
  );
}

function preemptingAttemptOf(run: Run, pod: PodKey, until: number): Tried | undefined {
  let tried = lastAttemptOf(run, pod, until);
  while (tried && !tried.record.preemption?.node) tried = lastAttemptOf(run, pod, tried.beat - 1);
  return tried;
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
