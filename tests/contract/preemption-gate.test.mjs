// No recording can hold this, since it needs an event in the middle of a cycle.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { node } from "./cordon.mjs";

const pod = (name, cpu, spec) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name },
  spec: { containers: [{ name: "app", image: "app", resources: { requests: { cpu } } }], ...spec },
});

for (const [kubernetes, victims, attempts] of [
  ["1.34", ["a"], 2],
  ["1.34", ["a", "b"], 1],
  ["1.36", ["a"], 1],
]) {
  test(`on ${kubernetes}, a pod that preempts ${victims.length} and missed an event has ${attempts} attempts`, async () => {
    const { trace } = await runScenario({
      apiVersion: "schedscope/v1",
      kind: "Scenario",
      kubernetes,
      controllers: [],
      cluster: [
        node("n1"),
        ...victims.map((name) => pod(name, "1", { nodeName: "n1" })),
        pod("bystander", "0", { nodeName: "n1" }),
      ],
      steps: [
        { fault: { type: "SlowCycle", duration: "1s" } },
        { apply: pod("urgent", "2", { priorityClassName: "system-node-critical" }), wait: "100ms" },
        { delete: { kind: "Pod", name: "bystander" }, wait: "20s" },
      ],
    });
    const all = (wanted) => trace.filter(({ type }) => type === wanted);
    assert.equal(new Set(all("preempt").map(({ victim }) => victim)).size, victims.length);
    assert.equal(all("attempt").length, attempts);
  });
}
