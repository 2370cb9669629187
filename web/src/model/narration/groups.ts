import { firstFew, type Reason, reasonsIn } from "../../base/reason.ts";
import type { GroupCycle, GroupPreemption, PlacementTrial } from "../../engine/pod-groups.ts";
import { fitOf, ranked, scoreOf, type TrialMoment, victimsOf } from "../store/group-cycle.ts";
import { podName } from "./phrases.ts";
import english from "./groups.txt";

const reason = reasonsIn(english);

export function narrateCycle(cycle: GroupCycle): Reason {
  const sentences = [outcomeOf(cycle), choiceOf(cycle), evictionsOf(cycle)];
  return reason("NarrateGroup.Sentences", { sentences: sentences.flatMap((one) => one ?? []) });
}

export function narrateTrial(cycle: GroupCycle, moment: TrialMoment): Reason {
  const placement = cycle.placements[moment.placement];
  const trials = placement.trials.slice(0, moment.tried);
  const latest = trials.at(-1);
  if (!latest)
    return reason("NarrateTrial.Begins", { group: groupName(cycle), count: cycle.members.length });
  if (moment.isUndone)
    return reason("NarrateTrial.Undone", { result: narratePlacement(cycle, placement) });
  const [pod, fit] = [podName(latest.pod), fitOf(cycle, trials)];
  const turn = latest.node
    ? reason("NarrateTrial.Takes", { pod, node: latest.node })
    : reason("NarrateTrial.FindsNone", { pod });
  const tally = cycle.minCount
    ? reason("NarrateTrial.Tally", { fit, minCount: cycle.minCount })
    : reason("NarrateTrial.BasicTally", { count: fit });
  return placement.value === undefined
    ? reason("NarrateTrial.Anywhere", { turn, tally })
    : reason("NarrateTrial.InDomain", { turn, tally, domain: domainName(cycle, placement) });
}

/** As a clause. */
export function narratePlacement(cycle: GroupCycle, placement: PlacementTrial): Reason {
  const [domain, count] = [domainName(cycle, placement), fitOf(cycle, placement.trials)];
  return placement.fits
    ? reason("NarratePlacement.Holds", { domain, count })
    : reason("NarratePlacement.TooFew", { domain, count });
}

export function groupName({ group, minCount }: Pick<GroupCycle, "group" | "minCount">): Reason {
  return reason(minCount ? "Name.Gang" : "Name.Group", { name: podName(group) });
}

export function domainName({ topologyKey = "" }: GroupCycle, { value }: PlacementTrial): string {
  return `${topologyKey.replace(/.*\//, "")}=${value}`;
}

function outcomeOf(cycle: GroupCycle): Reason {
  const { outcome, minCount = 0, alreadyPlaced, members, topologyKey, message = "" } = cycle;
  const group = groupName(cycle);
  const best = ranked(cycle).at(0);
  if (outcome === "error" || !best) return reason("NarrateGroup.Fails", { group, message });
  const [count, total] = [fitOf(cycle, best.trials), alreadyPlaced + members.length];
  if (outcome === "scheduled") {
    if (alreadyPlaced > 0)
      return reason("NarrateGroup.Joins", { group, count: count - alreadyPlaced });
    if (count === total) return reason("NarrateGroup.AllFit", { group, count });
    return minCount > 0 && count >= minCount
      ? reason("NarrateGroup.EnoughFit", { group, count, total, minCount })
      : reason("NarrateGroup.SomeFit", { group, count, total });
  }
  if (outcome === "waitsForPreemption") return reason("NarrateGroup.NeedsRoom", { group });
  if (count === 0) return reason("NarrateGroup.NoneFits", { group });
  if (count >= minCount) return reason("NarrateGroup.NoMoreFit", { group });
  return topologyKey
    ? reason("NarrateGroup.NoDomain", { group, count, minCount, domain: domainName(cycle, best) })
    : reason("NarrateGroup.TooFewFit", { group, count, minCount });
}

function choiceOf(cycle: GroupCycle): Reason | undefined {
  if (cycle.outcome !== "scheduled" || !cycle.topologyKey) return undefined;
  const [winner, next] = ranked(cycle);
  const domain = domainName(cycle, winner);
  if (cycle.alreadyPlaced > 0) return reason("NarratePlacement.Stays", { domain });
  if (!next?.fits) return reason("NarratePlacement.OnlyFit", { domain });
  const [score, rival, rivalScore] = [scoreOf(winner), domainName(cycle, next), scoreOf(next)];
  return score === rivalScore
    ? reason("NarratePlacement.Ties", { domain, rival, score })
    : reason("NarratePlacement.ScoresBest", { domain, score, rival, rivalScore });
}

const WITHOUT_VICTIMS: Partial<Record<GroupPreemption["result"], string>> = {
  underWay: "NarrateGroup.VictimsLeave",
  notHelpful: "NarrateGroup.EvictingFails",
};

function evictionsOf(cycle: GroupCycle): Reason | undefined {
  const { preemption, outcome } = cycle;
  const pods = victimsOf(cycle);
  if (pods.length === 0) {
    const code = preemption && WITHOUT_VICTIMS[preemption.result];
    return code ? reason(code) : undefined;
  }
  const units = preemption?.units.filter(({ victim }) => victim) ?? [];
  const names = units.map(({ group, pods: [first, ...others] }) =>
    group && others.length > 0
      ? reason("NarrateGroup.WholeGroup", { group: podName(group) })
      : podName(first),
  );
  const victims = firstFew(names.length > 0 ? names : pods.map(podName));
  return outcome === "waitsForPreemption"
    ? reason("NarrateGroup.Evicts", { victims })
    : reason("NarrateGroup.EvictsInVain", { victims });
}
