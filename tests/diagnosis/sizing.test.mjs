import assert from "node:assert/strict";
import { test } from "node:test";
import { leastNodes, runScenario, spareNodes } from "schedscope";
import { schedscope } from "../contract/schedscope.mjs";
import {
  budget,
  claim,
  HOSTNAME,
  mounting,
  node,
  ownedBy,
  pod,
  taint,
  volume,
  ZONE,
} from "./clusters.mjs";

const shape = "cpu=2,memory=8Gi";

function workload(kind, name, replicas, cpu, spec) {
  const labels = { app: name };
  const containers = [{ name, image: name, resources: { requests: { cpu } } }];
  const template = { metadata: { labels }, spec: { containers, ...spec } };
  return {
    apiVersion: "apps/v1",
    kind,
    metadata: { name },
    spec: { replicas, selector: { matchLabels: labels }, template },
  };
}
const deployment = (...parts) => workload("Deployment", ...parts);
const apart = (app, topologyKey) => ({
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { topologyKey, labelSelector: { matchLabels: { app } } },
      ],
    },
  },
});
const replica = (name, app, spec) =>
  pod(name, { metadata: ownedBy("ReplicaSet", app, { app }), ...spec });
const named = (shortages) => shortages.map(({ workload, pods }) => [workload, pods]);

test("the count holds every pod in a real run, and one fewer does not", async () => {
  const input = [deployment("web", 9, "500m"), workload("DaemonSet", "agent", undefined, "500m")];
  const answer = await leastNodes(input, { shape });
  assert.deepEqual([answer.count, answer.pods, answer.limitOperands.resource], [3, 9, "cpu"]);
  assert.deepEqual(named(answer.withOneFewer), [["default/Deployment/web", 3]]);
  const { requested, allocatable, daemonSets, nodes } = answer.needs[0];
  assert.deepEqual([requested, allocatable, daemonSets, nodes], ["4500m", "2000m", "500m", 3]);
  const { pods } = await runScenario([...input, answer.nodeGroup]);
  assert.equal(Object.values(pods).filter((one) => one.node).length, 12);
});

test("rules, pieces and ordered pods take more than the sum", async () => {
  const count = async (...input) => {
    const answer = await leastNodes(input, { shape });
    return [answer.count, answer.limitCode];
  };
  const byRules = (nodes) => [nodes, "Sizing.LimitedByRules"];
  assert.deepEqual(await count(deployment("web", 7, "10m", apart("web", HOSTNAME))), byRules(7));
  assert.deepEqual(await count(workload("StatefulSet", "db", 5, "1100m")), byRules(5));
});

test("pods that no count can hold are named, and the rest are counted", async () => {
  const answer = await leastNodes(
    [
      deployment("huge", 1, "3"),
      deployment("zonal", 5, "100m", apart("zonal", ZONE)),
      deployment("web", 1, "100m"),
    ],
    { shape },
  );
  assert.deepEqual(named(answer.neverHeld), [
    ["default/Deployment/huge", 1],
    ["default/Deployment/zonal", 2],
  ]);
  assert.deepEqual([answer.count, answer.pods], [3, 4]);
  assert.match(answer.summary, /But 2 workloads have pods that no count/);
});

test("gated pods, and those of another scheduler, need room too", async () => {
  const gated = deployment("queued", 2, "2", { schedulingGates: [{ name: "example.com/queue" }] });
  const answer = await leastNodes([gated, pod("batch", { cpu: "2", schedulerName: "other" })], {
    shape,
  });
  assert.deepEqual([answer.count, answer.neverHeld], [3, []]);
});

test("room to lose a node, or any zone", async () => {
  const input = [deployment("web", 8, "1")];
  const count = async (question) => (await leastNodes(input, { shape, ...question })).count;
  assert.equal(await count({ survive: "node" }), 5);
  assert.equal(await count({ survive: "zone" }), 6);
  assert.equal(await count({ survive: "zone", zones: ["x", "y"] }), 8);
  await assert.rejects(count({ survive: "zone", zones: ["x"] }), /at least two zones/);
});

test("a dump is sized by its pods, with its zones, its disks and the DaemonSets that it implies", async () => {
  const labels = (zone) => ({ [ZONE]: zone, pool: "general" });
  const dump = [
    node("alder", { labels: labels("west"), taints: [taint("node.kubernetes.io/unschedulable")] }),
    node("birch", { labels: labels("east") }),
    pod("agent-1", { nodeName: "alder", cpu: "1", metadata: ownedBy("DaemonSet", "agent") }),
    replica("cart-1", "cart", { nodeName: "alder", cpu: "1", nodeSelector: { pool: "general" } }),
    replica("books-1", "books", { nodeName: "birch", cpu: "1", volumes: mounting("books") }),
    pod("bare", { nodeName: "birch", cpu: "1" }),
    pod("done", { nodeName: "birch", cpu: "1", status: { phase: "Succeeded" } }),
    claim("books", { volumeName: "disk" }),
    volume("disk", "east"),
  ];
  const answer = await leastNodes(dump, { shape: "alder", survive: "zone" });
  assert.deepEqual([answer.zones, answer.pods, answer.neverHeld], [["east", "west"], 3, []]);
  assert.equal(answer.needs[0].daemonSets, "1");
  assert.deepEqual(named(answer.neverBack), [["shop/ReplicaSet/books", 1]]);
  assert.equal(answer.count, 5); // Three in the east for all, and two in the west for the rest.
});

test("claims without a class get a disk in their zone, and those that a dump lacks are left out", async () => {
  const db = workload("StatefulSet", "db", 3, "1500m");
  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
  db.spec.volumeClaimTemplates = [{ metadata: { name: "data" }, spec }];
  const ofManifests = await leastNodes([db], { shape, survive: "zone" });
  assert.deepEqual([ofManifests.count, ofManifests.pods], [3, 3]);
  assert.deepEqual(named(ofManifests.neverBack), [["default/StatefulSet/db", 1]]);
  const dump = [node("alder"), pod("web", { nodeName: "alder", volumes: mounting("books") })];
  const ofDump = await leastNodes(dump, { shape });
  assert.deepEqual([ofDump.count, ofDump.caveatsData[0].code], [1, "Sizing.ClaimsLeftOut"]);
});

test("a shape may be an instance type or a NodeGroup, and a bad one is refused", async () => {
  const web = deployment("web", 4, "1");
  assert.equal((await leastNodes([web], { shape: "m5.large" })).count, 4); // It has 1930m.
  const spec = { size: 1, zones: ["x"], shape: "m5.xlarge" };
  const group = { apiVersion: "schedscope/v1", kind: "NodeGroup", metadata: { name: "big" }, spec };
  const ofGroup = await leastNodes([web, group], { shape: "big" });
  assert.deepEqual([ofGroup.count, ofGroup.zones], [2, ["x"]]);
  const refusals = {
    "m5.larg": /Did you mean "m5.large"/,
    "cpu=4": /at least cpu and memory/,
    "cpu=4,memory=16GB": /"16GB" in the shape is not a quantity/,
    "cpu=4,memory=16": /give a unit/,
  };
  for (const [bad, message] of Object.entries(refusals))
    await assert.rejects(leastNodes([web], { shape: bad }), { name: "InputError", message });
  await assert.rejects(leastNodes([web], { shape, zones: ["a", "a"] }), { name: "InputError" });
});

const DUMP = [
  ...["alder", "birch", "cedar", "dogwood", "elm"].map((name) => node(name)),
  node("brain", { taints: [taint("node-role.kubernetes.io/control-plane")] }),
  replica("cart-1", "cart", { nodeName: "alder", cpu: "1100m" }),
  replica("cart-2", "cart", { nodeName: "birch", cpu: "1200m" }),
  replica("cart-3", "cart", { nodeName: "cedar", cpu: "1300m" }),
  pod("bare", { nodeName: "dogwood", cpu: "1" }),
  replica("held", "held", { nodeName: "birch" }),
  budget("held", { app: "held" }, 0),
  replica("tiny-1", "tiny", { nodeName: "elm" }),
];

test("the spare nodes can go together, and each other one says what keeps it", async () => {
  const { spare, moved, needed } = await spareNodes(DUMP);
  assert.deepEqual([spare, moved], [["elm"], 1]);
  assert.deepEqual(Object.fromEntries(needed.map((one) => [one.node, one.whyCode])), {
    brain: "Spare.ControlPlane",
    dogwood: "Spare.Lost",
    alder: "Spare.Stranded",
    birch: "Spare.Stranded",
    cedar: "Spare.Stranded",
  });
});

test("the command line asks both", () => {
  const run = (input, ...args) =>
    schedscope(["explain", "-", ...args], { input: JSON.stringify(input) });
  const least = run([deployment("web", 4, "1")], "--least-nodes", shape, "--survive", "node");
  assert.match(
    least.stdout,
    /3 nodes of cpu=2,memory=8Gi hold the 4 pods[^]*cpu: 2.00 nodes' worth/,
  );
  assert.match(run(DUMP, "--spare-nodes", "--markdown").stdout, /1 of the 6 nodes could go/);
  assert.match(run(DUMP, "--survive", "node").stderr, /go with --least-nodes/);
  assert.match(run(DUMP, "--least-nodes", shape, "--survive", "rack").stderr, /node or zone/);
});
