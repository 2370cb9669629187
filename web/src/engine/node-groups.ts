// Node groups, and what the autoscaler makes of them.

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
