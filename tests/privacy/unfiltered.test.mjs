// A C++ program gives the core whole objects, with no reader before it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { node, object, ownedBy, pod, storageClass, WEB } from "../diagnosis/clusters.mjs";
import { newEngine } from "../support/engines.mjs";

const annotations = {
  "volume.kubernetes.io/marker": "marker",
  "schedscope.dev/marker": "marker",
  "schedscope.dev/run-time": "10m",
  "sidecar.istio.io/inject": "false",
  "linkerd.io/inject": "marker",
};
const DISKS = [
  { name: "csi", csi: { driver: "disk.example.com", nodePublishSecretRef: { name: "marker" } } },
  {
    name: "iscsi",
    iscsi: { iqn: "iqn.2001-04.com.example", lun: 0, targetPortal: "marker", readOnly: true },
  },
];
const CLAIM = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };

async function ask(cluster, operation) {
  const engine = newEngine();
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", cluster };
  await engine.request("openCase", { case: "input", scenario });
  return engine.request(operation, { case: "input", pod: WEB });
}

test("a fix and a hand-over hold only the fields on the list", async () => {
  const ephemeral = { volumeClaimTemplate: { metadata: { annotations }, spec: CLAIM } };
  const claim = {
    namespace: "shop",
    annotations,
    ...ownedBy("Pod", "Pod-web", undefined, "v1"),
  };
  const cluster = [
    node("a", { labels: { disk: "ssd" } }),
    storageClass("fast"),
    object(
      "v1",
      "PersistentVolumeClaim",
      "web-scratch",
      { spec: { ...CLAIM, storageClassName: "fast" } },
      claim,
    ),
    pod("web", {
      metadata: { annotations },
      container: { ports: [{ name: "marker", containerPort: 80 }] },
      nodeSelector: { disk: "sdd" },
      volumes: [...DISKS, { name: "scratch", ephemeral }],
    }),
  ];
  const { fixes } = await ask(cluster, "diagnose");
  const applied = fixes.flatMap(({ steps }) => steps.flatMap((step) => step.apply ?? []));
  assert.deepEqual(applied.find(({ kind }) => kind === "Pod").metadata.annotations, {
    "schedscope.dev/run-time": "10m",
    "sidecar.istio.io/inject": "false",
    "linkerd.io/inject": "given",
  });
  assert.doesNotMatch(JSON.stringify(fixes), /marker/);
  const { scenario } = await ask(cluster, "handOver");
  assert.doesNotMatch(JSON.stringify(scenario), /marker/);
});

test("what is left of a pod passes the checks of a new one", async () => {
  // The copies of a pod that names its node are validated, so that the kubelet judges them too.
  const spec = { cpu: "500m", nodeName: "a", volumes: DISKS };
  const labels = { app: "web" };
  const template = { metadata: { labels }, spec: pod("web", spec).spec };
  const fields = { spec: { replicas: 1, selector: { matchLabels: labels }, template } };
  const cluster = [
    node("a"),
    object("apps/v1", "ReplicaSet", "web", fields, { namespace: "shop", uid: "web" }),
    pod("web", { ...spec, metadata: ownedBy("ReplicaSet", "web", labels) }),
  ];
  assert.equal((await ask(cluster, "capacity")).copies, 3);
});
