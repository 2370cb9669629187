// Undo, redo and branches never lose a future, and return to the moment that was shown.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Random } from "../oracle/generate/random.mjs";
import { act, example, played } from "../support/store.mjs";
import { MemoryStorage, openTab } from "../support/tab.mjs";

const SEEDS = 12 * Number(process.env.SCHEDSCOPE_ROUNDS ?? 1);
const cordon = (name, unschedulable = true) => ({
  patch: { kind: "Node", name, merge: { spec: { unschedulable } } },
});
const names = ({ state }) => state.branches.map(({ name }) => name);
const placeIn = ({ place }) => [place.beat, place.clock];

/** A branch is the text of its scenario, and the place where it was last shown. */
class Model {
  done = [];
  undone = [];
  /** For each scenario that an action made, every place of it that has been shown. */
  shown = new Map();

  constructor(store) {
    this.work = { texts: [JSON.stringify(store.scenario)], places: [placeIn(store)], branch: 0 };
  }

  look(store) {
    const { texts, places, branch } = this.work;
    places[branch] = placeIn(store);
    this.shown.get(texts[branch])?.push(placeIn(store));
  }

  /** Whether the present branch goes on in a way that the user has seen or was given. */
  hasFuture({ run, place: { beat, clock } }) {
    const { texts, branch } = this.work;
    const { frame } = run.beats[beat];
    const isLater = ([other, time]) => run.beats[other].frame > frame || time > clock;
    return (this.shown.get(texts[branch]) ?? [[run.lastBeat, run.endTime]]).some(isLater);
  }

  acted(store, forked) {
    const before = structuredClone(this.work);
    const branch = forked ? before.texts.length : before.branch;
    this.done.push({ work: before, madeOn: branch });
    this.undone = [];
    this.work.branch = branch;
    this.work.texts[branch] = JSON.stringify(store.scenario);
    this.shown.set(this.work.texts[branch], []);
    this.look(store);
  }

  undo() {
    const { work, madeOn } = this.done.pop() ?? {};
    if (!work) return;
    this.undone.push({ work: { ...this.work, branch: madeOn }, madeOn });
    this.work = work;
  }

  redo() {
    const { work, madeOn } = this.undone.pop() ?? {};
    if (!work) return;
    this.done.push({ work: this.work, madeOn });
    this.work = work;
  }

  check(store, story) {
    const { texts, places, branch } = this.work;
    const { branches, undoes, redoes } = store.state;
    assert.deepEqual(
      [branches.map(({ scenario }) => JSON.stringify(scenario)), store.state.branch],
      [texts, branch],
      story,
    );
    assert.deepEqual(placeIn(store), places[branch], story);
    assert.deepEqual([!!undoes, !!redoes], [this.done.length > 0, this.undone.length > 0], story);
  }
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`random session ${seed} agrees with a simple model`, async () => {
    const random = new Random(`branches ${seed}`);
    let tab = await openTab(new MemoryStorage());
    const model = new Model(tab.store);
    const story = [];
    const seek = async (beat, clock) => {
      await tab.store.seek({ beat }, clock);
      model.look(tab.store);
    };
    const deeds = {
      async act() {
        const { store } = tab;
        const [mustFork, count] = [model.hasFuture(store), store.state.branches.length];
        const step = cordon(random.pick(["node-a", "node-b", "node-c"]), random.chance(0.5));
        const steps = [{ ...step, ...(random.chance(0.3) && { wait: "2m" }) }];
        await store.act({ label: `Action ${story.length}`, steps });
        const forked = store.state.branches.length > count;
        assert.ok(forked || !mustFork, `a future is lost: ${story}`);
        model.acted(store, forked);
      },
      step: () => seek(tab.store.place.beat + random.pick([-1, 1])),
      scrub: () => seek(random.int(0, tab.store.run.lastBeat + 3)),
      pause: () => seek(tab.store.place.beat, random.int(0, tab.store.run.endTime)),
      async switch() {
        model.work.branch = random.int(0, model.work.texts.length - 1);
        await tab.store.switchBranch(model.work.branch);
      },
      undo: () => tab.store.undo(model.undo()),
      redo: () => tab.store.redo(model.redo()),
      async reload() {
        tab = await tab.reload();
        Object.assign(model, { done: [], undone: [] });
      },
    };
    const weights = { act: 5, step: 4, scrub: 3, pause: 2, switch: 3, undo: 4, redo: 3, reload: 1 };
    while (story.length < 50) {
      const deed = random.weighted(Object.entries(weights).map((pair) => pair.toReversed()));
      story.push(deed);
      await deeds[deed]();
      model.check(tab.store, story.join());
    }
  });
}

test("acting in the past again after Undo keeps the original's future", async () => {
  const store = await played(example("cordon"));
  const { scenario } = store;
  await store.seek({ beat: store.run.lastBeat - 4 });
  await act(store, "Cordon", cordon("node-c"));
  await store.undo();
  await act(store, "Cordon again", cordon("node-c"));
  assert.deepEqual(names(store), ["Original", "Cordon again"]);
  assert.equal(store.state.branches[0].scenario, scenario);
});

test("Undo returns to the middle of a long wait, and Redo shows the action", async () => {
  const store = await played({ ...example("cordon"), steps: [{ wait: "4m" }] });
  await store.seek(store.place, 107_000);
  await act(store, "Uncordon", cordon("node-c", false));
  await store.switchBranch(0);
  await store.undo();
  assert.equal(store.state.clock, 107_000);
  await store.redo();
  assert.equal(store.scenario.steps.at(-1).note, "Uncordon");
});

test("acting at the end makes no branch", async () => {
  const store = await played(example("cordon"));
  await act(store, "Cordon", cordon("node-c"));
  await store.undo();
  await act(store, "Cordon again", cordon("node-c"));
  assert.deepEqual(names(store), ["Original"]);
});
