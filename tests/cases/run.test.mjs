// Each scenario in run/ holds its right answer as expectations, or else is checked here by name.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { newEngine } from "../support/engines.mjs";
import { scenarioIn } from "../support/store.mjs";

const folder = new URL("run/", import.meta.url);

/** The objects of one kind, in each frame of the run. */
async function history(text, kind) {
  const engine = newEngine();
  await engine.request("load", { run: "case", scenario: scenarioIn(text) });
  const { frames } = await engine.request("advance", { run: "case", frames: 10_000 });
  return Promise.all(
    frames.map((_, frame) => engine.request("objects", { run: "case", frame, kind })),
  );
}

const CHECKS = {
  "job-failed-count.yaml": async (text) => {
    const [{ status }] = (await history(text, "Job")).at(-1);
    assert.equal(status.failed, 2);
    assert.deepEqual(
      status.conditions.map(({ type, reason }) => [type, reason]),
      [["Failed", "DeadlineExceeded"]],
    );
  },

  "preemption-sample-all-guarded.yaml": async (text) => {
    const chosen = new Set();
    for (let seed = 1; seed <= 30; seed++) {
      const { pods } = await runScenario(`seed: ${seed}\n${text}`);
      chosen.add(pods["default/vip"].nominatedNodeName);
    }
    assert.deepEqual([...chosen].sort(), ["n1", "n2", "n3", "n4", "n5"]);
  },

  "surge-exceeded-for-an-instant.yaml": async (text) => {
    const active = (await history(text, "Pod")).map((pods) =>
      pods.filter(({ metadata }) => !metadata.deletionTimestamp),
    );
    assert.equal(Math.max(...active.map((pods) => pods.length)), 10);
    assert.deepEqual(
      active.at(-1).map(({ metadata }) => metadata.labels.v),
      Array(8).fill("2"),
    );
  },
};

for (const file of readdirSync(folder)) {
  test(file, async () => {
    const text = readFileSync(new URL(file, folder), "utf8");
    const { expectations = [], warnings } = await runScenario(text);
    assert.deepEqual(
      expectations.filter(({ passed }) => !passed),
      [],
    );
    assert.doesNotMatch(warnings.join("\n"), /stopped early/);
    // Being accepted is the whole answer of a case that is about a refusal.
    assert.ok(
      expectations.length > 0 || CHECKS[file] || file.startsWith("refuses-"),
      "Nothing checks it.",
    );
    await CHECKS[file]?.(text);
  });
}
