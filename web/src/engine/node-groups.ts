// Node groups, and what the autoscaler makes of them.
import type { ReasonOf } from "./reason-fields.ts";
import type { PodKey, Rejection } from "./trace.ts";

/** A machine of a managed platform. */
export interface InstanceShape {
  /** As the platform spells it: `m5.large`. */
  name: string;
  platform: "EKS" | "GKE" | "AKS";
  /** These two are as advertised. */
  cores: number;
  memoryGi: number;
  arch: string;
  /** What is left for pods, as a node's status has it. */
  allocatable: Record<string, string>;
}

/** A scenario's `autoscaler`: Cluster Autoscaler's flags. Times are Go durations. */
export interface AutoscalerSettings {
  scanInterval?: string;
  expendablePodsPriorityCutoff?: number;
  /** Several are asked in turn, until one group is left. */
  expander?: string | string[];
  balanceSimilarNodeGroups?: boolean;
  maxNodesTotal?: number;
  maxCoresTotal?: number | string;
  maxMemoryTotal?: number | string;
  scaleDownEnabled?: boolean;
  scaleDownUtilizationThreshold?: number | string;
  scaleDownUnneededTime?: string;
  scaleDownUnreadyTime?: string;
  scaleDownDelayAfterAdd?: string;
  ignoreDaemonSetsUtilization?: boolean;
  skipNodesWithSystemPods?: boolean;
  skipNodesWithLocalStorage?: boolean;
}

/** The drain, or the lack of a zone, that an upgrade has waited longest for. */
export interface UpgradeHold extends ReasonOf<"why"> {
  node: string;
  pod?: PodKey;
  since: number;
  /** It has lasted 15 minutes. */
  stalled?: true;
  /** A clause. */
  why: string;
}

export interface NodeGroupState {
  name: string;
  min: number;
  /** Its nodes, and the machines that boot. An upgrade's surge may take it above `max`. */
  size: number;
  max: number;
  zones?: string[];
  shape?: string;
  /** Of each new node. */
  allocatable: Record<string, string>;
  /** One may be among the nodes already, in its last second. */
  booting: { name: string; zone?: string; readyAt: number }[];
  upgrade?: { done: number; total: number; replacing: string[]; waitsFor?: UpgradeHold };
}

/** Whether a group's node could be removed. */
export interface NodeStanding extends ReasonOf<"why"> {
  name: string;
  nodeGroup: string;
  zone?: string;
  ready: boolean;
  /** Requests as a percentage of allocatable, for `resource`, which is the fullest. */
  utilization: number;
  resource: string;
  /** `exempt` is by an annotation, a setting or an upgrade; `blocked` is by `pod`. */
  state: "booting" | "leaving" | "exempt" | "atMin" | "busy" | "blocked" | "unneeded";
  /** A clause. */
  why: string;
  pod?: PodKey;
  /** Once a loop has found it unneeded. */
  unneededSince?: number;
  /** The first loop that may remove it, if nothing changes. */
  removeAt?: number;
}

/** Whether a new node of one group would help a pod. */
export interface NodeGroupVerdict extends ReasonOf<"why"> {
  nodeGroup: string;
  outcome: "fits" | "refuses" | "atMax" | "overLimit" | "notReady" | "zoneLost";
  /** A clause that names the group. */
  why: string;
  zone?: string;
  /** There if no new node takes the pod, whatever the outcome. Without it, a higher limit helps. */
  rejection?: Rejection;
}

/** About Pending pods that are alike. */
export interface PendingOutlook extends ReasonOf<"why"> {
  pods: PodKey[];
  state: "willScaleUp" | "awaitsNode" | "noScaleUp";
  /** A clause. */
  why: string;
  /** That has room for them, now or once it has booted. */
  node?: string;
  /** One for each group; none if the pods ask for no node. */
  verdicts: NodeGroupVerdict[];
}

/** What the autoscaler makes of the cluster at one moment. Times are simulated milliseconds. */
export interface NodeGroups extends ReasonOf<"halted"> {
  time: number;
  /** A clause: why the autoscaler does nothing at all. The rest then tells what it would find. */
  halted?: string;
  /** The percentage of utilization above which a node is `busy`. */
  threshold: number;
  lostZones: string[];
  groups: NodeGroupState[];
  /** Those of the groups. */
  nodes: NodeStanding[];
  pending: PendingOutlook[];
}
