// A run in a few figures. Times are simulated milliseconds.
import type { PodKey } from "./trace.ts";

export interface CpuAndMemory {
  cpu: number;
  memory: number;
}

/** The cluster from `time` until the next point. */
export interface SummaryPoint {
  time: number;
  nodes: number;
  readyNodes: number;
  /** Those that have a node and have not finished. */
  pods: number;
  /** Pods that are ready and not terminating. */
  ready: number;
  /** Pods that wait for a node. */
  pending: number;
  /** In millicores and bytes. */
  requested: CpuAndMemory;
  allocatable: CpuAndMemory;
  /** The extremes since the point before, which a long run's series would otherwise hide. */
  mostPending: number;
  fewestReady: number;
}

export interface WorkloadSummary {
  /** After step 0. A workload that a step creates starts with none. */
  fewestReady: number;
  /** When it first had so few. */
  fewestReadyAt: number;
  /** In the last step alone. */
  fewestReadyInStep: number;
  /** At the end. */
  ready: number;
  /** After step 0. */
  timeWithoutReady: number;
}

/** `eviction` is the Eviction API, which a drain uses. The kubelet causes the last two. */
export type EvictionCause =
  "preemption" | "eviction" | "taint" | "deviceTaint" | "nodeGone" | "nodePressure" | "criticalPod";

export interface Summary {
  duration: number;
  /** At the end. */
  nodes: number;
  mostNodes: number;
  /** The time that each node was in the cluster, added up. */
  nodeTime: number;
  /** The whole percent of allocatable that is requested at the end. */
  utilisation: CpuAndMemory;
  meanUtilisation: CpuAndMemory;
  /** Pods that wait for a node. A wait that has not ended counts as far as it has come. */
  pending: {
    /** At the end. */
    pods: number;
    most: number;
    totalTime: number;
    longestTime: number;
    longestPod?: PodKey;
  };
  evictions: Record<EvictionCause | "total", number>;
  /** By `namespace/Kind/name`. A Deployment stands for its ReplicaSets. */
  workloads: Record<string, WorkloadSummary>;
  /** When each step began, the cluster first. */
  steps: number[];
  /** At most 200 points. */
  series: SummaryPoint[];
}
