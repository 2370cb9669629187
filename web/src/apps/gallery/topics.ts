import type { FigureName } from "../../model/examples/figures.ts";

export interface Topic {
  id: string;
  title: string;
  /** The page of the Kubernetes documentation that it illustrates, under `/docs/concepts/`. */
  page: { title: string; path: string };
  figures: FigureName[];
}

const scheduling = (title: string, name: string) => ({
  title,
  path: `scheduling-eviction/${name}/`,
});

export const TOPICS: Topic[] = [
  {
    id: "scheduler",
    title: "Filter and score",
    page: scheduling("Kubernetes Scheduler", "kube-scheduler"),
    figures: ["filter-and-score"],
  },
  {
    id: "requests",
    title: "Requests",
    page: {
      title: "Resource Management for Pods and Containers",
      path: "configuration/manage-resources-containers/",
    },
    figures: ["requests", "init-containers"],
  },
  {
    id: "overhead",
    title: "Pod overhead",
    page: scheduling("Pod Overhead", "pod-overhead"),
    figures: ["overhead"],
  },
  {
    id: "node-labels",
    title: "Node labels",
    page: scheduling("Assigning Pods to Nodes", "assign-pod-node"),
    figures: ["node-selector", "node-affinity", "preferred-affinity"],
  },
  {
    id: "pod-affinity",
    title: "Together and apart",
    page: scheduling("Assigning Pods to Nodes", "assign-pod-node"),
    figures: ["pod-affinity", "anti-affinity"],
  },
  {
    id: "spread",
    title: "Topology spread",
    page: scheduling("Pod Topology Spread Constraints", "topology-spread-constraints"),
    figures: ["spread", "spread-two-keys", "spread-domains"],
  },
  {
    id: "taints",
    title: "Taints",
    page: scheduling("Taints and Tolerations", "taint-and-toleration"),
    figures: ["taints", "toleration-seconds", "numeric-tolerations"],
  },
  {
    id: "declared-features",
    title: "Declared features",
    page: scheduling("Node Declared Features", "node-declared-features"),
    figures: ["declared-features"],
  },
  {
    id: "volumes",
    title: "Volumes",
    page: { title: "Storage Classes", path: "storage/storage-classes/" },
    figures: ["volume-zone", "volume-waits"],
  },
  {
    id: "devices",
    title: "Devices",
    page: scheduling("Dynamic Resource Allocation", "dynamic-resource-allocation"),
    figures: [
      "devices",
      "device-resources",
      "device-taints",
      "device-partitions",
      "device-capacity",
      "device-binding",
    ],
  },
  {
    id: "host-ports",
    title: "Host ports",
    page: scheduling("Kubernetes Scheduler", "kube-scheduler"),
    figures: ["host-ports"],
  },
  {
    id: "preemption",
    title: "Priority and preemption",
    page: scheduling("Pod Priority and Preemption", "pod-priority-preemption"),
    figures: ["preemption"],
  },
  {
    id: "gangs",
    title: "Gangs",
    page: scheduling("Gang Scheduling", "gang-scheduling"),
    figures: ["gang"],
  },
  {
    id: "pod-groups",
    title: "The group cycle",
    page: scheduling("PodGroup Scheduling", "podgroup-scheduling"),
    figures: ["pod-group"],
  },
  {
    id: "racks",
    title: "One rack for a gang",
    page: scheduling("Topology-Aware Workload Scheduling", "topology-aware-scheduling"),
    figures: ["gang-racks"],
  },
  {
    id: "group-preemption",
    title: "Groups as victims",
    page: scheduling("Workload-Aware Preemption", "workload-aware-preemption"),
    figures: ["gang-preemption"],
  },
  {
    id: "eviction",
    title: "Eviction and budgets",
    page: scheduling("API-initiated Eviction", "api-eviction"),
    figures: ["budget"],
  },
  {
    id: "rollouts",
    title: "Rollouts",
    page: { title: "Deployments", path: "workloads/controllers/deployment/" },
    figures: ["rollout"],
  },
  {
    id: "readiness",
    title: "Scheduling readiness",
    page: scheduling("Pod Scheduling Readiness", "pod-scheduling-readiness"),
    figures: ["gates"],
  },
  {
    id: "queue",
    title: "The queue",
    page: scheduling("Scheduling Framework", "scheduling-framework"),
    figures: ["queue"],
  },
  {
    id: "framework",
    title: "The framework",
    page: scheduling("Scheduling Framework", "scheduling-framework"),
    figures: ["framework", "permit"],
  },
  {
    id: "bin-packing",
    title: "Bin packing",
    page: scheduling("Resource Bin Packing", "resource-bin-packing"),
    figures: ["bin-packing"],
  },
  {
    id: "sampling",
    title: "Large clusters",
    page: scheduling("Scheduler Performance Tuning", "scheduler-perf-tuning"),
    figures: ["sampling"],
  },
];
