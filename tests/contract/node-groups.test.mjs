// Node groups, through the library and the command line. tests/unit/autoscaler has the rules.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain, runScenario } from "schedscope";
import { schedscope } from "./schedscope.mjs";

const GROUP = `apiVersion: schedscope/v1
kind: NodeGroup
metadata: {name: general}
spec:
  size: 2
  max: 4
  zones: [a, b]
  template:
    status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
`;
const app = (replicas, annotations = "{}") => `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: ${annotations}}
    spec: {containers: [{name: web, image: web, resources: {requests: {cpu: 2}}}]}
`;
const run = (input, ...args) => schedscope(["run", "-", ...args], { input });

test("a group among plain manifests grows, and the trace changes nothing", async () => {
  const report = await runScenario(GROUP + app(9));
  const [{ size }] = report.nodeGroups.groups;
  assert.deepEqual([size, report.release.name, report.warnings], [4, "1.36", []]);
  assert.equal(report.nodeGroups.pending[0].verdicts[0].whyCode, "ScaleUp.AtMax");
  const untraced = await runScenario(GROUP + app(9), { trace: false });
  assert.deepEqual([untraced.pods, untraced.nodeGroups], [report.pods, report.nodeGroups]);
});

test("a bad group is refused at its line", async () => {
  await assert.rejects(runScenario(GROUP.replace("max: 4", "max: 1")), {
    name: "InputError",
    message: /^line 5.*spec\.size.*above max/s,
  });
  await assert.rejects(runScenario(GROUP.replace("NodeGroup", "Nodegroup") + app(1)), {
    message: /Did you mean "NodeGroup"/,
  });
});

test("explain judges the nodes that are there, and its fix plays with no controller", async () => {
  const { pods, release } = await explain(GROUP + app(5));
  const [{ message, fixes }, ...others] = Object.values(pods);
  assert.match(message, /^0\/2 nodes are available: 2 Insufficient cpu/);
  assert.equal(others.length, 0);
  const [{ steps, pod, node }] = fixes;
  const proof = { kind: "Scenario", apiVersion: "schedscope/v1", controllers: [], steps };
  const input = `${GROUP}${app(5)}---\n${JSON.stringify(proof)}`;
  assert.equal((await runScenario(input, { kubernetes: release.name })).pods[pod].node, node);
});

test("options add their steps in the order given", () => {
  const { status, stdout } = run(GROUP + app(4), "--upgrade-group", "general", "--lose-zone", "a");
  assert.equal(status, 0);
  const story = [
    "Step 1: A node group is upgraded",
    "The group general is upgraded: 2 nodes",
    "Step 2: A zone is lost",
    "grows the group general from 2 to 3",
    "general +3 nodes \\(min 2, max 4\\), 1 not ready",
  ];
  assert.match(stdout, new RegExp(story.join(".*"), "s"));
});

test("an option's fault is placed at the option", () => {
  const { status, stderr } = run(GROUP, "--lose-zone", "z");
  assert.equal(status, 2);
  assert.match(stderr, /--lose-zone.*no zone "z"; use one of a, b/);
});

test("the reader keeps the annotation that holds a node, and the story names it", () => {
  const held = app(2, '{cluster-autoscaler.kubernetes.io/safe-to-evict: "false"}');
  const { stdout } = run(GROUP.replace("max: 4", "min: 1") + held, "--wait", "30m");
  assert.match(stdout, /general-1: kept, since default\/web-\S+ has the annotation/);
});

test("a new node comes up in the zone of a pod's volume, and none once that is lost", async () => {
  const disk = `---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.example.com, volumeHandle: disk}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [d]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
`;
  const mounted = app(1).replace(
    "spec: {containers",
    "spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers",
  );
  const input = GROUP.replace("[a, b]", "[a, b, c, d]") + disk + mounted;
  const { nodeGroups } = await runScenario(`${input}---\nsteps: [{loseZone: {zone: d}}]`);
  assert.deepEqual(
    nodeGroups.nodes.map(({ zone }) => zone),
    ["a", "b", "d"],
  );
  assert.equal(nodeGroups.pending[0].verdicts[0].outcome, "zoneLost");
});

test("pods that must be spread get one node in each zone that lacks room", async () => {
  const spread = app(6).replace(
    "spec: {containers",
    `spec: {topologySpreadConstraints: [{maxSkew: 1, minDomains: 3, whenUnsatisfiable: DoNotSchedule,
      topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: web}}}], containers`,
  );
  const { nodeGroups } = await runScenario(GROUP.replace("[a, b]", "[a, b, c]") + spread);
  assert.deepEqual(
    [nodeGroups.nodes.map(({ zone }) => zone), nodeGroups.pending],
    [["a", "b", "c"], []],
  );
});
