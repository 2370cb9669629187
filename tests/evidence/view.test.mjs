// What a view tells figures about gates, waits, evictions, budgets and rollouts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { container, keys, node, object, play, pod } from "./asking.mjs";

const WEB = { app: "web" };
const selector = { matchLabels: WEB };

test("a pod has its gates", async () => {
  const run = await play({
    cluster: [node("a"), pod("p", { schedulingGates: [{ name: "quota" }] })],
  });
  assert.deepEqual((await run.viewAfterStep(0)).pods[0].gates, ["quota"]);
});

test("a wait at Permit ends with the first timeout of a plugin that has not allowed the pod", async () => {
  const waiting = (name, timeout) => ({ name, permit: { status: "Wait", timeout } });
  const run = await play({
    plugins: [waiting("Brief", "10s"), waiting("Patient", "1m")],
    cluster: [node("a"), pod("p")],
    clusterWait: "1s",
    steps: [{ permit: { name: "p", plugin: "Brief" }, wait: "1s" }],
  });
  const left = async (step) =>
    (await run.viewAfterStep(step)).pods[0].permitUntil - run.attempts[0].time;
  assert.deepEqual([await left(0), await left(1)], [10_000, 60_000]);
});

test("a pod that its kubelet refuses has the reason", async () => {
  const large = pod("p", { nodeName: "a", containers: [container("main", { cpu: 9 })] });
  const run = await play({ cluster: [node("a")], steps: [{ apply: large }] });
  assert.equal((await run.viewAfterStep(1)).pods[0].failedFor, "OutOfcpu");
});

test("from the frame of a NoExecute taint on, a pod knows when it will be evicted", async () => {
  const taint = { key: "old", effect: "NoExecute" };
  const tolerating = (name, tolerationSeconds) =>
    pod(name, { tolerations: [{ ...taint, tolerationSeconds }] });
  const { frames, ask } = await play({
    cluster: [node("a"), tolerating("brief", 60), tolerating("lasting")],
    steps: [{ patch: { kind: "Node", name: "a", merge: { spec: { taints: [taint] } } } }],
  });
  const tainted = frames.findIndex(({ step }) => step === 1);
  const evicted = frames.findIndex(({ records }) =>
    records.some(({ actor }) => actor === "node-lifecycle"),
  );
  const evictions = async (frame) =>
    (await ask("view", frame)).pods.map(
      ({ evictAt, evictedFor }) => evictAt && [evictAt, evictedFor],
    );
  assert.deepEqual(await evictions(tainted - 1), [undefined, undefined]);
  assert.deepEqual(await evictions(tainted), [[frames[evicted].time, "old:NoExecute"], undefined]);
  assert.deepEqual(await evictions(evicted), [undefined, undefined]);
});

test("a budget has its figures, and a pod names the one that holds up its drain", async () => {
  const budget = (name, spec) => object("policy/v1", "PodDisruptionBudget", name, { spec });
  const run = await play({
    cluster: [
      node("a"),
      ...["one", "two"].map((name) => pod(name, {}, WEB)),
      pod("other"),
      budget("web", { selector, minAvailable: 1 }),
      budget("idle", { maxUnavailable: "25%" }),
    ],
    steps: [{ drain: { node: "a" } }],
  });
  const [idle, web] = (await run.viewAfterStep(0)).budgets;
  assert.deepEqual([idle.rule, idle.pods], ["maxUnavailable 25%", []]);
  assert.deepEqual(web, {
    name: "web",
    namespace: "default",
    rule: "minAvailable 1",
    healthy: 2,
    needed: 1,
    allowed: 1,
    pods: keys("one", "two"),
  });
  const { pods, budgets } = await run.viewAfterStep(1);
  assert.deepEqual(
    pods.map(({ name, evictionRefused }) => [name, evictionRefused]),
    [["two", "web"]],
  );
  assert.equal(budgets[1].allowed, 0);
});

for (const [kind, spec, stuck, limits] of [
  ["Deployment", { replicas: 2 }, ["new", "old", "old"], ["maxSurge 25%", "maxUnavailable 25%"]],
  ["Deployment", { replicas: 2, strategy: { type: "Recreate" } }, ["new", "new"], ["Recreate"]],
  [
    "StatefulSet",
    { replicas: 2, updateStrategy: { rollingUpdate: { partition: 1 } } },
    ["new", "old"],
    ["partition 1"],
  ],
  ["StatefulSet", { replicas: 2 }, ["new", "old"], []],
  ["DaemonSet", {}, ["new", "old"], ["maxSurge 0", "maxUnavailable 1"]],
]) {
  test(`${kind} ${JSON.stringify(spec)}: pods have a revision only during a rollout`, async () => {
    const asking = (cpu) =>
      object("apps/v1", kind, "web", {
        spec: {
          ...spec,
          selector,
          template: {
            metadata: { labels: WEB },
            spec: { containers: [container("main", { cpu })] },
          },
        },
      });
    const revisions = async (run, step) =>
      (await run.viewAfterStep(step)).pods.flatMap(({ revision }) => revision ?? []).sort();
    const changedTo = (from, to) =>
      play({ cluster: [node("a"), node("b"), asking(from)], steps: [{ apply: asking(to) }] });
    const tooLarge = await changedTo(1, 9);
    assert.deepEqual(await revisions(tooLarge, 1), stuck);
    assert.deepEqual((await tooLarge.viewAfterStep(1)).rollouts, [
      { workload: `${kind}/web`, namespace: "default", limits },
    ]);
    assert.deepEqual(await revisions(await changedTo(1, 2), 1), spec.updateStrategy ? stuck : []);
    assert.deepEqual(await revisions(await changedTo(9, 1), 0), []);
  });
}
