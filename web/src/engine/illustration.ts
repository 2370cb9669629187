// The picture of a diagnosed pod. It is apart from `diagnosis.ts`, whose types are published.
import type { Blocker, InCase } from "./diagnosis.ts";
import type { Evidence, Supposition } from "./evidence.ts";
import type { GroupCycle } from "./pod-groups.ts";
import type { View } from "./protocol.ts";
import type { Reconstruction } from "./reconstruction.ts";
import type { PodKey } from "./trace.ts";

/**
 * What a picture of one waiting pod needs. Of a large cluster it has only a sample: the nearest
 * miss stands for the nodes of its topology domain that fail alike.
 */
export interface Illustration {
  /** The nodes of the sample, their pods, those nominated to them, and the pod with its group. */
  view: View;
  /** It names only those nodes and pods. Its counts are the whole cluster's. */
  evidence: Evidence;
  /** The same nodes, each with the number of others that it stands for. */
  nodes: { name: string; blockers: Blocker[]; others: number }[];
  /** How its group's next cycle would go, if the answer rests on that. */
  cycle?: GroupCycle;
  /** Label keys on which a node differs from some that it stands for. */
  mixedLabels: string[];
  /** Pods that have a node in `view` only because the diagnosis has given them a try. */
  placedFirst: PodKey[];
}

export interface IllustratedReconstruction {
  reconstruction: Reconstruction;
  /** The ranked nodes and a few of the others, without the pod. Absent if it is `unjudged`. */
  view?: View;
  evidence?: Evidence;
}

export interface IllustrationOperations {
  /** Refuses a pod that has no node, or has finished. */
  reconstruct: {
    takes: InCase & { pod: PodKey; illustrated?: boolean };
    gives: IllustratedReconstruction;
  };
  /** Null for a pod that the scheduler has placed, or has no profile for. */
  illustrate: {
    takes: InCase & { pod: PodKey; suppose?: Supposition };
    gives: Illustration | null;
  };
}
