// What can be read from a pod group's cycle.
import type { GroupCycle, MemberTrial, PlacementTrial } from "../../engine/pod-groups.ts";
import type { PodKey } from "../../engine/trace.ts";
import { totalScore } from "./plugin-turns.ts";

/** A moment within a cycle, which the engine decides in one instant. */
export interface TrialMoment {
  /** A position in `placements`. */
  placement: number;
  /** How many of its members have had their turn. */
  tried: number;
  /** All have, and have been taken off their nodes again. */
  isUndone?: true;
}

export const withNode = (trials: MemberTrial[]) => trials.filter(({ node }) => node);

/** How many members have a node, those from before the cycle included. */
export function fitOf({ alreadyPlaced }: GroupCycle, trials: MemberTrial[] = []): number {
  return alreadyPlaced + withNode(trials).length;
}

export function scoreOf({ scores = {} }: PlacementTrial): number {
  return totalScore(scores);
}

/** The winner first, and then those that came nearest. */
export function ranked({ placements, reported = -1 }: GroupCycle): PlacementTrial[] {
  const wins = (one: PlacementTrial) => Number(one.fits && one === placements[reported]);
  return placements.toSorted(
    (a, b) =>
      wins(b) - wins(a) ||
      scoreOf(b) - scoreOf(a) ||
      withNode(b.trials).length - withNode(a.trials).length,
  );
}

/** Those of the group as one, or of its members one by one. */
export function victimsOf({ preemption, placements }: GroupCycle): PodKey[] {
  const ofGroup = preemption?.units.flatMap(({ victim, pods }) => (victim ? pods : [])) ?? [];
  const ofMembers = placements.flatMap(({ trials }) => trials.flatMap((one) => one.victims ?? []));
  return [...new Set([...ofGroup, ...ofMembers])];
}
