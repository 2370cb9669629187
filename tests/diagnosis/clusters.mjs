// Small dumps, and the replay that every fix must survive.
import assert from "node:assert/strict";
import { explain, runScenario } from "schedscope";

export const ZONE = "topology.kubernetes.io/zone";
export const HOSTNAME = "kubernetes.io/hostname";
export const WEB = "shop/web";

export function object(apiVersion, kind, name, fields, metadata) {
  return { apiVersion, kind, metadata: { name, uid: `${kind}-${name}`, ...metadata }, ...fields };
}

export function node(name, { cpu = "2", labels, taints, unschedulable, more, kubelet } = {}) {
  const status = {
    allocatable: { cpu, memory: "8Gi", pods: "10", ...more },
    nodeInfo: kubelet && { kubeletVersion: kubelet },
  };
  return object(
    "v1",
    "Node",
    name,
    { spec: { taints, unschedulable }, status },
    { labels: { [HOSTNAME]: name, ...labels } },
  );
}

export function pod(name, { cpu = "100m", container, metadata, status, ...spec } = {}) {
  const containers = [
    { name: "app", image: "app:1", resources: { requests: { cpu } }, ...container },
  ];
  const fields = {
    spec: { containers, ...spec },
    status: { phase: spec.nodeName ? "Running" : "Pending", ...status },
  };
  return object("v1", "Pod", name, fields, { namespace: "shop", ...metadata });
}

export function ownedBy(kind, name, labels, apiVersion = "apps/v1") {
  return { labels, ownerReferences: [{ apiVersion, kind, name, uid: name, controller: true }] };
}

export const taint = (key, value) => ({ key, value, effect: "NoSchedule" });
export const mounting = (claimName) => [{ name: "data", persistentVolumeClaim: { claimName } }];

export function claim(name, spec) {
  const annotations = spec.volumeName && { "pv.kubernetes.io/bind-completed": "yes" };
  const whole = {
    accessModes: ["ReadWriteOnce"],
    resources: { requests: { storage: "1Gi" } },
    ...spec,
  };
  return object(
    "v1",
    "PersistentVolumeClaim",
    name,
    { spec: whole },
    { namespace: "shop", annotations },
  );
}

export function volume(name, zone) {
  const matchExpressions = [{ key: ZONE, operator: "In", values: [zone] }];
  const spec = {
    accessModes: ["ReadWriteOnce"],
    capacity: { storage: "1Gi" },
    csi: { driver: "disk.example.com", volumeHandle: name },
    nodeAffinity: zone && { required: { nodeSelectorTerms: [{ matchExpressions }] } },
  };
  return object("v1", "PersistentVolume", name, { spec, status: { phase: "Bound" } });
}

export const storageClass = (name) =>
  object("storage.k8s.io/v1", "StorageClass", name, {
    provisioner: "disk.example.com",
    volumeBindingMode: "WaitForFirstConsumer",
  });

export const csiNode = (name, ...drivers) =>
  object("storage.k8s.io/v1", "CSINode", name, {
    spec: { drivers: drivers.map((driver) => ({ name: driver, nodeID: name })) },
  });
export const csiDriver = (name, spec = {}) =>
  object("storage.k8s.io/v1", "CSIDriver", name, { spec });

export function budget(name, matchLabels, disruptionsAllowed) {
  const fields = {
    spec: { minAvailable: 1, selector: { matchLabels } },
    status: { disruptionsAllowed },
  };
  return object("policy/v1", "PodDisruptionBudget", name, fields, { namespace: "shop" });
}

/** Diagnoses the objects, and replays every fix as the contract says. */
export async function explainAndReplay(objects) {
  const cluster = JSON.parse(JSON.stringify(objects));
  const diagnosis = await explain(cluster);
  for (const { fixes, lastResorts } of Object.values(diagnosis.pods)) {
    assert.equal(fixes[0]?.guard, undefined);
    for (const { summary, steps, pod, node } of [...fixes, ...lastResorts]) {
      assert.doesNotMatch(
        JSON.stringify(
          steps.map(({ apply }) => [apply].flat().filter((each) => each?.kind === "Pod")),
        ),
        /"nodeName"/,
      );
      const replay = { kubernetes: diagnosis.release.name, cluster, controllers: [], steps };
      const { pods } = await runScenario(replay, { trace: false });
      assert.equal(pods[pod]?.node, node, `${pod}: ${summary}`);
    }
  }
  return diagnosis;
}
