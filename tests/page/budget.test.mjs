import assert from "node:assert/strict";
import { test } from "node:test";
import { LargeRun } from "../../web/src/model/large/large-run.ts";
import { pack } from "../../web/src/model/large/packed.ts";
import { MOST_OVERVIEWS } from "../../web/src/model/large/saved-overviews.ts";
import {
  MOST_BRANCHES,
  MOST_RECORDS,
  MOST_UNDO_TEXT,
  MOST_UNDOS,
} from "../../web/src/model/store/budget.ts";
import { Store } from "../../web/src/model/store/store.ts";
import { LoneEngine } from "../support/lone-engine.mjs";
import { act, example, played } from "../support/store.mjs";

const WEEK = { wait: "168h" };

/** Pods that fit nowhere, which the flush retries every five minutes. */
function stuck(pods, ...steps) {
  const spec = { containers: [{ name: "app", image: "app" }] };
  const node = { apiVersion: "v1", kind: "Node", metadata: { name: "a" } };
  const cluster = Array.from({ length: pods }, (_, index) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: `pod-${index}` },
    spec,
  }));
  return { apiVersion: "schedscope/v1", kind: "Scenario", cluster: [node, ...cluster], steps };
}

async function undoAll(store) {
  let undone = 0;
  for (; store.state.undoes; undone++) await store.undo();
  return undone;
}

test("a week with a pod that never fits is played move by move", async () => {
  const { run } = await played(stuck(1, WEEK));
  assert.ok(run.endTime >= 168 * 3_600_000);
  assert.ok(run.recordCount > 2000 && run.recordCount < MOST_RECORDS / 10, `${run.recordCount}`);
});

test("[slow] a week that makes too many records goes to the large viewer, and changes nothing", async () => {
  const store = await played(stuck(40));
  const { run } = store;
  await assert.rejects(act(store, "Wait", WEEK), /more than 100,000 trace records/);
  let shown;
  store.simulator.largeViewer = {
    wants: () => false,
    open: async (scenario) => (shown = scenario),
  };
  assert.equal(await act(store, "Wait", WEEK), "openedAsLarge");
  assert.equal(shown.steps[0].wait, WEEK.wait);
  assert.equal(store.run, run);
  assert.equal(store.state.undoes, undefined);
});

test("a large run holds no more after a week than after a day", async () => {
  const held = async (wait) => {
    const engine = new LoneEngine();
    const run = await LargeRun.start(engine, pack(stuck(40, { wait })));
    await run.settled();
    assert.equal(run.status, "done");
    assert.ok(
      run.overviews.all.length >= MOST_OVERVIEWS / 2 && run.overviews.all.length <= MOST_OVERVIEWS,
    );
    return { moves: run.move, engine: engine.bytes, checkpoints: run.checkpoints };
  };
  const [day, week] = [await held("24h"), await held(WEEK.wait)];
  assert.ok(week.moves > 6 * day.moves);
  assert.ok(week.checkpoints.count <= 64);
  assert.equal(week.engine, day.engine);
});

test("changes leave nothing behind in the engine, and undo keeps the latest hundred", async () => {
  const engine = new LoneEngine();
  const store = new Store(engine);
  const scenario = stuck(5, { wait: "1h" });
  const sizes = [];
  for (let seed = 0; seed <= 2 * MOST_UNDOS; seed++) {
    await store.open({ ...scenario, seed }, "Open");
    sizes.push(engine.bytes);
  }
  assert.equal(sizes.at(-1), sizes[2]);
  assert.equal(await undoAll(store), MOST_UNDOS);
  assert.equal(store.scenario.seed, MOST_UNDOS);
});

test("undo holds a bounded amount of text, and counts what is shared once", async () => {
  const bulky = () => stuck(0, { note: "x".repeat(0.35 * MOST_UNDO_TEXT) });
  const store = await played(bulky());
  for (let seed = 1; seed <= 3; seed++) await store.revise({ ...store.scenario, seed }, "Revise");
  assert.equal(await undoAll(store), 3);
  for (let times = 0; times < 3; times++) await store.open(bulky(), "Open");
  assert.equal(await undoAll(store), 2);
});

test("past the most branches, the oldest but the original makes way, and undo brings it back", async () => {
  const store = await played(example("cordon"));
  const names = () => store.state.branches.map(({ name }) => name);
  for (let number = 1; number <= MOST_BRANCHES; number++) {
    assert.equal(store.state.dropped, undefined);
    await store.seek({ beat: 0 });
    await act(store, `Try ${number}`, {});
  }
  assert.equal(store.state.dropped, "Try 1");
  assert.equal(names().length, MOST_BRANCHES);
  assert.deepEqual(names().slice(0, 2), ["Original", "Try 2"]);
  assert.equal(names()[store.state.branch], `Try ${MOST_BRANCHES}`);
  await store.undo();
  assert.equal(names()[1], "Try 1");
});
