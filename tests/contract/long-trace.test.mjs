// A long trace comes from the engine in parts. It must be the one that a single reply gives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { newEngine } from "../support/engines.mjs";
import { many, node, pod } from "./past-limits.mjs";
import { schedscope } from "./schedscope.mjs";

/** Each attempt of the large pod asks every node, and the first pod is bound many parts later. */
const LONG = {
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  plugins: [{ name: "Gate", permit: { status: "Wait", timeout: "10m" } }],
  cluster: [...many(200, (i) => node(`n${i}`)), pod("large", { cpu: 9 })],
  steps: [
    { wait: "14h" },
    { apply: [pod("held", {}), ...many(20, (i) => pod(`late-${i}`, {}))], wait: "1m" },
    { permit: { name: "held", plugin: "Gate" }, wait: "11m" },
  ],
};
const run = (scenario, ...flags) =>
  schedscope(["run", "-", ...flags], { input: JSON.stringify(scenario) });

test("[slow] the library and --json give the report that one reply holds", async () => {
  const engine = newEngine();
  const { report } = await engine.request("tracedReport", { scenario: LONG, events: false });
  assert.equal(report.trace, undefined, "the trace is long");
  const whole = await engine.request("report", { scenario: LONG, trace: true });
  const attemptOf = (name) =>
    whole.trace.find(({ type, pod }) => type === "attempt" && pod === `default/${name}`);
  assert.ok(attemptOf("held").node);
  assert.equal(attemptOf("late-0").failedAt, "Permit");

  assert.deepEqual(await runScenario(LONG), whole);
  assert.deepEqual(JSON.parse(run(LONG, "--json").stdout), whole);
});

test("[slow] nothing is printed of a long run whose last step is refused", () => {
  const steps = [LONG.steps[0], { delete: { kind: "Pod", name: "nobody" } }];
  const { status, stdout, stderr } = run({ ...LONG, steps }, "--verbose");
  assert.match(stderr, /steps\[1\]\.delete/);
  assert.deepEqual([status, stdout], [2, ""]);
});
