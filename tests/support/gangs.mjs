// Small clusters that have a pod group named "train".
const API_VERSIONS = { 1.36: "scheduling.k8s.io/v1alpha2", 1.37: "scheduling.k8s.io/v1beta1" };

export const GPU = "example.com/gpu";

export const rackNode = (name, rack = "r1", gpus = 2) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, labels: { "kubernetes.io/hostname": name, rack } },
  status: { allocatable: { cpu: "32", memory: "64Gi", pods: "110", [GPU]: `${gpus}` } },
});

export const gang = (minCount, spec = {}, release = "1.36") => ({
  apiVersion: API_VERSIONS[release],
  kind: "PodGroup",
  metadata: { name: "train" },
  spec: { schedulingPolicy: { gang: { minCount } }, ...spec },
});

export function member(name, { group = "train", gpus = 1, container, ...spec } = {}) {
  const resources = { requests: { [GPU]: `${gpus}` }, limits: { [GPU]: `${gpus}` } };
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name },
    spec: {
      schedulingGroup: { podGroupName: group },
      containers: [{ name: "app", image: "app:1", resources, ...container }],
      ...spec,
    },
  };
}

export const gangScenario = (cluster, kubernetes = "1.36") => ({
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  kubernetes,
  featureGates: {
    GenericWorkload: true,
    TopologyAwareWorkloadScheduling: true,
    ...(kubernetes === "1.36" && { GangScheduling: true, WorkloadAwarePreemption: true }),
  },
  cluster,
});
