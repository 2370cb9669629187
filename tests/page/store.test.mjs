import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { Store } from "../../web/src/model/store/store.ts";
import { newEngine } from "../support/engines.mjs";
import { scenarioIn } from "../support/store.mjs";

const EXAMPLES = readdirSync(fromRoot("examples")).filter((name) => name.endsWith(".yaml"));
const NOTHING = { label: "Wait", steps: [{}] };

async function storeOf(file) {
  const store = new Store(newEngine({ allowCode: true }));
  store.consent.ask = async () => true;
  const content = readFileSync(fromRoot("examples", file));
  await store.open(scenarioIn(content), "Open");
  return store;
}

function shuffled(count, seed) {
  const draw = () => (seed = (seed * 48271) % 2147483647);
  const keyed = Array.from({ length: count }, (_, index) => [draw(), index]);
  return keyed.sort(([a], [b]) => a - b).map(([, index]) => index);
}

for (const [index, file] of EXAMPLES.entries()) {
  test(`${file}: seeking to any beat equals playing straight to it`, async () => {
    const store = await storeOf(file);
    const shown = async (beat) => {
      await store.seek({ beat });
      assert.equal(store.state.failure, undefined);
      const { view, inspected } = store.state.viewModel;
      return { view, inspected };
    };
    const straight = [];
    for (const beat of store.run.beats.keys()) straight.push(await shown(beat));
    for (const beat of shuffled(straight.length, index + 1)) {
      assert.deepEqual(await shown(beat), straight[beat]);
    }
  });
}

test("acting in the middle of the last wait cuts it short", async () => {
  const store = await storeOf("cordon.yaml");
  await store.act({
    label: "Delete",
    steps: [{ delete: { kind: "Pod", name: "db" }, wait: "2m" }],
  });
  const { lastBeat, beats } = store.run;
  const { time } = beats[lastBeat];
  for (const clock of [time, time + 5000]) {
    await store.seek({ beat: lastBeat }, clock);
    await store.act(NOTHING);
    assert.equal(store.run.beats[store.state.position.beat].time, clock);
    await store.undo();
  }
});

test("a refused action changes nothing", async () => {
  const store = await storeOf("cordon.yaml");
  const before = store.state;
  const steps = [{ delete: { kind: "Pod", name: "db" } }, { apply: { kind: "Pod" } }];
  await assert.rejects(store.act({ label: "Break", steps }), { name: "RefusalError" });
  assert.deepEqual(store.state, { ...before, progress: undefined });
  assert.equal((await store.query("objects", { kind: "Pod", name: "db" })).length, 1);
});

test("only a future that was seen or written is kept as a branch", async () => {
  const store = await storeOf("cordon.yaml");
  const names = () => store.state.branches.map(({ name }) => name);
  const remove = (name) => ({ label: name, steps: [{ delete: { kind: "Pod", name } }] });
  await store.act(remove("db"));
  await store.act(remove("cache"));
  assert.deepEqual(names(), ["Original", "db"]);
  await store.seek({ beat: store.run.lastBeat });
  await store.seek({ beat: store.run.lastBeat - 1 });
  await store.act(remove("web-1"));
  assert.deepEqual(names(), ["Original", "db", "web-1"]);
});
