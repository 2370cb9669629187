// The beats of a run that has pod groups: more for a cycle's trials, and fewer for its aftermath.
import type { GroupCycle, GroupKey } from "../../engine/pod-groups.ts";
import type { PodKey } from "../../engine/trace.ts";
import type { Beat } from "./beats.ts";
import { ranked, type TrialMoment } from "./group-cycle.ts";

/** A cycle with more trials shows each placement's all at once. */
const MOST_TRIALS = 16;
export const MOST_PLACEMENTS = 6;

export function withGroupBeats(beats: Beat[]): Beat[] {
  const all: Beat[] = [];
  const groups = new Map<PodKey, GroupKey>();
  const lastTrials = new Map<GroupKey, string>();
  const bindingOf = (beat?: Beat) =>
    beat?.lead.type === "binding" &&
    groups.has(beat.lead.pod) &&
    `${beat.step} ${beat.lead.stage} ${groups.get(beat.lead.pod)}`;

  /** Members are nominated as they wait for each other at Permit, which is not the news. */
  const leadOf = ({ lead, records }: Beat) =>
    (lead.type === "nominate" &&
      lead.forExpectation &&
      groups.has(lead.pod) &&
      records.find(({ type }) => type === "binding")) ||
    lead;

  for (const given of beats) {
    const lead = leadOf(given);
    const beat = { ...given, lead };
    if (lead.type === "groupCycle") {
      for (const member of lead.members) groups.set(member, lead.group);
      const trials = JSON.stringify(
        lead.placements.map((one) => one.trials.map(({ pod, node }) => [pod, node])),
      );
      // A retry that goes the same way is not worth watching again.
      if (trials !== lastTrials.get(lead.group))
        all.push(...momentsOf(lead).map((trial) => ({ ...beat, records: [], trial })));
      lastTrials.set(lead.group, trials);
    }
    const last = all[all.length - 1];
    if (bindingOf(beat) && bindingOf(beat) === bindingOf(last))
      all[all.length - 1] = {
        ...beat,
        lead: last.lead,
        records: last.records.concat(beat.records),
      };
    else all.push(beat);
  }
  return all;
}

/** The outcome is not among them: it is the cycle's own beat. */
function momentsOf(cycle: GroupCycle): TrialMoment[] {
  const { placements } = cycle;
  const shown = ranked(cycle).slice(0, MOST_PLACEMENTS);
  const isFew = shown.flatMap(({ trials }) => trials).length <= MOST_TRIALS;
  const moments = placements.flatMap((one, placement): TrialMoment[] => {
    if (!shown.includes(one)) return [];
    const tried = one.trials.length;
    const turns = one.trials.map((_, index) => ({ placement, tried: index + 1 }));
    const undoing = placements.length > 1 ? [{ placement, tried, isUndone: true as const }] : [];
    return [...(isFew ? turns : turns.slice(-1)), ...undoing];
  });
  return moments.length > 0 ? [{ placement: moments[0].placement, tried: 0 }, ...moments] : [];
}
