import assert from "node:assert/strict";
import { test } from "node:test";
import { Run } from "../../web/src/model/store/run.ts";
import { Store } from "../../web/src/model/store/store.ts";
import { LoneEngine } from "../support/lone-engine.mjs";
import { eventually } from "../support/playground.mjs";
import { example } from "../support/store.mjs";

const CORDON = example("cordon");

async function opened() {
  const engine = new LoneEngine();
  const store = new Store(engine);
  await store.open(CORDON, "Open");
  return { engine, store };
}

const trainsNode = (store) =>
  store.state.viewModel.view.pods.find(({ name }) => name === "train").node;

test("a change that stops the engine is offered for a report, and the work stays", async () => {
  const { engine, store } = await opened();
  engine.failOnce("advance");
  await assert.rejects(store.act({ label: "Wait", steps: [{ wait: "7s" }] }), /out of memory/);
  assert.equal(store.state.crash.scenario.steps[0].wait, "7s");
  assert.equal(store.scenario, CORDON);
  await store.seek({ beat: Infinity });
  assert.equal(trainsNode(store), "node-c");
});

test("an engine that stops during a seek is replaced, and the seek ends where it should", async () => {
  const { engine, store } = await opened();
  engine.failOnce("view");
  await store.seek({ beat: Infinity });
  assert.equal(store.state.crash.scenario, CORDON);
  await eventually(() => trainsNode(store), "node-c");
  assert.equal(store.state.failure, undefined);
});

test("an engine that stops under another's run is replaced too", async () => {
  const { engine, store } = await opened();
  const lost = store.run;
  engine.failOnce("advance");
  await assert.rejects(Run.play(store.engine, example("taints")), /out of memory/);
  assert.equal(store.state.crash.scenario.title, example("taints").title);
  await eventually(() => store.run === lost, false);
  assert.equal((await store.query("objects", { kind: "Node" })).length, 3);
});

test("a fault that recurs at one moment restarts the engine once, and spares the others", async () => {
  const { engine, store } = await opened();
  const { beat } = store.state.position;
  const last = store.run.frameOf(store.run.lastBeat);
  engine.fails = (op, { frame }) => op === "view" && frame === last;
  await store.seek({ beat: Infinity });
  await store.redo(); // It waits for the recovery, and has nothing to do.
  assert.equal(engine.failures, 2);
  assert.match(store.state.failure, /out of memory/);
  await store.seek({ beat });
  await eventually(() => store.state.failure, undefined);
  assert.equal(engine.failures, 2);
});
