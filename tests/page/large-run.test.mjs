import assert from "node:assert/strict";
import { test } from "node:test";
import { largeExample, parametersIn } from "../../web/src/model/large/example.ts";
import { Grid } from "../../web/src/tools/large/grid.ts";
import { LargeRun } from "../../web/src/model/large/large-run.ts";
import { pack } from "../../web/src/model/large/packed.ts";
import { sizeOf } from "../../web/src/model/large/size.ts";
import { LoneEngine } from "../support/lone-engine.mjs";
import { example } from "../support/store.mjs";

const SMALL = largeExample({ nodes: 200, podsPerNode: 3, zones: 3 });

async function finished(scenario, engine = new LoneEngine()) {
  const run = await LargeRun.start(engine, pack(scenario));
  await run.settled();
  return run;
}

async function inspect(run, key) {
  run.select({ kind: "Pod", key });
  await run.settled();
  return run.inspected;
}

const plain = (value) =>
  JSON.parse(JSON.stringify(value, (_, part) => (ArrayBuffer.isView(part) ? [...part] : part)));

test("a finished run has its summary", async () => {
  const { summary } = await finished(example("survival"));
  assert.equal(summary.workloads["default/Deployment/cart"].fewestReady, 0);
});

test("the example has the size asked for, and each pod that waits has its own reason", async () => {
  assert.deepEqual(sizeOf(largeExample(parametersIn(new URLSearchParams("nodes=1e9&zones=x")))), {
    nodes: 5000,
    pods: 150_000,
  });
  const { overview, warnings } = await finished(
    largeExample({ nodes: 300, podsPerNode: 30, zones: 5 }),
  );
  assert.deepEqual(warnings, []);
  assert.deepEqual([overview.names.length, overview.pods], [300, 9000]);
  const { Unschedulable, Gated, Active, Backoff } = overview.queues;
  const rejectors = Object.fromEntries(
    Unschedulable.groups.map((group) => [group.workload, group.rejectedBy]),
  );
  const causes = {
    "Deployment/trainer": "NodeResourcesFit",
    "Deployment/ledger": "NodeResourcesFit",
    "Deployment/gateway": "InterPodAffinity",
    "Deployment/reports": "NodeAffinity",
  };
  assert.deepEqual(Object.keys(rejectors).sort(), Object.keys(causes).sort());
  for (const [workload, cause] of Object.entries(causes))
    assert.ok(rejectors[workload].includes(cause));
  assert.deepEqual([Gated.pods, Active.pods, Backoff.pods], [4, 0, 0]);
  const placed = overview.podCounts.reduce((sum, pods) => sum + pods);
  assert.equal(placed + Unschedulable.pods + Gated.pods, 9000);
});

for (const [name, scenario] of Object.entries({
  generated: SMALL,
  preemption: example("preemption"),
  gang: example("permit"),
})) {
  test(`a replayed attempt is the one that a traced run records: ${name}`, async () => {
    const { trace, pods } = await new LoneEngine().request("report", { scenario, trace: true });
    const attempts = new Map(
      trace.filter(({ type }) => type === "attempt").map((one) => [one.pod, one]),
    );
    const run = await finished(scenario);
    const keys = Object.keys(pods).filter(
      (key, index, { length }) => length < 50 || index % 20 === 0 || !pods[key].node,
    );
    assert.ok(keys.some((key) => attempts.has(key)));
    // The report adds how the binding ended, which is a later move.
    const decided = (attempt) =>
      attempt?.chosen ? { ...attempt, node: 0, message: 0, rejectedBy: 0 } : attempt;
    for (const key of keys) {
      const { attempt, pod } = await inspect(run, key);
      assert.deepEqual(decided(attempt), decided(attempts.get(key)), key);
      assert.equal(pod.node, pods[key].node);
    }
  });
}

test("any stop is found again by replay, however few the checkpoints", async () => {
  const engine = new LoneEngine();
  const { overviews, checkpoints, move } = await finished(SMALL, engine);
  for (const checkpointBytes of [0, checkpoints.bytes / 3].map(Math.round)) {
    await engine.request("largeLoad", { packed: pack(SMALL).json, checkpointBytes });
    const kept = (await engine.request("largeAdvance", { moves: move + 1 })).checkpoints;
    assert.ok(checkpointBytes ? kept.bytes <= checkpointBytes && kept.count > 2 : kept.count === 2);
    for (const index of [40, 0, 21, 22, -1, 5]) {
      const stop = overviews.all.at(index);
      assert.deepEqual(await engine.request("largeOverview", { move: stop.move }), plain(stop));
    }
  }
});

test("a pod is shown as it was at the chosen move, and search lists waiting pods first", async () => {
  const run = await finished(SMALL);
  run.search("trainer");
  await run.settled();
  const states = run.found.pods.map(({ state }) => state);
  assert.deepEqual(states, [...Array(6).fill("Unschedulable"), "Bound", "Bound"]);
  const { attemptMove } = await inspect(run, run.found.pods.at(-1).key);
  run.seek(attemptMove - 1);
  await run.settled();
  assert.equal(run.overview.move, attemptMove - 1);
  assert.deepEqual([run.inspected.pod.state, run.inspected.attempt], ["Active", undefined]);
  run.seek(1);
  await run.settled();
  assert.deepEqual([run.inspected.pod, run.found.total], [undefined, 0]);
});

test("a run that is stopped and continued ends as one that is not", async () => {
  const run = await LargeRun.start(new LoneEngine(), pack(SMALL));
  run.onChange = () => {
    if (run.status === "running" && run.overviews.all.length === 10) run.stop();
  };
  await run.settled();
  assert.deepEqual([run.status, run.overviews.all.length], ["stopped", 10]);
  run.onChange = () => {};
  run.resume();
  await run.settled();
  assert.deepEqual(run.overview, (await finished(SMALL)).overview);
});

test("a refused cluster rejects, and a refused step ends the run with its past intact", async () => {
  const bad = { apiVersion: "v1", kind: "Pod", metadata: { name: "bad" } };
  await assert.rejects(finished({ ...SMALL, cluster: [bad] }), { name: "RefusalError" });
  const run = await finished({ ...SMALL, steps: [...SMALL.steps.slice(0, 2), { apply: bad }] });
  assert.match(run.refusal, /^steps\[2\]\.apply.*Pod default\/bad/);
  run.search("api-1");
  await run.settled();
  assert.ok(run.found.total > 0);
});

test("an engine that stops is replaced once, and the run goes on from its last good move", async () => {
  const engine = new LoneEngine();
  const run = await finished(SMALL, engine);
  const key = run.overview.queues.Unschedulable.groups[0].first;
  engine.failOnce("largeRecords");
  assert.match((await inspect(run, key)).attempt.message, /^0\/200 nodes/);
  assert.equal(JSON.parse(await run.crash.scenario.text()).title, SMALL.title);
  engine.fails = (op) => op === "largeRecords";
  await inspect(run, key);
  assert.deepEqual([run.status, engine.failures], ["failed", 2]);
});

test("a size counts replicas, patches and DaemonSets, but not a dump's pods twice", () => {
  const object = (kind, name, spec, metadata) => ({ kind, metadata: { name, ...metadata }, spec });
  const owned = { ownerReferences: [{}] };
  const cluster = [
    { kind: "List", items: [object("Node", "a"), object("Node", "b")] },
    object("Deployment", "web", { replicas: 2 }),
    object("ReplicaSet", "web-1", { replicas: 2 }, owned),
    object("Pod", "web-1-a", {}, owned),
    object("DaemonSet", "agent"),
  ];
  assert.deepEqual(sizeOf({ cluster }), { nodes: 2, pods: 4 });
  assert.deepEqual(sizeOf({ cluster, controllers: [] }), { nodes: 2, pods: 1 });
  const patch = { kind: "Deployment", name: "web", merge: { spec: { replicas: 9 } } };
  assert.equal(sizeOf({ cluster, steps: [{ patch }] }).pods, 11);
  assert.deepEqual(sizeOf({ cluster: 7, steps: [null, { apply: "x", patch: [3] }] }), {
    nodes: 0,
    pods: 0,
  });
});

test("the arrow keys cross from zone to zone, and stop at the map's edges", () => {
  const zones = [
    { name: "a", nodes: 7 },
    { name: "b", nodes: 2 },
  ];
  const grid = new Grid({ zones, names: Array(9) }, 4 * 22);
  const walk = (node, ...keys) => keys.map((key) => (node = grid.after(`Arrow${key}`, node)));
  assert.deepEqual(
    walk(3, "Up", "Down", "Down", "Down", "Right", "Up", "Left"),
    [3, 6, 8, 8, 8, 5, 4],
  );
  assert.equal(grid.nodeAt(grid.bands[0], 3.5 * 22, 1.5 * 22), undefined);
});
