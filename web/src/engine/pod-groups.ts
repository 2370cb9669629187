// Pod groups: how the trace, the view and the report show them. docs/gangs.md has the rules.
import type { NodeVerdict } from "./trace.ts";

/** `namespace/name` of a PodGroup. */
export type GroupKey = string;

/** One member's turn. If it has a `node`, it holds that node until the placement's trial is undone. */
export interface MemberTrial {
  pod: string;
  node?: string;
  /** It gets `node` only by preempting these. */
  victims?: string[];
  /** Without `node`: the real scheduler's message, and the plugins that it blames. */
  message?: string;
  rejectedBy?: string[];
  /** Only for a placement's first member that found no node. */
  verdicts?: NodeVerdict[];
}

/** The whole group, tried on one set of nodes. All of its trials are undone before anything else happens. */
export interface PlacementTrial {
  /** The value of `topologyKey`, and its nodes. Both are absent if any node will do. */
  value?: string;
  nodes?: string[];
  /** In order. A member that is not listed was not tried, because the outcome was already known. */
  trials: MemberTrial[];
  /** Enough members found a node. */
  fits: boolean;
  /** Normalised and weighted, by plugin. Only if it fits, and so does another. */
  scores?: Record<string, number>;
}

/** Pods that are evicted together or not at all: one pod, or all the placed pods of `group`. */
export interface PreemptionUnit {
  group?: GroupKey;
  pods: string[];
  priority: number;
  violatesBudget?: true;
  /** The group no longer fitted when this unit was put back. */
  victim?: true;
}

/** A group that failed looks for victims in the whole cluster. */
export interface GroupPreemption {
  result:
    | "found"
    /** Its earlier victims are still leaving. */
    | "underWay"
    /** A member's policy, a topology constraint or the profile forbids it. */
    | "notAllowed"
    /** No unit has a lower priority. */
    | "noVictims"
    /** It fails even with all of those gone. */
    | "notHelpful";
  priority: number;
  /** How many units have a lower priority. */
  unitCount: number;
  /** With `found`, in the order in which they were put back: every victim, and the first 20 others. */
  units: PreemptionUnit[];
  /** With `found`: where the members fit once the victims are gone. */
  trials: MemberTrial[];
}

/** A cycle that decides for all the waiting members of a group at once. */
export interface GroupCycle {
  group: GroupKey;
  /** Absent for the policy `basic`, and if the PodGroup is missing. */
  minCount?: number;
  /** Members that were bound or assumed before the cycle. They count towards `minCount`. */
  alreadyPlaced: number;
  /** The waiting members, in the order in which they are tried. */
  members: string[];
  topologyKey?: string;
  /** In the order tried. Empty if there is none, or if the members contradict each other. */
  placements: PlacementTrial[];
  /** The position of the placement whose results the members get: the winner, or else the first. */
  reported?: number;
  outcome: "scheduled" | "waitsForPreemption" | "unschedulable" | "error";
  /** The real scheduler's message for the group, unless it is `scheduled`. */
  message?: string;
  preemption?: GroupPreemption;
}

export interface PodGroupOutcome {
  /** Absent for the policy `basic`. */
  minCount?: number;
  /** How many of its pods the scheduler knows, and how many of those are bound or assumed. */
  members: number;
  placed: number;
  /** `PodGroupScheduled`, or in 1.37 `PodGroupInitiallyScheduled`, once it has been tried. */
  condition?: { type: string; status: string; reason?: string; message?: string };
  /** Kubernetes would now try it again and again, with the same result. Those tries are not played. */
  repeats?: true;
}

export interface PodGroupView extends PodGroupOutcome {
  key: GroupKey;
  name: string;
  namespace: string;
  priority: number;
  topologyKey?: string;
  /** Preemption evicts all of its pods or none. */
  evictedWhole?: true;
  minCountCanChange?: true;
}
