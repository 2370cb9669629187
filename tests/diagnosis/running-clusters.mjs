// Seeded clusters with workloads at work, as hand-written manifests or as a dump.
import { runScenario } from "schedscope";
import { Random } from "../oracle/generate/random.mjs";
import { HOSTNAME, ZONE } from "./clusters.mjs";

const READY = { phase: "Running", conditions: [{ type: "Ready", status: "True" }] };
const object = (apiVersion, kind, metadata, fields) => ({ apiVersion, kind, metadata, ...fields });
const uidOf = (kind, name) => `${kind}-${name}`.toLowerCase();
const selecting = (app) => ({ matchLabels: { app } });

/** Each workload's pods are named `w1-…`, and no other pod is. */
export const workloadOf = (key) => key.split("/")[1].split("-")[0];

export function runningManifests(seed) {
  const random = new Random(`running/${seed}`);
  const nodes = random.times(3, 5, (index) => node(random, index));
  const workloads = random.times(2, 5, (index) => workload(random, `w${index}`, nodes));
  const manifests = plain([
    ...nodes,
    object("scheduling.k8s.io/v1", "PriorityClass", { name: "high" }, { value: 100 }),
    storageClass("zonal", "disk.example.com"),
    storageClass("local", "kubernetes.io/no-provisioner"),
    ...random.times(2, 6, (index) => volume(`local-${index}`, "local", random.pick(nodes))),
    ...workloads,
    ...workloads.flatMap(({ metadata }) => budgets(random, metadata.name)),
    ...random.times(0, 2, (index) => barePod(random, `bare${index}`, nodes)),
  ]);
  return { random, manifests };
}

export async function runningCluster(seed) {
  const { random, manifests } = runningManifests(seed);
  const isDump = seed % 2 === 0;
  return { random, isDump, cluster: isDump ? plain(await dumpOf(manifests, random)) : manifests };
}

function plain(objects) {
  return JSON.parse(JSON.stringify(objects));
}

function node(random, index) {
  const name = `n${index}`;
  const labels = { [HOSTNAME]: name, [ZONE]: `z${index % 2}` };
  const allocatable = { cpu: random.pick([2, 3, 4]), memory: "16Gi", pods: 12 };
  return object("v1", "Node", { name, labels }, { status: { allocatable } });
}

function storageClass(name, provisioner) {
  const fields = { provisioner, volumeBindingMode: "WaitForFirstConsumer" };
  return object("storage.k8s.io/v1", "StorageClass", { name }, fields);
}

function volume(name, storageClassName, { metadata }, claimRef) {
  const key = storageClassName === "local" ? HOSTNAME : ZONE;
  const matchExpressions = [{ key, operator: "In", values: [metadata.labels[key]] }];
  const spec = {
    storageClassName,
    claimRef,
    accessModes: ["ReadWriteOnce"],
    capacity: { storage: "1Gi" },
    csi: { driver: "disk.example.com", volumeHandle: name },
    nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions }] } },
  };
  return object("v1", "PersistentVolume", { name }, { spec });
}

const claimSpec = (storageClassName) => ({
  storageClassName,
  accessModes: ["ReadWriteOnce"],
  resources: { requests: { storage: "1Gi" } },
});

function podSpec(random) {
  const cpu = random.pick(["200m", "500m", "700m", "1"]);
  return { containers: [{ name: "app", image: "app:1", resources: { requests: { cpu } } }] };
}

function workload(random, name, nodes) {
  const kind = random.weighted([
    [4, "Deployment"],
    [2, "ReplicaSet"],
    [3, "StatefulSet"],
    [1, "DaemonSet"],
    [1, "Job"],
  ]);
  const labelSelector = selecting(name);
  const apart = [{ labelSelector, topologyKey: HOSTNAME }];
  const spread = { labelSelector, maxSkew: 1, topologyKey: ZONE };
  const rule = random.weighted([
    [5, {}],
    [1, { priorityClassName: "high" }],
    [1, { tolerations: [{ operator: "Exists" }] }],
    [
      1,
      { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: apart } } },
    ],
    [1, { topologySpreadConstraints: [{ ...spread, whenUnsatisfiable: "DoNotSchedule" }] }],
    [kind === "ReplicaSet" ? 5 : 0, { nodeName: random.pick(nodes).metadata.name }],
  ]);
  const template = { metadata: { labels: { app: name } }, spec: { ...podSpec(random), ...rule } };
  const replicas = random.int(1, 4);
  const spec = { selector: labelSelector, template };
  if (kind === "Job") {
    template.spec.restartPolicy = "Never";
    const fields = { template, parallelism: replicas, backoffLimit: random.pick([0, 6]) };
    return object("batch/v1", kind, { name }, { spec: fields });
  }
  if (kind !== "DaemonSet") spec.replicas = replicas;
  if (kind === "StatefulSet") {
    spec.podManagementPolicy = random.pick(["OrderedReady", "Parallel"]);
    const claim = { metadata: { name: "data" }, spec: claimSpec(random.pick(["zonal", "local"])) };
    spec.volumeClaimTemplates = random.maybe(0.8, [claim]);
  }
  return object("apps/v1", kind, { name }, { spec });
}

function budgets(random, name) {
  const limits = [
    { minAvailable: 1 },
    { minAvailable: "50%" },
    { maxUnavailable: random.int(0, 1) },
  ];
  if (random.chance(0.5)) return [];
  const spec = { selector: selecting(name), ...random.pick(limits) };
  return [object("policy/v1", "PodDisruptionBudget", { name }, { spec })];
}

function barePod(random, name, nodes) {
  const nodeName = random.maybe(0.5, random.pick(nodes).metadata.name);
  return object("v1", "Pod", { name }, { spec: { ...podSpec(random), nodeName } });
}

/** The manifests as a cluster would hold them after a while, with a few pods on their way out. */
async function dumpOf(manifests, random) {
  const named = (name, kinds) =>
    manifests.find(({ kind, metadata }) => metadata.name === name && kinds.test(kind));
  const { pods } = await runScenario(manifests, { trace: false });
  const objects = manifests.filter(({ kind }) => kind !== "Pod");
  for (const [key, { node, phase }] of Object.entries(pods)) {
    const name = key.split("/")[1];
    const owner = named(workloadOf(key), /^(Deployment|Job|\w+Set|Pod)$/);
    if (phase === "Failed" || (owner.kind === "DaemonSet" && !node)) continue;
    const { metadata, spec } = structuredClone(owner.spec.template ?? owner);
    const pod = object("v1", "Pod", { ...metadata, name }, { spec, status: node && READY });
    Object.assign(spec, { nodeName: node, priority: spec.priorityClassName ? 100 : 0 });
    if (owner.kind !== "Pod") own(pod, owner);
    for (const { spec: claim } of owner.spec.volumeClaimTemplates ?? []) {
      spec.volumes = [{ name: "data", persistentVolumeClaim: { claimName: `data-${name}` } }];
      objects.push(...claimed(`data-${name}`, claim, named(node, /^Node$/)));
    }
    if (node && random.chance(0.1)) {
      pod.metadata.deletionTimestamp = "2026-01-01T00:00:20Z";
      pod.metadata.finalizers = random.maybe(0.5, ["example.com/hold"]);
    }
    objects.push(pod);
  }
  const withUid = ({ metadata, ...rest }) => ({
    ...rest,
    metadata: { ...metadata, uid: uidOf(rest.kind, metadata.name) },
  });
  return objects.map(withUid);
}

/** A Deployment's ReplicaSets are left out, as they often are. */
function own({ metadata }, { apiVersion, kind, metadata: { name } }) {
  if (kind === "Deployment") {
    metadata.labels["pod-template-hash"] = metadata.name.split("-")[1];
    [kind, name] = ["ReplicaSet", `${name}-${metadata.labels["pod-template-hash"]}`];
  }
  metadata.ownerReferences = [{ apiVersion, kind, name, uid: uidOf(kind, name), controller: true }];
}

function claimed(name, spec, node) {
  if (!node) return [object("v1", "PersistentVolumeClaim", { name }, { spec })];
  const annotations = { "pv.kubernetes.io/bind-completed": "yes" };
  const fields = { spec: { ...spec, volumeName: name }, status: { phase: "Bound" } };
  return [
    object("v1", "PersistentVolumeClaim", { name, annotations }, fields),
    volume(name, spec.storageClassName, node, { namespace: "default", name }),
  ];
}
