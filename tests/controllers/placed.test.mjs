// A pod that has failed, succeeded or is terminating keeps its node's name, but is not "placed".
import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { compare, endOf, movedPods } from "../../web/src/model/compare/comparison.ts";
import { LargeRun } from "../../web/src/model/large/large-run.ts";
import { pack } from "../../web/src/model/large/packed.ts";
import { schedscope } from "../contract/schedscope.mjs";
import { newEngine } from "../support/engines.mjs";
import { LoneEngine } from "../support/lone-engine.mjs";
import { scenarioIn } from "../support/store.mjs";
import { nodes, pod, remove } from "./builders.mjs";

const scenario = (steps) =>
  JSON.stringify({
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    cluster: [
      ...nodes(4),
      pod("running"),
      pod("leaving", { terminationGracePeriodSeconds: 30 }),
      pod("refused", { cpu: "8", nodeName: "a" }),
      pod("done", { restartPolicy: "Never", annotations: { "schedscope.dev/run-time": "1s" } }),
    ],
    steps,
  });
const input = scenario([{ ...remove("Pod", "leaving", { graceful: true }), wait: "1s" }]);

test("the report tells which pods are terminating", async () => {
  const { pods } = await runScenario(input);
  assert.deepEqual(
    Object.keys(pods).filter((key) => pods[key].terminating),
    ["default/leaving"],
  );
});

test("the story counts and lists them apart", () => {
  const { stdout } = schedscope(["run", "-"], { input });
  assert.match(stdout, /Result: 1 pod placed, 0 Pending, 1 terminating, 1 succeeded, 1 failed\n/);
  assert.match(stdout, /default\/refused +failed on a\n/);
  assert.match(stdout, /default\/leaving +terminating on a\n/);
});

test("a figure counts them apart", () => {
  const { stdout } = schedscope(["render", "-"], { input });
  assert.match(
    stdout,
    /In the end: 1 pod placed, none Pending, 1 terminating, 1 succeeded, 1 failed\./,
  );
});

test("the large view leaves them out of a node's pods", async () => {
  const run = await LargeRun.start(new LoneEngine(), pack(scenarioIn(input)));
  await run.settled();
  assert.deepEqual([...run.overview.podCounts], [1]);
});

test("a comparison tells a pod that is leaving from one that stays", async () => {
  const { outcomes } = await compare(newEngine(), [scenario([]), input].map(scenarioIn));
  assert.deepEqual(movedPods(outcomes), ["default/leaving"]);
  assert.equal(endOf(outcomes[1], "default/leaving"), "terminating on a");
  assert.equal(endOf(outcomes[1], "default/refused"), "failed on a");
});
