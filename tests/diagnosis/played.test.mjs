// Drain and capacity answers against the same steps played as a scenario. SEEDS=2000 runs more.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { ask } from "./ask.mjs";
import { runningCluster, workloadOf } from "./running-clusters.mjs";

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 120) }, (_, index) => index + 1);

const play = (cluster, steps = []) => runScenario({ kubernetes: "1.36", cluster, steps });
const sorted = (items) => [...items].sort();

/** The pods that a run made after step 0 and that still count, and those that it deleted or began to. */
function changesIn({ trace, pods }) {
  const [made, evicted, terminating] = [new Set(), new Set(), new Set()];
  for (const { type, step, verb, object } of trace) {
    if (type !== "object" || object.kind !== "Pod" || verb === "updated") continue;
    const key = `${object.namespace}/${object.name}`;
    terminating[verb === "terminating" ? "add" : "delete"](key);
    if (step > 0 && verb === "created") made.add(key);
    else if (step > 0 && !made.delete(key)) evicted.add(key);
  }
  return { made: [...made].filter((key) => pods[key].phase !== "Failed"), evicted, terminating };
}

async function checkDrain(seed, seen) {
  const { random, cluster } = await runningCluster(seed);
  const names = cluster.filter(({ kind }) => kind === "Node").map(({ metadata }) => metadata.name);
  const nodes = random.some(names, 1, 2);
  const steps = nodes.map((node) => ({ drain: { node }, wait: "0s" }));
  delete steps.at(-1).wait;
  const answer = await ask(cluster, "drain", { nodes });
  const [before, after] = [await play(cluster), await play(cluster, steps)];
  const { made, evicted, terminating } = changesIn(after);
  for (const { metadata } of cluster)
    if (metadata.deletionTimestamp && metadata.finalizers)
      terminating.add(`default/${metadata.name}`);

  const running = Object.keys(before.pods).filter(
    (key) => before.pods[key].node && before.pods[key].phase !== "Failed",
  );
  const there = running.filter((key) => nodes.includes(before.pods[key].node));
  const keys = (entries) => entries.map(({ pod }) => pod);
  const placed = [...answer.moved, ...answer.returned];
  assert.deepEqual([answer.steps, answer.unjudged], [steps, []]);
  assert.deepEqual(
    sorted([...keys(placed), ...keys(answer.stranded), ...answer.lost]),
    there.filter((key) => evicted.has(key)),
  );
  assert.deepEqual(
    sorted([...keys(answer.blocked), ...answer.staying]),
    there.filter((key) => !evicted.has(key) && !terminating.has(key)),
  );
  assert.deepEqual(
    answer.victims,
    running.filter((key) => evicted.has(key) && !there.includes(key)),
  );
  assert.equal(
    answer.blocked.length + answer.stuck.length > 0,
    after.warnings.some((warning) => warning.includes("blocks the drain")),
  );
  for (const { node } of answer.moved) assert.ok(!nodes.includes(node));
  for (const { node } of answer.returned) assert.ok(nodes.includes(node));

  const unclaimed = [...made];
  const claim = (pod, matches) => {
    const index = unclaimed.findIndex(
      (key) => workloadOf(key) === workloadOf(pod) && matches(after.pods[key]),
    );
    return index >= 0 && unclaimed.splice(index, 1);
  };
  for (const { pod, node } of placed)
    assert.ok(
      claim(pod, (other) => other.node === node),
      `no replacement of ${pod} is on ${node}`,
    );
  for (const { pod, message } of answer.stranded) {
    const waits = claim(pod, (other) => !other.node && other.message === message);
    assert.equal(!waits, message.endsWith("has not made it again."), `${pod}: ${message}`);
  }
  // What is left stands for a victim, or for a pod that a StatefulSet had yet to make.
  const excused = (key) =>
    /-\d$/.test(key) || answer.victims.map(workloadOf).includes(workloadOf(key));
  assert.deepEqual(
    unclaimed.filter((key) => !excused(key)),
    [],
  );
  for (const [outcome, pods] of Object.entries(answer)) if (pods.length > 0) seen.add(outcome);
}

/** Scales the pod's owner up by one more than is said to fit. */
async function checkCapacity(seed, seen) {
  const { random, cluster } = await runningCluster(seed);
  const before = await play(cluster);
  const podsOf = ({ pods }, { metadata }) =>
    Object.keys(pods).filter((key) => workloadOf(key) === metadata.name);
  const countRunning = (report, owner) =>
    podsOf(report, owner).filter((key) => report.pods[key].phase === "Running").length;
  // Scaling up would preempt, which a count never does; or would first have to catch up.
  const owners = cluster.filter(
    (owner) =>
      owner.spec?.replicas === countRunning(before, owner) &&
      owner.spec.replicas === podsOf(before, owner).length &&
      !owner.spec.template.spec.priorityClassName &&
      !cluster.some(
        ({ metadata }) => metadata.finalizers && metadata.labels?.app === owner.metadata.name,
      ),
  );
  if (owners.length === 0) return;
  const owner = random.pick(owners);
  const { kind, metadata, spec } = owner;
  const answer = await ask(cluster, "capacity", { pod: podsOf(before, owner)[0] });
  const steps = Array.from({ length: answer.copies + 1 }, (_, index) => ({
    patch: { kind, name: metadata.name, merge: { spec: { replicas: spec.replicas + index + 1 } } },
  }));
  const after = await play(cluster, steps);
  assert.equal(countRunning(after, owner) - spec.replicas, answer.copies);
  const waiting = podsOf(after, owner).find((key) => !after.pods[key].node);
  if (waiting) assert.ok(after.pods[waiting].message.startsWith(answer.message), answer.message);
  else assert.match(answer.message, /kubelet refuses it/);
  seen.add(waiting ? (spec.volumeClaimTemplates?.[0].spec.storageClassName ?? kind) : "pinned");
}

for (const [what, check, expected] of [
  ["drain", checkDrain, "moved returned stranded blocked stuck lost victims staying"],
  ["count of copies", checkCapacity, "Deployment ReplicaSet zonal local pinned"],
]) {
  test(`[slow] on generated manifests and dumps, a ${what} ends as its scenario does`, async () => {
    const seen = new Set();
    for (const seed of SEEDS) {
      await check(seed, seen).catch((cause) => {
        throw new Error(`seed ${seed}`, { cause });
      });
    }
    assert.deepEqual(
      expected.split(" ").filter((kind) => !seen.has(kind)),
      [],
    );
  });
}
