import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { probe } from "../support/engine-probe.mjs";
import { CORDON, node } from "./cordon.mjs";

probe();
const memories = globalThis.engineMemories;

test("runs in a row share a small memory, and give the same report", async () => {
  const first = await runScenario(CORDON);
  await runScenario(node("other"));
  assert.deepEqual(await runScenario(CORDON), first);
  assert.equal(memories.length, 1);
});

test("a memory that has grown large, or whose engine failed, is not used again [slow]", async () => {
  await runScenario(CORDON);
  const before = memories.length;
  await runScenario({ cluster: [node("a")], description: "x".repeat(70_000_000) });
  await runScenario(CORDON);
  assert.equal(memories.length, before + 1);

  globalThis.wreckEngine();
  await assert.rejects(runScenario(CORDON));
  assert.equal((await runScenario(CORDON)).pods["default/web"].node, "a");
});
