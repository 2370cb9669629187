import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import {
  deployment,
  job,
  node,
  nodes,
  pod,
  priority,
  ready,
  remove,
  replicaSet,
  roll,
  rolling,
  set,
  statefulSet,
} from "../controllers/builders.mjs";
import { newEngine } from "../support/engines.mjs";
import { schedscope } from "./schedscope.mjs";

const scenario = (cluster, steps = [], more = {}) => ({
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  cluster,
  steps,
  ...more,
});
const summaryOf = async (...parts) =>
  (await runScenario(scenario(...parts), { trace: false })).summary;
const on = (name) => ({ nodeSelector: { "kubernetes.io/hostname": name } });
const fewest = ({ workloads }) =>
  Object.fromEntries(Object.entries(workloads).map(([key, each]) => [key, each.fewestReady]));

const outage = (expect) =>
  scenario(
    [
      ...nodes(4, 4),
      deployment("web", { replicas: 2 }, on("b")),
      statefulSet("db", { replicas: 1 }, on("a")),
      deployment("off", { replicas: 0 }),
      job("once", {}, { time: "1s" }),
    ],
    [ready("a", "Unknown", { wait: "90s" }), ready("a", "True"), { wait: "10s", expect }],
  );

test("the fewest ready pods are those of the worst moment after step 0", async () => {
  const summary = await summaryOf(
    [
      ...nodes(32),
      deployment("careful", { replicas: 4, strategy: rolling(1, 0) }),
      deployment("bold", { replicas: 4, strategy: rolling(0, 3) }),
      replicaSet("plain", { replicas: 2 }),
    ],
    [
      roll("Deployment", "careful", { v: 2 }),
      roll("Deployment", "bold", { v: 2 }),
      set("ReplicaSet", "plain", { replicas: 5 }),
      { apply: statefulSet("late", { replicas: 1 }) },
    ],
  );
  assert.deepEqual(fewest(summary), {
    "default/Deployment/bold": 1,
    "default/Deployment/careful": 4,
    "default/ReplicaSet/plain": 2,
    "default/StatefulSet/late": 0,
  });
  assert.equal(summary.workloads["default/Deployment/bold"].fewestReadyInStep, 4);
  assert.equal(summary.evictions.total, 0);
});

test("with no steps, or no kubelet, a workload has its ready pods too", async () => {
  const cluster = [...nodes(2), deployment("web", { replicas: 3 })];
  for (const more of [{}, { controllers: ["workloads"] }])
    assert.deepEqual(fewest(await summaryOf(cluster, [], more)), { "default/Deployment/web": 2 });
});

test("an adopted ReplicaSet's pods count for its Deployment", async () => {
  const orphan = replicaSet("web", { replicas: 2 });
  orphan.metadata.labels = { app: "web" };
  const { workloads } = await summaryOf(
    [...nodes(4), orphan],
    [{ apply: deployment("web", { replicas: 2 }) }],
  );
  assert.deepEqual(Object.keys(workloads), ["default/Deployment/web"]);
  assert.equal(workloads["default/Deployment/web"].ready, 2);
});

test("evictions are counted once each, by cause", async () => {
  const { evictions } = await summaryOf(
    [
      priority("high", 10),
      ...nodes(1, 2, 3, 4),
      ...[..."abbcccdddd"].map((name, index) => pod(`p${index}`, on(name))),
    ],
    [
      { apply: pod("vip", { priorityClassName: "high", ...on("a") }) },
      { drain: { node: "b" } },
      set("Node", "c", { taints: [{ key: "k", effect: "NoExecute" }] }),
      remove("Node", "d"),
      remove("Pod", "vip"),
    ],
  );
  assert.deepEqual(Object.fromEntries(Object.entries(evictions).filter(([, count]) => count > 0)), {
    preemption: 1,
    eviction: 2,
    taint: 3,
    nodeGone: 4,
    total: 10,
  });
});

test("waits, node time and utilisation are added up over the run", async () => {
  const summary = await summaryOf(
    [
      node("a", 2),
      pod("first", { cpu: "2" }),
      pod("second", { cpu: "1" }),
      pod("huge", { cpu: "9" }),
    ],
    [{ wait: "1m" }, { apply: node("b", 4), wait: "3m" }],
    { clusterWait: "0s" },
  );
  const { pending, series } = summary;
  assert.deepEqual(
    [summary.duration, summary.nodes, summary.nodeTime, summary.steps],
    [240_000, 2, 420_000, [0, 0, 60_000]],
  );
  assert.deepEqual(
    [pending.pods, pending.most, pending.longestPod, pending.longestTime],
    [1, 3, "default/huge", 240_000],
  );
  assert.equal(Math.round(pending.totalTime / 1000), 300);
  // 2 of 2 cpu for a minute, then 3 of 6 for three.
  assert.deepEqual([summary.utilisation.cpu, summary.meanUtilisation.cpu], [50, 55]);
  assert.deepEqual([series[0].time, series.at(-1).requested.cpu], [0, 3000]);
});

test("a long run's series is bounded, and keeps its spikes", async () => {
  const blink = (count) => [
    { apply: Array.from({ length: count }, (_, n) => pod(`p${n}`)), wait: "1s" },
    ...Array.from({ length: count }, (_, n) => ({ ...remove("Pod", `p${n}`), wait: "0s" })),
    { wait: "1m" },
  ];
  const steps = Array.from({ length: 220 }, (_, n) => blink(n === 7 ? 5 : 1)).flat();
  const { series } = await summaryOf([], steps, { controllers: [] });
  assert.ok(series.length > 90 && series.length <= 200, `${series.length} points`);
  assert.equal(Math.max(...series.map(({ mostPending }) => mostPending)), 5);
  assert.ok(series.every(({ time }, at) => at === 0 || time > series[at - 1].time));
});

test("a report, a played run and a large run have the same summary", async () => {
  const { summary } = await runScenario(outage());
  assert.deepEqual((await runScenario(outage(), { trace: false })).summary, summary);
  const engine = newEngine();
  await engine.request("load", { run: "r", scenario: outage() });
  assert.deepEqual((await engine.request("advance", { run: "r", frames: 999 })).summary, summary);
  assert.equal((await engine.request("summary", { run: "r", frame: 0 })).duration, 0);
  await engine.request("largeLoad", { scenario: outage(), checkpointBytes: 1e6 });
  assert.deepEqual((await engine.request("largeAdvance", { moves: 9999 })).summary, summary);
});

test("an expectation of the summary names each figure that differs", async () => {
  const claims = [
    { nodes: 2, pending: { pods: 0, longestTime: { max: "1s" } }, evictions: { total: 0 } },
    { workloads: { "*": { fewestReadyInStep: { min: 1 } } } },
    { workloads: { "*": { fewestReady: { min: 1 } } }, utilisation: { cpu: { min: 50 } } },
    { workloads: { "StatefulSet/*": { timeWithoutReady: { max: "1m" } } } },
    { workloads: { "Deployment/wep": { ready: 2 } } },
  ];
  const { expectations } = await runScenario(outage(claims.map((summary) => ({ summary }))));
  assert.deepEqual(
    expectations.map(({ message }) => message),
    [
      undefined,
      undefined,
      "expected utilisation.cpu to be at least 50, but it is 38; " +
        "expected fewestReady to be at least 1, but default/StatefulSet/db has 0",
      "expected timeWithoutReady to be at most 1m0s, but default/StatefulSet/db has 1m30s",
      'expected a workload default/Deployment/wep, but there is none. Did you mean "default/Deployment/web"?',
    ],
  );
});

for (const [expect, complaint] of [
  [{ summary: {} }, /expects nothing/],
  [{ summary: { node: 2 } }, /summary\.node.*Did you mean "nodes"/],
  [{ summary: { pending: 0 } }, /summary\.pending/],
  [{ summary: { duration: 5 } }, /summary\.duration.*not a duration/],
  [{ summary: { nodes: { min: 3, max: 2 } } }, /min is above max/],
  [{ summary: { workloads: { web: { ready: 1 } } } }, /namespace\/Kind\/name/],
  [{ summary: { nodes: 2 }, pod: "web" }, /an item of its own/],
]) {
  test(`${JSON.stringify(expect)} is refused`, () =>
    assert.rejects(runScenario(outage(expect)), complaint));
}

test("run prints the summary, and exits 1 if a workload went down that should not", () => {
  const input = JSON.stringify(
    outage({ summary: { workloads: { "*": { fewestReady: { min: 1 } } } } }),
  );
  const { status, stdout, stderr } = schedscope(["run", "-", "--no-trace"], { input });
  assert.equal(status, 1);
  assert.match(stdout, /\n +Nodes +2 at the end, 2 at most/);
  assert.match(stdout, / default\/StatefulSet\/db: none for 1m30s \(1 at the end\)/);
  assert.match(stderr, /default\/StatefulSet\/db has 0/);
});
