// Dumps of newer clusters, whose fields the reader must keep and the diagnosis must use.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain, runScenario } from "schedscope";
import { container, node, object, pod, stored } from "./objects.mjs";

const FEATURE = "RestartAllContainersOnContainerExits";
const ABOVE_900 = { key: "sla", operator: "Gt", value: "900" };

function newer(manifest, status = {}, kubeletVersion = "v1.36.3") {
  return stored({
    ...manifest,
    status: { ...manifest.status, ...status, nodeInfo: { kubeletVersion } },
  });
}
const rated = (name, value) =>
  newer(node(name, { taints: [{ key: "sla", value, effect: "NoSchedule" }] }));

/** Each fix is replayed as the contract says: on the dump, with no feature gates. */
async function diagnosisOfWeb(cluster) {
  const { pods, release, warnings } = await explain(cluster);
  const { message, fixes } = pods["default/web"];
  for (const fix of fixes) {
    const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", kubernetes: release.name };
    const report = await runScenario({ ...scenario, cluster, controllers: [], steps: fix.steps });
    assert.equal(report.pods[fix.pod].node, fix.node, fix.summary);
  }
  return { message, fixes: fixes.map(({ summary }) => summary).join("\n"), warnings };
}

test("a dump's Gt toleration is honoured, and no fix goes beyond its bound", async () => {
  const web = stored(pod("web", { tolerations: [ABOVE_900], containers: [container("3")] }));
  const { message, fixes } = await diagnosisOfWeb([rated("low", "800"), rated("high", "950"), web]);
  assert.match(message, /1 Insufficient cpu, 1 node\(s\) had untolerated taint/);
  assert.match(fixes, /Lower the cpu request/);
  assert.doesNotMatch(fixes, /tolerate/i);
});

test("a pod that needs an undeclared feature is told which, and gets a kubelet that has it", async () => {
  const restartPolicyRules = [
    { action: "RestartAllContainers", exitCodes: { operator: "In", values: [42] } },
  ];
  const web = stored(
    pod("web", { containers: [container("1", { restartPolicy: "Never", restartPolicyRules })] }),
  );
  const full = newer(node("full"), { declaredFeatures: [FEATURE] });
  const big = stored(pod("big", { nodeName: "full", containers: [container("2")] }));
  const { message, fixes, warnings } = await diagnosisOfWeb([newer(node("old")), full, big, web]);
  assert.match(message, /1 Insufficient cpu, 1 node\(s\) didn't match Pod's required features/);
  assert.match(fixes, new RegExp(`Give old a kubelet that declares ${FEATURE}`));
  assert.match(fixes, /Add a node like/);
  assert.deepEqual(warnings, []);
});

test("a dump's pod-level status takes room", async () => {
  const shrinking = {
    ...stored(pod("old", { nodeName: "a", resources: { requests: { cpu: "1" } } })),
    status: { resources: { requests: { cpu: "2" } }, allocatedResources: { cpu: "1" } },
  };
  const { message, warnings } = await diagnosisOfWeb([
    newer(node("a")),
    shrinking,
    stored(pod("web")),
  ]);
  assert.match(message, /1 Insufficient cpu/);
  assert.deepEqual(warnings, []);
});

test("a missing CSI driver is named, and installing it is a fix", async () => {
  const driver = "disk.example.com";
  const storage = (kind, name, fields) => stored(object("storage.k8s.io/v1", kind, name, fields));
  const { message, fixes } = await diagnosisOfWeb([
    newer(node("a"), {}, "v1.37.0"),
    storage("CSINode", "a", { spec: { drivers: [{ name: "other.example.com", nodeID: "a" }] } }),
    storage("CSIDriver", driver, { spec: { preventPodSchedulingIfMissing: true } }),
    stored(
      object("v1", "PersistentVolume", "v", {
        spec: {
          capacity: { storage: "1Gi" },
          accessModes: ["ReadWriteOnce"],
          csi: { driver, volumeHandle: "v" },
        },
      }),
    ),
    stored(
      object("v1", "PersistentVolumeClaim", "data", {
        metadata: { annotations: { "pv.kubernetes.io/bind-completed": "yes" } },
        spec: {
          accessModes: ["ReadWriteOnce"],
          resources: { requests: { storage: "1Gi" } },
          volumeName: "v",
        },
      }),
    ),
    stored(
      pod("web", { volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }] }),
    ),
  ]);
  assert.match(message, /disk.example.com CSI driver is not installed/);
  assert.match(fixes, /Install the CSI driver disk.example.com on a/);
});
