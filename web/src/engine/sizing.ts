// How many nodes an input needs.
import type { Gap, InCase } from "./diagnosis.ts";
import type { ReasonOf, ReasonsOf } from "./reason-fields.ts";
import type { Manifest } from "./scenario.ts";

export interface SizingQuestion {
  /** An instance type, the name of a NodeGroup or node of the input, or `cpu=4,memory=16Gi`. */
  shape: string;
  /** What may be lost. */
  survive?: "node" | "zone";
  /** By default the NodeGroup's, or those of the input's nodes, or `a`, `b` and `c`. */
  zones?: string[];
}

export interface LeastNodes extends ReasonOf<"summary" | "limit">, ReasonsOf<"caveats"> {
  /** Absent if there is nothing to hold, or no count will do. */
  count?: number;
  summary: string;
  /** Why fewer will not do. */
  limit?: string;
  /** Those that get a node, without DaemonSets'. */
  pods: number;
  zones: string[];
  /** The most demanding first. */
  needs: ResourceNeed[];
  withOneFewer: Shortage[];
  /** By any count. They are left out of it. */
  neverHeld: Shortage[];
  /** After the loss, with any count. */
  neverBack: Shortage[];
  /** The answer as a NodeGroup. */
  nodeGroup?: Manifest;
  caveats: string[];
}

/** How many nodes one resource takes by arithmetic alone. The amounts share a unit. */
export interface ResourceNeed {
  resource: string;
  /** By all pods but DaemonSets'. */
  requested: string;
  /** Of one node, and what DaemonSets take of that. */
  allocatable: string;
  daemonSets: string;
  nodes: number;
  /** `requested`, against what one node has left beside its DaemonSets. */
  percentOfNode: number;
}

/** A workload of which some pods get no node. */
export interface Shortage {
  /** `namespace/Kind/name`. */
  workload: string;
  pods: number;
  /** The scheduler's, on one of them. */
  message?: string;
}

export interface SpareNodes extends ReasonOf<"summary">, ReasonsOf<"caveats"> {
  summary: string;
  /** They can all go together. */
  spare: string[];
  /** How many pods move if they do. */
  moved: number;
  /** The others, and what would go wrong if each went too. */
  needed: ({ node: string; why: string } & ReasonOf<"why">)[];
  gaps: Gap[];
  caveats: string[];
}

export interface SizingOperations {
  leastNodes: { takes: InCase & SizingQuestion; gives: LeastNodes };
  spareNodes: { takes: InCase; gives: SpareNodes };
}
