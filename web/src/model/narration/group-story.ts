// A pod group in a run's text: its cycle is told once, and not again for each member.
import { firstFew, type Reason, reasonsIn } from "../../base/reason.ts";
import type { GroupCycle, MemberTrial } from "../../engine/pod-groups.ts";
import type { PodKey, TraceRecord } from "../../engine/trace.ts";
import { countsMembers } from "../store/beats.ts";
import { ranked, withNode } from "../store/group-cycle.ts";
import { narratePlacement } from "./groups.ts";
import { podName } from "./phrases.ts";
import english from "./story.txt";

const reason = reasonsIn(english);

/**
 * Of each cycle's members it keeps the first that found no node, whose verdicts tell why. The
 * contract has a victim's record for each member, of which even a `verbose` story keeps one.
 */
export function* withoutEchoes(
  trace: Iterable<TraceRecord>,
  verbose: boolean,
): Generator<TraceRecord> {
  const members = new Set<PodKey>();
  const victims = new Set<PodKey>();
  let hasToldWhy = false;
  const isFirst = (victim: PodKey) => !victims.has(victim) && !!victims.add(victim);
  const isTold = (record: TraceRecord): boolean => {
    if (record.type === "groupCycle") {
      for (const member of record.members) members.add(member);
      hasToldWhy = false;
      victims.clear();
    }
    if (record.type === "preempt" && record.group) return isFirst(record.victim);
    if (verbose) return true;
    if (record.type === "attempt" && record.group) {
      if (record.trialNode || !record.rejectedBy?.length || hasToldWhy) return false;
      return (hasToldWhy = true);
    }
    if (record.type === "event") return !countsMembers(record);
    if (record.type === "nominate") return !record.forExpectation || !members.has(record.pod);
    if (record.type === "binding") return !members.has(record.pod) || record.stage === "failed";
    return !(record.type === "enqueue" && record.queue === "Backoff" && members.has(record.pod));
  };
  for (const record of trace) if (isTold(record)) yield record;
}

export function cycleDetails(cycle: GroupCycle, verbose: boolean): Reason[] {
  const places = (trials: MemberTrial[]) =>
    firstFew(
      withNode(trials).map(({ pod, node = "" }) =>
        reason("Story.MemberOn", { pod: podName(pod), node }),
      ),
      verbose ? Infinity : 4,
    );
  const placements = ranked(cycle).flatMap((placement) => {
    const pods = places(placement.trials);
    if (placement.value === undefined) return pods.length ? reason("Story.OnTrial", { pods }) : [];
    const result = narratePlacement(cycle, placement);
    return pods.length ? reason("Story.Placement", { result, pods }) : result;
  });
  const afterwards = places(cycle.preemption?.trials ?? []);
  return afterwards.length
    ? [...placements, reason("Story.WithoutVictims", { pods: afterwards })]
    : placements;
}
