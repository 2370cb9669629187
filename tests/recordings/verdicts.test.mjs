// Holds the engine to the configurations and pods that each real release accepts and refuses.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { isWorthReplaying, readVerdicts, refusalIn } from "../oracle/verdict-file.mjs";

for (const each of readVerdicts(new URL("verdicts.jsonl", import.meta.url))) {
  const { name, scheduler, cluster, refusals } = each;
  for (const kubernetes of Object.keys(refusals)) {
    if (!isWorthReplaying(kubernetes, each)) continue;
    const refusal = refusalIn(kubernetes, each);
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
