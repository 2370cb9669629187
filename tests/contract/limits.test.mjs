// Each limit of the core in docs/limits.md, met through the command line with a small heap.
import assert from "node:assert/strict";
import { test } from "node:test";
import { schedscope } from "./schedscope.mjs";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const containers = (...requests) =>
  requests.map((each, index) => ({ name: `c${index}`, image: "a", resources: { requests: each } }));
const node = (name, allocatable = { cpu: 4, memory: "8Gi", pods: 110 }) => ({
  ...{ apiVersion: "v1", kind: "Node", metadata: { name } },
  status: { allocatable },
});
const pod = (name, ...requests) => ({
  ...{ apiVersion: "v1", kind: "Pod", metadata: { name } },
  spec: { containers: containers(...requests) },
});
const workload = (kind, name, spec, podSpec) => ({
  ...{ apiVersion: kind === "Job" ? "batch/v1" : "apps/v1", kind, metadata: { name } },
  spec: {
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: containers({}), ...podSpec },
    },
    ...spec,
  },
});
const deployment = (name, replicas) => workload("Deployment", name, { replicas });
const job = (name, spec) =>
  workload("Job", name, { manualSelector: true, ...spec }, { restartPolicy: "Never" });
const YEAR = { wait: "8760h" };

function run(cluster, steps = [], flags = ["--no-trace"]) {
  return schedscope(["run", "-", "--json", ...flags], {
    input: JSON.stringify({ apiVersion: "schedscope/v1", kind: "Scenario", cluster, steps }),
    maxBuffer: 1e9,
    env: { ...process.env, NODE_OPTIONS: "--max-old-space-size=512" },
  });
}

function reportOf(...scenario) {
  const { status, stdout, stderr } = run(...scenario);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
const REFUSALS = {
  "20,001 nodes": [/limit of 20000 objects of kind Node/, many(20_001, (i) => node(`n${i}`))],
  "500,001 pods": [/limit of 500000 objects of kind Pod/, many(500_001, (i) => pod(`p${i}`, {}))],
  "two billion replicas": [/limit of 500000/, [deployment("a", 2e9)]],
  "a Job's parallelism": [/limit of 500000/, [job("a", { parallelism: 2e9 })]],
  "workloads that add up": [
    /limit of 500000 pods.*StatefulSet default\/c, with 300000/s,
    [
      deployment("a", 100_000),
      job("b", { parallelism: 100_000 }),
      workload("StatefulSet", "c", { replicas: 300_000 }),
      pod("last", {}),
    ],
  ],
  "DaemonSets on many nodes": [
    /limit of 500000 pods/,
    [...many(1000, (i) => node(`n${i}`)), ...many(501, (i) => workload("DaemonSet", `d${i}`))],
  ],
  "a later scaling": [
    /steps\[0\].*limit of 500000 pods|limit of 500000 pods.*steps\[0\]/s,
    [deployment("a", 2), deployment("b", 2)],
    [{ patch: { kind: "Deployment", name: "a", merge: { spec: { replicas: 499_999 } } } }],
  ],
  "deep nesting": [/more than 100 deep, which is the limit/, [{ ...node("a"), spec: nested(101) }]],
  "a wait of two years": [/limit of one year/, [], [{ wait: "17520h" }]],
  "thousands of years": [/limit of ten years/, [], many(3000, () => YEAR)],
  "pods that wait for a year": [
    /limit of 2000000 extra ticks/,
    [node("a"), ...many(100, (i) => pod(`p${i}`, { cpu: 9 }))],
    [YEAR],
  ],
  "a binding that fails for a year": [
    /limit of 2000000 extra ticks/,
    [node("a")],
    [{ fault: { type: "FailBind", times: 2e9 } }, { apply: pod("p", {}), ...YEAR }],
  ],
};

for (const [name, [message, ...scenario]] of Object.entries(REFUSALS)) {
  test(`[slow] the limit is named for ${name}`, () => {
    const { status, stdout, stderr } = run(...scenario);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /^\s+at /m);
    assert.deepEqual([status, stdout], [2, ""]);
  });
}

test("DaemonSets count only for the nodes that suit them", () => {
  const picky = (i) => workload("DaemonSet", `d${i}`, {}, { nodeSelector: { gpu: "yes" } });
  const cluster = [...many(1000, (i) => node(`n${i}`)), ...many(501, picky)];
  assert.deepEqual(reportOf(cluster).pods, {});
});

test("[slow] a pod may wait for a year, and the trace ends at its limit", () => {
  const { pods, warnings } = reportOf([node("a"), pod("p", { cpu: 9 })], [YEAR], []);
  assert.match(warnings.join("\n"), /limit of 250000 records/);
  assert.match(pods["default/p"].message, /Insufficient cpu/);
});

test("sums of huge quantities do not wrap round", () => {
  const vast = { cpu: "9e15", memory: "7Ei", pods: 110 };
  const { pods, warnings } = reportOf([
    node("a", vast),
    node("b", vast),
    pod("containers", ...many(4, () => ({ memory: "4Ei" }))),
    pod("cores", ...many(4, () => ({ cpu: "5e15" }))),
    ...many(3, (i) => pod(`half-${i}`, { memory: "4Ei", cpu: "5e15" })),
  ]);
  const placed = Object.entries(pods).filter(([, { node }]) => node);
  assert.deepEqual(
    placed.map(([key]) => key),
    ["default/half-0", "default/half-1"],
  );
  assert.notEqual(placed[0][1].node, placed[1][1].node);
  assert.match(warnings.join("\n"), /add up to more than 64 bits hold/);
});
