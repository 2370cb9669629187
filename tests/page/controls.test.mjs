// Moving a scenario's controls, on the page's store.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { Adjuster } from "../../web/src/model/controls/adjuster.ts";
import { caption } from "../../web/src/model/narration/caption.ts";
import { scenarioFile } from "../../web/src/model/sharing/exports.ts";
import { linkTo } from "../../web/src/model/sharing/link-to.ts";
import { decodeLink } from "../../web/src/model/sharing/link.ts";
import { Store } from "../../web/src/model/store/store.ts";
import { CONTROLLED } from "../support/controls.mjs";
import { newEngine } from "../support/engines.mjs";
import { act, example, newStore, scenarioIn } from "../support/store.mjs";

/** At the end of step 1, on an engine that notes which runs it has loaded and which are open. */
async function figure() {
  const engine = newEngine();
  const [loaded, open] = [[], new Set()];
  const store = new Store({
    request(op, takes) {
      if (op === "load") loaded.push(takes.run) && open.add(takes.run);
      if (op === "close") open.delete(takes.run);
      return engine.request(op, takes);
    },
  });
  await store.open(scenarioIn(CONTROLLED), "Open");
  await store.seek({ beat: store.run.endOfStep(1) });
  const adjuster = new Adjuster(store, () => {});
  const move = (index, ...rest) => adjuster.move(adjuster.controls[index], ...rest);
  const node = () => store.state.viewModel.view.pods[0].node;
  const positions = () => adjuster.controls.map((control) => adjuster.positionOf(control));
  return { store, adjuster, move, node, positions, loaded, open };
}

test("each control changes the outcome, and the figure stays at its step", async () => {
  const { store, move, node } = await figure();
  const seen = [node()];
  for (const [index, position] of [
    [1, 1],
    [2, 1],
    [0, 3],
    [0, 5],
    [1, 0],
  ]) {
    await move(index, position);
    seen.push(node());
    assert.equal(store.state.position.beat, store.run.endOfStep(1));
    assert.deepEqual(store.run.expectations, []);
  }
  assert.deepEqual(seen, ["large", "medium", "small", "medium", undefined, "large"]);
});

test("a quick drag plays its first and last values, and leaves one run", async () => {
  const { move, node, positions, loaded, open } = await figure();
  const drag = {};
  const moves = [2, 3, 4, 5, 9].map((cpu) => move(0, cpu, drag));
  assert.deepEqual(positions(), [9, 0, 0]);
  await Promise.all([...moves, move(2, 1)]);
  assert.deepEqual([positions(), node()], [[9, 0, 1], undefined]);
  assert.deepEqual([loaded.length, open.size], [4, 1]);
});

test("undo takes back one gesture, with its expectations", async () => {
  const { store, move, positions } = await figure();
  for (const values of [
    [2, 3, 4],
    [5, 6],
  ]) {
    const drag = {};
    for (const cpu of values) await move(0, cpu, drag);
  }
  assert.equal(store.state.undoes, "Change train requests");
  await store.undo();
  assert.equal(positions()[0], 4);
  await store.undo();
  assert.deepEqual(
    [positions()[0], store.state.undoes, store.run.expectations.length],
    [1, undefined, 1],
  );
  await store.redo();
  assert.equal(positions()[0], 4);
});

test("a refused value says why and changes nothing, until the next move", async () => {
  const { store, adjuster, move, positions, open } = await figure();
  const { scenario, run } = store;
  await move(0, -1);
  assert.match(adjuster.refused.why, /^train requests cannot be -1 cpu: Pod default\/train: /);
  assert.ok(store.scenario === scenario && store.run === run && open.size === 1);
  await move(0, 1);
  assert.deepEqual(
    [adjuster.refused, positions()[0], store.state.undoes],
    [undefined, 1, undefined],
  );
});

test("at rest, the caption tells what the picture shows", async () => {
  for (const [name, expected, step = 0] of [
    ["gallery/requests", /^The scheduler picks node-c for train/],
    ["gallery/volume-waits", /^The scheduler picks/],
    ["gallery/toleration-seconds", /^In 40s, web will be evicted for the taint outage/, 1],
    ["gates", /is held back/],
  ]) {
    const store = newStore();
    await store.open(example(name), "Open");
    await store.seek({ beat: store.run.endOfStep(step) });
    assert.match(caption(store.state.viewModel), expected);
  }
});

test("a link and a file keep the controls where they stand", async () => {
  const { store, move } = await figure();
  await move(1, 1);
  const opened = newStore();
  await opened.open(await decodeLink(await linkTo(store)), "Open");
  const { controls } = new Adjuster(opened, () => {});
  assert.deepEqual(
    controls.map(({ position }) => position),
    [1, 1, 0],
  );
  const file = await scenarioFile(store);
  assert.deepEqual(scenarioIn(file).controls, scenarioIn(CONTROLLED).controls);
  assert.equal((await runScenario(file)).pods["default/train"].node, "medium");
});

test("a control whose step is cut off is left out, and comes back with its branch", async () => {
  const { store, adjuster } = await figure();
  const labels = (controls) => controls.map(({ label }) => label);
  await store.seek({ beat: store.run.endOfStep(0) });
  await act(store, "Wait", { wait: "1s" });
  assert.deepEqual(labels(adjuster.controls), ["large is tainted", "strategy"]);
  assert.deepEqual(
    labels(scenarioIn(await scenarioFile(store)).controls),
    labels(adjuster.controls),
  );
  await store.switchBranch(0);
  assert.equal(adjuster.controls.length, 3);
});

test("the branch that a control's first move leaves keeps the expectations", async () => {
  const { store, move } = await figure();
  for (const cpu of [2, 1]) await move(0, cpu);
  const opened = newStore();
  await opened.open(await decodeLink(await linkTo(store)), "Open");
  assert.equal(opened.state.branches.length, 2);
  await opened.switchBranch(0);
  assert.deepEqual(scenarioIn(await scenarioFile(opened)).steps, scenarioIn(CONTROLLED).steps);
});

test("a run warns of a figure's pod that it never has", async () => {
  const resident =
    "  - {apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {nodeName: small, containers: [{name: a, image: a}]}}\nsteps:";
  const store = newStore();
  for (const [pod, count] of Object.entries({ train: 0, "default/db": 0, trian: 1 })) {
    await store.open(
      { ...scenarioIn(CONTROLLED.replace("steps:", resident)), figure: { pod } },
      "Open",
    );
    assert.equal(store.run.figureWarnings.length, count, pod);
  }
});
