// Holds the engine to what the real kube-scheduler decided, in every recording and on every lane.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { difference, outcome } from "../oracle/outcome.mjs";
import { onLane } from "../oracle/recording.mjs";

const here = new URL(".", import.meta.url);
const files = readdirSync(here, { recursive: true }).filter((file) => file.endsWith(".json"));

for (const file of files.sort()) {
  const { scenario, lanes } = JSON.parse(readFileSync(new URL(file, here), "utf8"));
  assert.notDeepEqual(lanes, {}, `${file} holds no lane`);
  for (const [lane, steps] of Object.entries(lanes)) {
    test(`${file} on ${lane}`, async () => {
      const { trace } = await runScenario(onLane(scenario, lane, steps.length));
      for (const [index, real] of steps.entries()) {
        const found = difference(real, outcome(trace, index + 1));
        assert.ok(!found, `step ${index + 1}: ${found}`);
      }
    });
  }
}
