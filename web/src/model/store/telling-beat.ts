// The one beat of a step that a still picture shows: that which shows its cause best.
import type { TraceRecord } from "../../engine/trace.ts";
import { changesCluster, currentAttempts, isNamed } from "./focus.ts";
import { victimsOf } from "./group-cycle.ts";
import type { Run } from "./run.ts";

const TELLING_ACTIONS = ["scaleUp", "scaleDown", "scaleDownFailed", "upgradeStalled", "upgraded"];

/** `pod` is the one to explain, by key or by name. */
export function tellingBeat(
  run: Run,
  step: number,
  pod = run.scenario.figure?.pod,
  isAboutQueue = false,
): number {
  const inQueue = isAboutQueue && step > 0 ? beatInQueue(run, step, pod) : undefined;
  return (
    beatOfAutoscaler(run, step, pod) ??
    inQueue ??
    beatOfGroup(run, step, pod) ??
    beatOfDecision(run, step, pod)
  );
}

/** The last decision on nodes. A pod that is left without a node matters more, and the end shows it. */
function beatOfAutoscaler({ beats }: Run, step: number, pod?: string): number | undefined {
  const unplaced = new Set<string>();
  let telling: number | undefined;
  for (const [beat, { lead, step: its }] of beats.entries()) {
    if (its !== step) continue;
    if (lead.type === "attempt" && lead.chosen) unplaced.delete(lead.pod);
    if (lead.type !== "nodeGroup" || (pod && !lead.pods?.some((key) => isNamed(key, pod))))
      continue;
    if (lead.action === "noScaleUp") lead.pods?.forEach((key) => unplaced.add(key));
    if (TELLING_ACTIONS.includes(lead.action)) telling = beat;
  }
  return unplaced.size > 0 ? undefined : telling;
}

/** The cycle in which a group evicts. Or else one that leaves it waiting, or else the last. */
function beatOfGroup({ beats }: Run, step: number, pod?: string): number | undefined {
  const cycles = beats.flatMap(({ lead, step: its, trial }, beat) =>
    its === step && lead.type === "groupCycle" && !trial ? { ...lead, beat } : [],
  );
  const own = cycles.filter(({ members }) => !pod || members.some((key) => isNamed(key, pod)));
  const scheduled = own.filter(({ outcome }) => outcome === "scheduled");
  const telling =
    own.findLast((cycle) => victimsOf(cycle).length > 0) ??
    own.findLast(({ group }) => !scheduled.some((one) => one.group === group)) ??
    scheduled.findLast(({ alreadyPlaced }) => alreadyPlaced === 0) ??
    own.at(-1);
  const losesToLonePod = beats.some(
    ({ lead, step: its }) => its === step && lead.type === "attempt" && !lead.chosen,
  );
  return !pod && losesToLonePod && telling?.outcome === "scheduled" ? undefined : telling?.beat;
}

/** The end, unless that is the calm after a preemption, a failed binding or an outage, or an aside. */
function beatOfDecision(run: Run, step: number, pod?: string): number {
  const attempts = run.beats.flatMap(({ lead, step: its }, beat) =>
    its === step && lead.type === "attempt" && (!pod || isNamed(lead.pod, pod))
      ? { lead, beat }
      : [],
  );
  const preempting = attempts.findLast(({ lead }) => lead.preemption?.node);
  if (preempting) return preempting.beat;
  const failed = run.beats.findLast(({ lead, step: its }, beat) => {
    if (its !== step || lead.type !== "binding" || lead.stage !== "failed") return false;
    // Unless it is tried again, the end still shows that.
    return attempts.some((retry) => retry.beat > beat && retry.lead.pod === lead.pod);
  });
  // The pod leaves its node only in the last beat of that frame.
  if (failed) return run.beats.findLastIndex(({ frame }) => frame === failed.frame);
  const last = attempts.at(-1);
  let end = run.endOfStep(step);
  const latest = new Map(attempts.map(({ lead }) => [lead.pod, lead.chosen]));
  const placesAll = last && [...latest.values()].every(Boolean);
  const outage = run.beats.findLastIndex(
    ({ lead, step: its }) =>
      its === step && lead.type === "object" && lead.whyCode === "NodeLifecycle.Unreachable",
  );
  if (placesAll && !pod && outage >= 0) return outage;
  if (placesAll) end = beforeClearing(run, last.beat, end);
  while (last && run.beats[end].lead.type === "event") end--;
  if (!pod || !last?.lead.chosen) return end;
  return currentAttempts(run.beats, end).includes(last.beat) ? end : last.beat;
}

/** If all that follows an attempt is that terminating pods go, the last beat that still has them. */
function beforeClearing({ beats }: Run, attempt: number, end: number): number {
  const later = beats.slice(attempt + 1, end + 1);
  const news = (record: TraceRecord) => changesCluster(record) || record.type === "refusal";
  const isClearing = later
    .flatMap(({ records }) => records.filter(news))
    .every((one) => one.type === "object" && one.actor === "kubelet" && one.verb === "deleted");
  const first = later.findIndex(({ records }) => records.some(news));
  return isClearing && first >= 0 ? attempt + first : end;
}

/** The event that wakes the pod, or that it sleeps through. If that is old news, its backoff. */
function beatInQueue(run: Run, step: number, pod?: string): number | undefined {
  const [before, now] = [step - 1, step].map((number) => tellingAnswer(run, number, pod));
  if (!now) return undefined;
  // The pod's own attempt says more than an event that only other plugins listen to.
  const isTried = run.beats.some(
    ({ lead, step: its }) => its === step && lead.type === "attempt" && lead.pod === now.pod,
  );
  if (isTried && now.why === "OtherSubscribers") return undefined;
  const isRepeated = now.woken && before?.woken && now.event === before.event;
  const after = run.beats.slice(now.beat + 1, run.endOfStep(step) + 1);
  const sitsItOut = after.findIndex(
    ({ lead }) =>
      lead.type === "enqueue" && lead.pod === now.pod && lead.event === "BackoffComplete",
  );
  return isRepeated && sitsItOut >= 0 ? now.beat + sitsItOut : now.beat;
}

function tellingAnswer({ beats }: Run, step: number, pod?: string) {
  const answers = beats
    .flatMap(({ lead, step: its }, beat) =>
      its === step && lead.type === "event"
        ? lead.answers.map((answer) => ({ ...answer, event: lead.event, beat }))
        : [],
    )
    .filter((answer) => !pod || isNamed(answer.pod, pod));
  const heard = answers.filter(({ why }) => why !== "NoSubscriber");
  const asked = heard.find(({ why }) => why !== "OtherSubscribers");
  return answers.find(({ woken }) => woken) ?? asked ?? heard.at(0) ?? answers.at(0);
}
