// Dumps as managed platforms write them, with made-up names.
import { HOSTNAME, object, ownedBy, pod, ZONE } from "./clusters.mjs";

export const INSTANCE_TYPE = "node.kubernetes.io/instance-type";

function machine(name, platform, { cpu = "1930m", labels, taints, spec, annotations, more } = {}) {
  const allocatable = { cpu, memory: "7Gi", pods: "29", ...more };
  const all = {
    [HOSTNAME]: name,
    "kubernetes.io/os": "linux",
    "kubernetes.io/arch": "amd64",
    ...platform.labels,
    ...labels,
  };
  const status = {
    allocatable,
    capacity: { ...allocatable, cpu: "2", memory: "8Gi" },
    conditions: [{ type: "Ready", status: "True" }],
    nodeInfo: { kubeletVersion: platform.kubelet ?? "v1.34.1" },
  };
  const fields = { spec: { taints, ...spec }, status };
  return object("v1", "Node", name, fields, { labels: all, annotations });
}

function aws(zone, labels) {
  const place = {
    "topology.kubernetes.io/region": "us-east-1",
    [ZONE]: `us-east-1${zone}`,
    "topology.ebs.csi.aws.com/zone": `us-east-1${zone}`,
    "topology.k8s.aws/zone-id": `use1-az${zone.charCodeAt(0) - 96}`,
  };
  return {
    kubelet: "v1.34.1-eks-113cf36",
    labels: { ...place, [INSTANCE_TYPE]: "m5.large", ...labels },
  };
}

export const eks = (name, pool, zone, options) =>
  machine(
    name,
    aws(zone, {
      "eks.amazonaws.com/nodegroup": pool,
      "eks.amazonaws.com/capacityType": "ON_DEMAND",
    }),
    options,
  );

export const karpenter = (name, pool, zone, options) =>
  machine(
    name,
    aws(zone, { "karpenter.sh/nodepool": pool, "karpenter.sh/capacity-type": "spot" }),
    options,
  );

export const fargate = (name) =>
  machine(
    name,
    { labels: { "eks.amazonaws.com/compute-type": "fargate", [ZONE]: "us-east-1a" } },
    {
      cpu: "2",
      more: { pods: "1" },
      taints: [{ key: "eks.amazonaws.com/compute-type", value: "fargate", effect: "NoSchedule" }],
    },
  );

export function gke(name, pool, zone, options) {
  const labels = {
    "cloud.google.com/gke-nodepool": pool,
    "cloud.google.com/machine-family": "e2",
    "topology.kubernetes.io/region": "europe-west1",
    [ZONE]: `europe-west1-${zone}`,
    "topology.gke.io/zone": `europe-west1-${zone}`,
    [INSTANCE_TYPE]: "e2-standard-2",
  };
  return machine(name, { kubelet: "v1.34.1-gke.1829001", labels }, options);
}

export function aks(name, pool, zone, options) {
  const labels = {
    agentpool: pool,
    "kubernetes.azure.com/agentpool": pool,
    "kubernetes.azure.com/cluster": "MC_shop_shop_westeurope",
    "topology.kubernetes.io/region": "westeurope",
    [ZONE]: `westeurope-${zone}`,
    "topology.disk.csi.azure.com/zone": `westeurope-${zone}`,
    [INSTANCE_TYPE]: "Standard_D2s_v5",
  };
  return machine(name, { labels }, options);
}

export const openShift = (name, machineName) =>
  machine(
    name,
    { labels: { "node.openshift.io/os_id": "rhcos", "node-role.kubernetes.io/worker": "" } },
    { annotations: { "machine.openshift.io/machine": `openshift-machine-api/${machineName}` } },
  );
export const k3s = (name) => machine(name, { kubelet: "v1.34.1+k3s1" });
export const kind = (name) =>
  machine(name, {}, { spec: { providerID: `kind://docker/kind/${name}` } });

/** The nodes, each with a pod that leaves it 130m of cpu. */
export const full = (...nodes) =>
  nodes.flatMap((node) => [
    node,
    pod(`on-${node.metadata.name}`, { cpu: "1800m", nodeName: node.metadata.name }),
  ]);

export function event(about, reason, message, lastTimestamp = "2026-11-02T08:00:00Z") {
  const { name, namespace, uid } = about.metadata;
  const involvedObject = { kind: about.kind, name, namespace, uid };
  const fields = { involvedObject, reason, message, lastTimestamp };
  return object("v1", "Event", `${name}.${reason}`.toLowerCase(), fields, { namespace });
}

export const autoscalerStatus = (status) =>
  object(
    "v1",
    "ConfigMap",
    "cluster-autoscaler-status",
    { data: { status } },
    { namespace: "kube-system" },
  );

export const statusYaml = (...groups) => `time: 2026-11-02 08:00:00.1 +0000 UTC
autoscalerStatus: Running
clusterWide:
  health:
    status: Healthy
  scaleUp:
    status: NoActivity
nodeGroups:
${groups
  .map(
    ([name, size, max, code]) => `- name: ${name}
  health:
    status: Healthy
    cloudProviderTarget: ${size}
    minSize: 1
    maxSize: ${max}
  scaleUp:
    status: ${code ? `Backoff\n    backoffInfo:\n      errorCode: ${code}` : "NoActivity"}`,
  )
  .join("\n")}`;

export function nodePool(name, { requirements = [], labels, limits, used, ready, ...spec } = {}) {
  const asked = requirements.map(([key, operator, ...values]) => ({ key, operator, values }));
  return object("karpenter.sh/v1", "NodePool", name, {
    spec: { limits, template: { metadata: { labels }, spec: { requirements: asked, ...spec } } },
    status: { resources: used, conditions: [{ type: "Ready", status: "True", ...ready }] },
  });
}

const template = (name, { cpu = "100m", container, ...spec } = {}) => ({
  metadata: { labels: { app: name } },
  spec: {
    containers: [{ name: "app", image: "app:1", resources: { requests: { cpu } }, ...container }],
    ...spec,
  },
});

export function workload(kind, name, spec, { status, metadata, ...podSpec } = {}) {
  const selector = kind === "Job" ? undefined : { matchLabels: { app: name } };
  const restart = kind === "Job" ? { restartPolicy: "Never" } : {};
  const fields = {
    spec: { selector, template: template(name, { ...podSpec, ...restart }), ...spec },
    status,
  };
  return object(kind === "Job" ? "batch/v1" : "apps/v1", kind, name, fields, {
    namespace: "shop",
    uid: name,
    ...metadata,
  });
}

/** One of a Deployment's ReplicaSets, and the `count` pods that it has on the node "a". */
export function revision(name, hash, replicas, count, { status, podStatus, ...podSpec } = {}) {
  const labels = { app: name, "pod-template-hash": hash };
  const spec = {
    replicas,
    selector: { matchLabels: labels },
    template: { ...template(name, podSpec), metadata: { labels } },
  };
  const set = workload("ReplicaSet", `${name}-${hash}`, spec, {
    status: { replicas: count, ...status },
    metadata: ownedBy("Deployment", name, labels),
  });
  const metadata = ownedBy("ReplicaSet", `${name}-${hash}`, labels);
  const member = (_, i) =>
    pod(`${name}-${hash}-${i}`, { ...podSpec, nodeName: "a", metadata, status: podStatus });
  return [set, ...Array.from({ length: count }, member)];
}

export const deployment = (name, replicas, count, { status, ...podSpec } = {}) => [
  workload("Deployment", name, { replicas }, podSpec),
  ...revision(name, "5d8f", replicas, count, { status, ...podSpec }),
];
