// Holds the engine to the configurations and pods that each real release accepts and refuses.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";

const lines = readFileSync(new URL("verdicts.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");

for (const { name, scheduler, cluster, refusals } of lines.map((line) => JSON.parse(line))) {
  for (const [kubernetes, refusal] of Object.entries(refusals)) {
    test(`${kubernetes} ${refusal ? "refuses" : "accepts"} ${name}`, async () => {
      const run = runScenario({
        apiVersion: "schedscope/v1",
        kind: "Scenario",
        kubernetes,
        scheduler,
        cluster,
      });
      if (refusal)
        await assert.rejects(
          run,
          scheduler ? /\bscheduler\.\w/ : /\bcluster\[\d\]\.spec/,
          `the real one says ${refusal}`,
        );
      else await assert.doesNotReject(run);
    });
  }
}
