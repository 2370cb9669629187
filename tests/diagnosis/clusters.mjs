// Small dumps, and the replay that every fix must survive.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { explain, runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { generate } from "../oracle/generate/generate.mjs";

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

const device = (kind, name, fields, metadata) =>
  object("resource.k8s.io/v1", kind, name, fields, metadata);
export const devices = (className, status) => [
  device("DeviceClass", "accelerator", { spec: {} }),
  device("ResourceSlice", "a", {
    spec: {
      driver: "gpu.example.com",
      nodeName: "a",
      pool: { name: "a", generation: 1, resourceSliceCount: 1 },
      devices: [{ name: "one" }],
    },
  }),
  ...Object.entries({ mine: undefined, ...(status && { theirs: status }) }).map(([name, status]) =>
    device(
      "ResourceClaim",
      name,
      {
        spec: { devices: { requests: [{ name: "r", exactly: { deviceClassName: className } }] } },
        status,
      },
      { namespace: "shop" },
    ),
  ),
];
export const claiming = (resourceClaimName) => ({
  resourceClaims: [{ name: "c", resourceClaimName }],
});

export function budget(name, matchLabels, disruptionsAllowed) {
  const fields = {
    spec: { minAvailable: 1, selector: { matchLabels } },
    status: { disruptionsAllowed },
  };
  return object("policy/v1", "PodDisruptionBudget", name, fields, { namespace: "shop" });
}

export const caseFile = (name) =>
  readFileSync(fromRoot("tests/cases/explain", `${name}.yaml`), "utf8");

/** Every object that a generated scenario ever makes, all at once, and its scheduler. */
export function generatedAtOnce(family, seed) {
  const { cluster, steps, scheduler } = generate(family, seed, "1.34");
  const all = [...cluster, ...steps.flatMap(({ apply }) => apply ?? [])];
  const keyOf = ({ kind, metadata }) => `${kind}/${metadata.namespace}/${metadata.name}`;
  return { cluster: [...new Map(all.map((each) => [keyOf(each), each])).values()], scheduler };
}

export const allFixes = ({ fixes, lastResorts }) => [...fixes, ...lastResorts];

/** Diagnoses the objects, and replays every fix as the contract says. */
export async function explainAndReplay(objects, kubernetes) {
  const cluster = JSON.parse(JSON.stringify(objects));
  const diagnosis = await explain(cluster, { kubernetes });
  for (const found of Object.values(diagnosis.pods)) {
    assert.equal(found.fixes[0]?.guard, undefined);
    for (const { summary, steps, pod, node } of allFixes(found)) {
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
