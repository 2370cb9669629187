// How a pod group stands, in a line or two.
import { type Reason, reasonsIn } from "../../../base/reason.ts";
import type { GroupCycle, GroupPreemption } from "../../../engine/pod-groups.ts";
import { fitOf, victimsOf } from "../../../model/store/group-cycle.ts";
import type { GroupScene } from "../../../model/store/group-scene.ts";
import type { VerdictLine } from "../layer.ts";
import { keyInWords } from "../names.ts";
import english from "./gangs.txt";

const reason = reasonsIn(english);

const bad = (text: Reason | string): VerdictLine => ({ text, colour: "bad", icon: "cross" });
const held = (text: Reason): VerdictLine => ({ text, colour: "warn", icon: "lock" });

/** The word before its name. */
export function stateOf({ cycle, moment, members }: GroupScene): Reason {
  if (moment) return reason("Gang.OnTrial");
  if (cycle?.outcome === "waitsForPreemption") return reason("Gang.Preempts");
  if (members.some(({ node }) => node)) return reason("Gang.IsPlaced");
  const isGated = !cycle && members.every(({ state }) => state === "Gated");
  return reason(isGated ? "Gang.Waits" : "Gang.Pending");
}

/** The first line is the verdict. */
export function standingOf(group: GroupScene): VerdictLine[] {
  const { podGroup, cycle, members } = group;
  if (cycle) return [verdictOf(group, cycle), ...(group.moment ? [] : remarksOn(cycle))];
  if (!podGroup) return [held(reason("Gang.NoPodGroup"))];
  const { minCount = 0, placed } = podGroup;
  if (podGroup.members < minCount && members.some(({ state }) => state === "Gated"))
    return [held(reason("Gang.TooFewMembers", { count: podGroup.members, minCount }))];
  return [
    { text: reason("Gang.Placed", { count: placed, total: members.length }), colour: "muted" },
  ];
}

function verdictOf({ foremost, moment }: GroupScene, cycle: GroupCycle): VerdictLine {
  const { outcome, minCount = 0, alreadyPlaced, topologyKey, preemption } = cycle;
  const [count, total] = [fitOf(cycle, foremost?.trials), alreadyPlaced + cycle.members.length];
  const key = keyInWords(topologyKey ?? "");
  if (moment) return { text: reason("Gang.SoFar", { count, total }), colour: "accent" };
  if (outcome === "scheduled") {
    const text = reason(count === total ? "Gang.AllFit" : "Gang.SomeFit", { count, total });
    return { text, colour: "good", icon: "check" };
  }
  if (outcome === "error") return bad(cycle.message ?? "");
  if (!foremost) return bad(reason("Gang.NoPlacement", { key }));
  if (outcome === "waitsForPreemption" && victimsOf(cycle).length > 0) {
    const afterwards = fitOf(cycle, preemption?.trials ?? foremost.trials);
    const text = reason("Gang.FitsAfterwards", { count: afterwards, total });
    return { text, colour: "accent", icon: "arrow" };
  }
  if (count === 0) return bad(reason("Gang.NoneFits"));
  if (count >= minCount) return bad(reason("Gang.NoMoreFit", { count: alreadyPlaced, total }));
  return bad(reason(topologyKey ? "Gang.NoDomain" : "Gang.TooFewFit", { count, minCount, key }));
}

const WITHOUT_VICTIMS: Partial<Record<GroupPreemption["result"], string>> = {
  underWay: "Gang.VictimsLeave",
  notAllowed: "Gang.MayNotPreempt",
  noVictims: "Gang.NobodyLower",
  notHelpful: "Gang.EvictingFails",
};

/** A group of priority 0 that finds nobody lower was hardly expected to preempt. */
export function triesToPreempt(cycle: GroupCycle): boolean {
  const { priority = 0, unitCount = 0 } = cycle.preemption ?? {};
  return priority > 0 || unitCount > 0 || victimsOf(cycle).length > 0;
}

function remarksOn(cycle: GroupCycle): VerdictLine[] {
  if (!triesToPreempt(cycle)) return [];
  const isInVain = cycle.outcome === "unschedulable" && victimsOf(cycle).length > 0;
  if (isInVain) return [{ text: reason("Gang.EvictsInVain"), colour: "warn", icon: "warning" }];
  const code = cycle.preemption && WITHOUT_VICTIMS[cycle.preemption.result];
  return code ? [{ text: reason(code), colour: "muted" }] : [];
}
