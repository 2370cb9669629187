// Each limit of the core in docs/limits.md, met through the command line with a small heap.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { many, node, pod, REFUSALS, workload, YEAR } from "./past-limits.mjs";
import { schedscope } from "./schedscope.mjs";

function run(cluster, steps = []) {
  return schedscope(["run", "-", "--json", "--no-trace"], {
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

for (const [name, [message, cluster, steps]] of Object.entries(REFUSALS)) {
  test(`[slow] the limit is named for ${name}`, () => {
    const { status, stdout, stderr } = run(Array.isArray(cluster) ? cluster : cluster(), steps);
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

test("[slow] a pod may wait for a year, and the library's trace keeps every attempt", async () => {
  const cluster = [node("a"), pod("p", { cpu: 9 })];
  const { pods, warnings, trace } = await runScenario({ cluster, steps: [YEAR] });
  assert.match(warnings.join("\n"), /limit of 250000 records, so from there it has only/);
  assert.match(pods["default/p"].message, /Insufficient cpu/);
  const attempts = trace.filter(({ type }) => type === "attempt");
  assert.ok(attempts.at(-1).time > 364 * 24 * 3600e3);
  assert.ok(attempts.every(({ attempt }, index) => attempt === index + 1));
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
