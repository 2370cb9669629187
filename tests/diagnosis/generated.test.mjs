// Proofs undo their changes instead of copying the cluster. A real replay of every fix, on clusters
// that nobody chose, shows that nothing is left behind. SEEDS=50 runs more of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { FAMILIES } from "../oracle/generate/families.mjs";
import { explainAndReplay, generatedAtOnce } from "./clusters.mjs";

const SEEDS = Number(process.env.SEEDS ?? 1);

test("[slow] on generated clusters, messages are the run's and every fix replays", async () => {
  let fixes = 0;
  for (const family of Object.keys(FAMILIES)) {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { cluster } = generatedAtOnce(family, seed);
      // Some families have objects that are meant to be refused.
      const report = await runScenario(
        { kubernetes: "1.36", cluster, controllers: [] },
        { trace: false },
      ).catch(() => undefined);
      if (!report) continue;
      const { pods } = await explainAndReplay(cluster).catch((cause) => {
        throw new Error(`${family} ${seed}`, { cause });
      });
      for (const [key, pod] of Object.entries(pods)) {
        if (pod.status === "unschedulable") assert.equal(pod.message, report.pods[key].message);
        fixes += pod.fixes.length;
      }
    }
  }
  assert.ok(fixes > 20, `only ${fixes} fixes were replayed`);
});
