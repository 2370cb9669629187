// Holds the engine to what the real kube-scheduler decided, in every recording and on every lane.
// CTest runs this too, with the path of a native `engine_pipe` as its argument.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { difference, outcome } from "../oracle/outcome.mjs";
import { onLane } from "../oracle/recording.mjs";
import { nativeEngine } from "../support/native-engine.mjs";

const [pipe] = process.argv.slice(2);
const { runScenario } = pipe ? nativeEngine(pipe) : await import("schedscope");

const here = new URL(".", import.meta.url);
const files = readdirSync(here, { recursive: true }).filter((file) => file.endsWith(".json"));

for (const file of files.sort()) {
  const { scenario, lanes } = JSON.parse(readFileSync(new URL(file, here), "utf8"));
  assert.notDeepEqual(lanes, {}, `${file} holds no lane`);
  for (const [lane, steps] of Object.entries(lanes)) {
    test(`${file} on ${lane}`, async () => {
      const input = onLane(scenario, lane, steps.length);
      const { trace, pods } = await runScenario(input, { trace: true });
      for (const [index, real] of steps.entries()) {
        const found = difference(real, outcome(trace, index + 1));
        assert.ok(!found, `step ${index + 1}: ${found}`);
      }
      // Without a trace, the scheduler takes its fast paths.
      assert.deepEqual((await runScenario(input, { trace: false })).pods, pods);
    });
  }
}
