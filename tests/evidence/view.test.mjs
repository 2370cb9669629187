// What a view tells figures about gates, evictions, budgets and rollouts.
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

for (const [kind, spec, stuck] of [
  ["Deployment", { replicas: 2 }, ["new", "old", "old"]],
  ["Deployment", { replicas: 2, strategy: { type: "Recreate" } }, ["new", "new"]],
  ["StatefulSet", { replicas: 2 }, ["new", "old"]],
  ["DaemonSet", {}, ["new", "old"]],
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
    assert.deepEqual(await revisions(await changedTo(1, 9), 1), stuck);
    assert.deepEqual(await revisions(await changedTo(1, 2), 1), []);
    assert.deepEqual(await revisions(await changedTo(9, 1), 0), []);
  });
}
