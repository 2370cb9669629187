// What a diagnosis finds around the scheduler. Any string here may hold a user's text.
import type { ReasonOf, ReasonsOf } from "./reason-fields.ts";
import type { Step } from "./scenario.ts";

/** Absent where the input has no objects. */
export interface Surroundings {
  /** "EKS", "GKE Autopilot". Absent if the nodes show none. */
  platform?: string;
  pools?: Pool[];
  /** What the autoscalers report of the whole cluster. */
  notes?: Note[];
  /** Workloads that lack pods, or whose rollout stands still. */
  shortOwners?: Finding[];
  /** Pods that their kubelet has evicted or refused, or can never start. */
  stoppedPods?: Finding[];
}

/** Nodes that are made alike, by their labels. */
export interface Pool {
  /** Absent for a cluster's only pool, if nothing but a label has its name. */
  name?: string;
  nodes: number;
  /** Nodes by zone. */
  zones: Record<string, number>;
  instanceTypes: string[];
}

/** Something outside the scheduler that bears on the answer. */
export interface Note extends ReasonOf<"message">, ReasonsOf<"details"> {
  topic: "platform" | "cluster-autoscaler" | "karpenter" | "node-groups" | "jobs";
  message: string;
  /** An event's own words. */
  reported?: string;
  details: string[];
  /** For a POSIX shell. No replay has proved them. */
  commands: string[];
}

export interface Finding extends ReasonOf<"summary">, ReasonsOf<"details"> {
  kind: string;
  /** `namespace/name`. */
  key: string;
  cause:
    | "quota"
    | "limit-range"
    | "priority-class"
    | "runtime-class"
    | "service-account"
    | "pod-security"
    | "webhook"
    | "namespace"
    | "invalid"
    /** The cause is gone, and the owner has not tried again yet. */
    | "retry"
    | "unknown"
    | "paused"
    /** A rollout waits for a pod that is not ready. */
    | "stalled"
    /** A StatefulSet waits for one of its pods. */
    | "held"
    | "suspended"
    /** Kueue keeps the Job suspended. */
    | "queued"
    | "evicted"
    | "refused"
    | "unbound-claim";
  summary: string;
  /** How many pods the owner has not made. */
  missing?: number;
  /** Someone paused or suspended it. */
  deliberate?: true;
  /** The fixed part of the cluster's own words. */
  reported?: string;
  details: string[];
  /** For a POSIX shell. No replay has proved them. */
  commands: string[];
  fixes: OwnerFix[];
}

export interface OwnerFix extends ReasonOf<"summary" | "outcome">, ReasonsOf<"sideEffects"> {
  summary: string;
  /** What the replay showed: "makes 2 pods, and each gets a node". */
  outcome: string;
  /** An owner's follow the input with its controllers at work. A pod's are as those of a `Fix`. */
  steps: Step[];
  commands: string[];
  sideEffects: string[];
}
