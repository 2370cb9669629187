import assert from "node:assert/strict";
import { test } from "node:test";
import { EngineRelay, LOADS_FOR_AN_ENGINE } from "../../web/src/engine/engine-relay.ts";
import { newInstance } from "../support/engines.mjs";

function session() {
  const memories = [];
  const relay = new EngineRelay(async () => {
    const { memory, newClient } = await newInstance();
    memories.push(memory);
    return newClient();
  });
  const ask = (op, takes) => relay.route({ op, ...takes }, (client) => client.request(op, takes));
  const play = async (run, cluster) => {
    await ask("load", {
      run,
      scenario: { apiVersion: "schedscope/v1", kind: "Scenario", cluster },
    });
    await ask("advance", { run, frames: 100 });
  };
  return { memories, ask, play };
}

const node = (name, labels) => ({ apiVersion: "v1", kind: "Node", metadata: { name, labels } });

test("an engine that has read many scenarios hands over, and no memory holds them all", async () => {
  const { memories, ask, play } = session();
  for (let round = 0; round < 3 * LOADS_FOR_AN_ENGINE; round++) {
    await play(`run-${round}`, [node("a", { round: `round-${round}-label` })]);
    await ask("close", { run: `run-${round}` });
  }
  assert.equal(memories.length, 3);
  const newest = Buffer.from(memories.at(-1).buffer);
  assert.ok(newest.includes(`round-${2 * LOADS_FOR_AN_ENGINE}-label`));
  assert.ok(!newest.includes(`round-${2 * LOADS_FOR_AN_ENGINE - 1}-label`));
});

test("a run, and a case made from it, stay with their engine after it has handed over", async () => {
  const { memories, ask, play } = session();
  await play("first", [node("old")]);
  for (let round = 0; round < LOADS_FOR_AN_ENGINE; round++) await play("next", [node("new")]);
  assert.equal(memories.length, 2);
  const nodeOf = async (run) => (await ask("view", { run, frame: 0 })).nodes[0].name;
  assert.deepEqual([await nodeOf("first"), await nodeOf("next")], ["old", "new"]);
  await ask("openCase", { case: "first", run: "first", frame: 0 });
  await ask("close", { run: "first" });
  await assert.rejects(ask("diagnose", { case: "first", pod: "default/web" }), /default\/web/);
});
