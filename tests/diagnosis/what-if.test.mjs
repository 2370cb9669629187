import assert from "node:assert/strict";
import { test } from "node:test";
import { schedscope } from "../contract/schedscope.mjs";
import { ask } from "./ask.mjs";
import {
  budget,
  caseFile,
  claim,
  explainAndReplay,
  mounting,
  node,
  object,
  ownedBy,
  pod,
} from "./clusters.mjs";

const drain = (input, ...nodes) =>
  ask(typeof input === "string" ? input : JSON.stringify(input), "drain", { nodes });
const replica = (name, nodeName, more) =>
  pod(name, { metadata: ownedBy("ReplicaSet", "web", { app: "web" }), nodeName, ...more });
const NODES = ["a", "b", "c"].map((name) => node(name));

function replicaSet(spec) {
  const template = { metadata: { labels: { app: "web" } }, spec: pod("web", spec).spec };
  const fields = { spec: { replicas: 1, selector: { matchLabels: { app: "web" } }, template } };
  return object("apps/v1", "ReplicaSet", "web", fields, { namespace: "shop", uid: "web" });
}

test("a hand-written budget lets a hand-written Deployment's pod move", async () => {
  const { moved, blocked } = await drain(caseFile("drain-of-manifests"), "a");
  assert.deepEqual([moved.length, blocked], [1, []]);
});

test("a pod whose owner names the node comes back to it", async () => {
  const { moved, returned } = await drain(caseFile("drain-pinned"), "a");
  assert.deepEqual([moved, returned], [[], [{ pod: "default/pin-1", node: "a" }]]);
});

test("no budget holds a pod that the dump shows as Pending", async () => {
  const held = (phase) => [
    ...NODES,
    replica("web-1", "a", { status: { phase } }),
    budget("web", { app: "web" }, 0),
  ];
  const { moved, blocked } = await drain(held("Pending"), "a");
  assert.deepEqual([moved.map(({ pod }) => pod), blocked], [["shop/web-1"], []]);
  assert.equal((await drain(held("Running"), "a")).blocked.length, 1);
});

test("a pod whose owner is missing or not modelled is replaced by a copy, with a note", async () => {
  const { moved, gaps, caveats } = await drain(
    [
      ...NODES,
      replica("web-1", "a"),
      pod("db-0", { nodeName: "a", metadata: ownedBy("StatefulSet", "db") }),
      pod("pg-1", { nodeName: "a", metadata: ownedBy("Cluster", "pg", {}, "example.com/v1") }),
    ],
    "a",
    "b",
  );
  assert.deepEqual(
    moved,
    ["db-0", "pg-1", "web-1"].map((name) => ({ pod: `shop/${name}`, node: "c" })),
  );
  assert.match(gaps[0].message, /lacks the owner of shop\/db-0, shop\/pg-1 and shop\/web-1/);
  assert.deepEqual(caveats, []);
});

test("what the dump lacks leaves a pod unjudged, and the pods that its budget then holds", async () => {
  const volumes = mounting("data");
  const unseen = await drain(
    [
      ...NODES,
      replica("web-1", "a", { volumes }),
      replica("web-2", "a", { volumes }),
      claim("data", { volumeName: "disk" }),
      budget("web", { app: "web" }, 1),
    ],
    "a",
  );
  assert.deepEqual([unseen.unjudged, unseen.blocked], [["shop/web-1", "shop/web-2"], []]);

  const priorityClassName = "high";
  const classless = await drain(
    [
      ...NODES,
      replicaSet({ priorityClassName }),
      replica("web-1", "a", { priorityClassName, priority: 5 }),
    ],
    "a",
  );
  assert.deepEqual([classless.unjudged, classless.stranded], [["shop/web-1"], []]);
  assert.match(classless.gaps[0].command, /priorityclasses/);
});

test("the pods of a node that does not answer are evicted anyway, and hold up its drain", async () => {
  const silent = node("silent");
  silent.status.conditions = [{ type: "Ready", status: "Unknown" }];
  const { stuck, caveats } = await drain([...NODES, silent, replica("web-1", "silent")], "silent");
  assert.deepEqual(stuck, ["shop/web-1"]);
  assert.match(caveats.join(), /Even without the drain, shop\/web-1/);
});

test("a replacement that is smaller than its pod is pointed out", async () => {
  const dump = [...NODES, replicaSet({ cpu: "1" }), replica("web-1", "a", { cpu: "1500m" })];
  assert.match((await drain(dump, "a")).caveats.join(), /requests less than shop\/web-1/);
});

test("a pod that is named without its namespace, or by its workload, is suggested", async () => {
  const dump = JSON.stringify([...NODES, replica("web-x7k2p", "a")]);
  for (const pod of ["web-x7k2p", "default/web-x7k2p", "shop/web"])
    await assert.rejects(ask(dump, "capacity", { pod }), /shop\/web-x7k2p/);
});

test("an option that is given twice is honoured or refused", () => {
  const input = JSON.stringify([...NODES, replica("web-1", "a"), replica("web-2", "b")]);
  const both = schedscope(["explain", "-", "--drain", "a", "--drain", "b"], { input });
  assert.match(both.stdout, /^Draining a and b: 2 moved\n[^]*web-1 → c\n.*web-2 → c/);
  for (const [command, option] of [
    ["explain", "--pod"],
    ["explain", "--capacity"],
    ["render", "--step"],
  ]) {
    const { status, stderr } = schedscope([command, "-", option, "0", option, "1"], { input });
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`${option} takes one value`));
  }
});

test("a fix for manifests binds their volume without restating its private path", async () => {
  const storage = { accessModes: ["ReadWriteOnce"], storageClassName: "" };
  const byHand = (each) => ({ ...each, metadata: { ...each.metadata, uid: undefined } });
  const spec = { ...storage, capacity: { storage: "1Gi" }, hostPath: { path: "/srv/private" } };
  const { pods } = await explainAndReplay(
    [
      node("a", { unschedulable: true }),
      object("v1", "PersistentVolume", "disk", { spec }),
      claim("data", storage),
      replicaSet({ volumes: mounting("data") }),
    ].map(byHand),
  );
  const [{ fixes }] = Object.values(pods);
  assert.equal(fixes[0].summary, "Uncordon a");
  assert.doesNotMatch(JSON.stringify(fixes), /hostPath/);
});
