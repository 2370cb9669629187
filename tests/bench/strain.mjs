// The cases that break schedulers. Each is run again with one size halved, to show how it grows:
// the real algorithm is linear in each, so no halving should save much more than half.
import assert from "node:assert/strict";
import { placed, timeSteps, whole } from "./timing.mjs";
import { fleet, node, pod, times } from "./workloads.mjs";

const total = (report, metric) =>
  report.metrics[metric].reduce((sum, series) => sum + (series.count ?? series.value), 0);

/** Pods that fit nowhere, and node events that their hints must judge. One in 100 wakes them all. */
async function storm({ nodes, pods, events }) {
  const cluster = fleet(nodes).map((each) => ({ ...each, spec: {} }));
  const reasons = [
    (name) => pod(name, {}, { requests: { cpu: "100" } }),
    (name) => pod(name, {}, {}, { nodeSelector: { disk: "none" } }),
    (name) =>
      pod(name, {}, { limits: { "example.com/fpga": "1" } }, { nodeSelector: { pool: "pool-1" } }),
  ];
  const patch = (i, merge) => ({ patch: { kind: "Node", name: `node-${i % nodes}`, merge } });
  const kinds = [
    (i) => patch(i, { metadata: { labels: { round: `${i}` } } }),
    (i) => patch(i, { status: { allocatable: { memory: `${300 + i}Gi` } } }),
    (i) => ({ apply: node(`new-${i}`, {}, { cpu: "8", memory: "32Gi" }) }),
  ];
  // These plugins subscribe to taint changes with no hint, as in Kubernetes.
  const falseHope = (i) =>
    patch(i, { spec: { taints: [{ key: "drill", effect: "PreferNoSchedule" }] } });
  const { seconds, report } = await timeSteps(
    cluster,
    [
      { apply: times(pods, (i) => reasons[i % reasons.length](`pod-${i}`)) },
      ...times(events, (i) => (i % 100 === 99 ? falseHope(i) : kinds[i % kinds.length](i))),
    ],
    { runs: 1 },
  );
  assert.equal(placed(report), 0);
  const hints = total(report, "scheduler_queueing_hint_execution_duration_seconds");
  const attempts = total(report, "scheduler_schedule_attempts_total");
  return { seconds, work: `${whole(hints)} hints, ${whole(attempts)} attempts` };
}

/** Every node is full, and each newcomer needs the room of two lesser pods. */
async function preemption({ nodes, podsPerNode, preemptors }) {
  const urgent = {
    apiVersion: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    metadata: { name: "urgent" },
    value: 1000,
  };
  const filler = (i) =>
    pod(
      `filler-${i}`,
      {},
      { requests: { cpu: "1" } },
      { nodeName: `node-${i % nodes}`, terminationGracePeriodSeconds: 0 },
    );
  const newcomer = (i) =>
    pod(`urgent-${i}`, {}, { requests: { cpu: "2" } }, { priorityClassName: "urgent" });
  const cluster = [
    urgent,
    ...times(nodes, (i) => node(`node-${i}`, {}, { cpu: `${podsPerNode}`, memory: "64Gi" })),
    ...times(nodes * podsPerNode, filler),
  ];
  const { seconds, report } = await timeSteps(cluster, [{ apply: times(preemptors, newcomer) }], {
    runs: 1,
  });
  assert.ok(times(preemptors, (i) => report.pods[`default/urgent-${i}`]).every(({ node }) => node));
  return { seconds, work: `${whole(total(report, "scheduler_preemption_victims"))} preemptions` };
}

for (const [run, sizes] of [
  [storm, { nodes: 1000, pods: 10_000, events: 1000 }],
  [preemption, { nodes: 5000, podsPerNode: 16, preemptors: 1000 }],
]) {
  const { seconds, work } = await run(sizes);
  const described = Object.entries(sizes).map(([name, size]) => `${name} ${whole(size)}`);
  console.log(`${run.name} (${described.join(", ")}): ${seconds.toFixed(1)} s; ${work}`);
  for (const [name, size] of Object.entries(sizes)) {
    const half = await run({ ...sizes, [name]: size / 2 });
    console.log(`  half the ${name}: ${(half.seconds / seconds).toFixed(2)} of the time`);
  }
}
