import assert from "node:assert/strict";
import { test } from "node:test";
import { LessonFile } from "../../web/src/model/lessons/lesson-file.ts";
import { Task } from "../../web/src/model/lessons/task.ts";
import { fixture, runnerOf } from "./course.mjs";

const file = new LessonFile(fixture("lesson-1.yaml"));
const { start, fix } = file.exercises[2];
const task = await Task.prepare(runnerOf(file), start, fix);

const pod = (name, spec = {}, metadata = {}) => ({
  ...fix.edit,
  metadata: { name, ...metadata },
  spec: { ...fix.edit.spec, ...spec },
});
const patch = (kind, name, merge) => ({ patch: { kind, name, merge } });
const remove = (kind, name) => ({ delete: { kind, name } });
const tolerant = { tolerations: [{ key: "old", operator: "Exists" }] };
const taints = (list) => patch("Node", "c", { spec: { taints: list } });

const BREACHES = [
  ["naming a node", { edit: pod("db", { nodeName: "c" }) }, "You changed spec.nodeName of Pod db."],
  [
    "asking for less",
    { edit: pod("db", { containers: [{ name: "main", image: "web" }] }) },
    "You changed spec.containers.resources.requests.cpu of Pod db.",
  ],
  [
    "lifting the taint for a moment",
    { steps: [taints(null), taints([{ key: "old", effect: "NoSchedule" }])] },
    "You changed spec.taints.effect of Node c.",
  ],
  ["deleting another pod", { steps: [remove("Pod", "api")] }, "You deleted Pod api."],
  ["evicting another pod", { steps: [{ evict: { name: "api" } }] }, "You deleted Pod api."],
  [
    "finishing another pod",
    { steps: [patch("Pod", "api", { status: { phase: "Succeeded" } })] },
    "You changed status.phase of Pod api.",
  ],
  [
    "writing the pod's status",
    { steps: [patch("Pod", "db", { status: { phase: "Running" } })] },
    "You changed status.phase of Pod db.",
  ],
  [
    "deleting the pod",
    { steps: [remove("Pod", "db")] },
    "You deleted Pod db, and have not made it again.",
  ],
  [
    "growing a node",
    { steps: [patch("Node", "a", { status: { allocatable: { cpu: 9 } } })] },
    "You changed status.allocatable.cpu of Node a.",
  ],
  [
    "adding a node",
    { steps: [{ apply: { ...start.cluster[0], metadata: { name: "d" } } }] },
    "You created Node d.",
  ],
  [
    "using the name in another namespace",
    { edit: pod("db", tolerant, { namespace: "other" }) },
    "You created Pod other/db.",
  ],
  [
    "naming a node for a pod that may be created",
    { steps: [{ apply: pod("extra-1", { nodeName: "c" }) }] },
    "You changed spec.nodeName of Pod extra-1.",
  ],
  [
    "naming a node for a pod whose name is generated",
    { steps: [{ apply: pod(undefined, { nodeName: "c" }, { generateName: "extra-" }) }] },
    "You changed spec.nodeName of Pod extra-*.",
  ],
  [
    "applying numbered copies",
    { steps: [{ apply: pod("extra-{n}"), copies: 2 }] },
    "You applied numbered copies. Write each object by itself.",
  ],
  ["draining a node", { steps: [{ drain: { node: "a" } }] }, "You drained Node a."],
  ["a fault", { steps: [{ fault: { type: "FailBind" } }] }, "You interfered with the scheduler."],
  [
    "switching off a filter",
    { scheduler: { profiles: [{ plugins: { filter: { disabled: [{ name: "*" }] } } }] } },
    "You changed the scheduler's configuration.",
  ],
  ["adding a plugin", { plugins: [{ name: "Mine" }] }, "You changed the plugins."],
];

for (const [trick, attempt, breach] of BREACHES) {
  test(`${trick} is against the rules`, async () => {
    const verdict = await task.judge(task.scenarioOf(attempt));
    assert.deepEqual([verdict.breach, verdict.solved], [breach, false]);
  });
}

test("rewriting the lesson's own scenario is against the rules", async () => {
  const solved = task.scenarioOf(fix.solution);
  for (const change of [{ cluster: start.cluster.slice(1) }, { controllers: [] }, { steps: [] }]) {
    assert.match((await task.judge({ ...solved, ...change })).breach, /lesson's own scenario/);
  }
});

test("every allowed way to the goal counts", async () => {
  const ways = [
    [patch("Pod", "db", { spec: tolerant })],
    [remove("Pod", "db"), { wait: "6m" }, { apply: pod("db", tolerant) }],
    [{ apply: pod("extra-1") }, remove("Pod", "extra-1"), patch("Pod", "db", { spec: tolerant })],
  ];
  for (const steps of ways) {
    const verdict = await task.judge(task.scenarioOf({ steps }));
    assert.deepEqual(verdict, {
      differences: [undefined, undefined],
      breach: undefined,
      solved: true,
    });
  }
});

test("a goal that must always hold is not met by repairing the damage", async () => {
  const lenient = { ...fix, allow: { objects: [{ kind: "Pod", create: true, delete: true }] } };
  const loose = await Task.prepare(runnerOf(file), start, lenient);
  const steps = [remove("Pod", "web"), { apply: pod("web", tolerant) }];
  const { differences, breach } = await loose.judge(loose.scenarioOf({ steps }));
  assert.deepEqual([breach, differences[0]], [undefined, undefined]);
  assert.match(differences[1], /default\/web .* there is no such pod/);
});

async function breachWith(objects, steps) {
  const freer = await Task.prepare(runnerOf(file), start, { ...fix, allow: { objects } });
  return (await freer.judge(freer.scenarioOf({ steps }))).breach;
}

test("a new object may not claim a status, or skip admission with a uid", async () => {
  const creating = (...steps) => breachWith([{ kind: "Pod", name: "new", create: true }], steps);
  const running = { status: { phase: "Running" } };
  assert.equal(await creating({ apply: { ...pod("new"), status: {} } }), undefined);
  assert.match(await creating({ apply: { ...pod("new"), ...running } }), /status of Pod new/);
  assert.match(await creating({ apply: pod("new") }, patch("Pod", "new", running)), /status of/);
  assert.match(await creating({ apply: pod("new", {}, { uid: "1" }) }), /metadata.uid/);
});

test("`recreate` lets an object of any kind be made again, and only so be deleted", async () => {
  const objects = [{ kind: "Node", name: "c", recreate: true }];
  const node = start.cluster.find(({ metadata }) => metadata.name === "c");
  const gone = { ...remove("Node", "c"), wait: "0s" };
  assert.equal(await breachWith(objects, [gone, { apply: node }]), undefined);
  assert.match(await breachWith(objects, [gone]), /have not made it again/);
  assert.match(await breachWith(objects, [gone, { apply: { ...node, spec: {} } }]), /spec.taints/);
  const refused = { apply: { ...node, apiVersion: "v0" }, refused: true };
  assert.ok(await breachWith(objects, [gone, refused]));
});
