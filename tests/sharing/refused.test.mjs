// The fixtures were written by a release that accepted what the API server refuses.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { scenarioFile } from "../../web/src/model/sharing/exports.ts";
import { unplayedIn } from "../../web/src/model/sharing/autosave.ts";
import { linkTo } from "../../web/src/model/sharing/link-to.ts";
import { scenarioIn } from "../support/store.mjs";
import { EXAMPLES, MemoryStorage, openTab } from "../support/tab.mjs";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8").trim();
const SAVED = fixture("saved-work-1-refused.json");
const KEY = "schedscope.work.a";
const NO_PORTS = /^In cluster, at spec.ports: Service default\/web: .*required.*; add it$/;
const PRESENT = [
  NO_PORTS,
  /^Step 1, apply, at spec.containers\[0\].volumeMounts\[0\].name: Pod default\/db: .*; add one/,
  /^Step 2, delete, at name: there is no Pod default\/db/,
];
const ORIGINAL = [NO_PORTS, /^Step 1, patch, at merge.spec.strategy.rollingUpdate: .*to null/];

function assertLeftOut({ state }, patterns) {
  assert.equal(state.leftOut.length, patterns.length, state.leftOut.join("\n"));
  patterns.forEach((pattern, index) => assert.match(state.leftOut[index], pattern));
}

async function podsAtEnd(store) {
  await store.seek({ beat: Infinity });
  return store.state.viewModel.view.pods.map(({ name, node }) => `${name.split("-")[0]} ${node}`);
}

function savedAs(scenario) {
  const work = { version: 2, branches: [{ name: "Original", scenario }], branch: 0 };
  return new MemoryStorage([[KEY, JSON.stringify(work)]]);
}

for (const [name, entries, hash] of [
  ["saved work", [[KEY, SAVED]], ""],
  ["a link", [], fixture("link-1-refused.txt")],
]) {
  test(`each branch of ${name} plays without what is refused, and names it`, async () => {
    const local = new MemoryStorage(entries);
    const { store, autosave } = await openTab(local, { hash });
    const works = [...local].filter(([key]) => key.startsWith("schedscope.work."));
    assert.deepEqual([autosave.warnings, works], [[], entries]);
    assertLeftOut(store, PRESENT);
    assert.deepEqual((await podsAtEnd(store)).sort(), ["cache a", "web a"]);
    await store.switchBranch(0);
    assertLeftOut(store, ORIGINAL);
    assert.deepEqual(await podsAtEnd(store), ["web a", "web a"]);
    assert.deepEqual(
      store.scenario.steps.map(({ note }) => note),
      ["Use Recreate (refused parts left out)", "Scale web"],
    );
  });
}

test("no change, undo, reload or link loses the refused parts", async () => {
  const session = new MemoryStorage([["schedscope.tab.1", `{"key": "${KEY}", "owned": true}`]]);
  const tab = await openTab(new MemoryStorage([[KEY, SAVED]]), { session, reloaded: true });
  const scenarios = ({ state }) => state.branches.map(({ scenario }) => scenario);
  const before = scenarios(tab.store);
  await tab.do("Go on");
  assertLeftOut(tab.store, []);
  await tab.store.undo();
  assertLeftOut(tab.store, PRESENT);
  await tab.store.revise({ ...tab.store.scenario, seed: 2 }, "Another seed");

  const { store } = await tab.reload();
  assert.deepEqual(scenarios(store).slice(0, -1), before);
  await store.switchBranch(1);
  const receiver = await openTab(new MemoryStorage(), { hash: await linkTo(store) });
  assertLeftOut(receiver.store, PRESENT);
});

test("the scenario file is whole, is refused as a file, and plays once it is fixed", async () => {
  const { store } = await openTab(new MemoryStorage([[KEY, SAVED]]));
  await store.switchBranch(0);
  const scenario = scenarioIn(await scenarioFile(store));
  await assert.rejects(store.open(scenario, "Load"), { path: ["cluster", 1, "spec", "ports"] });
  scenario.cluster[1].spec.ports = [{ port: 80 }];
  scenario.steps[0].patch.merge.spec.strategy.rollingUpdate = null;
  await store.open(scenario, "Load");
  assertLeftOut(store, []);
});

test("only the refused item of a List goes, and a configuration can go too", async () => {
  const [node, service] = JSON.parse(SAVED).branches[0].scenario.cluster;
  const { store } = await openTab(
    savedAs({
      apiVersion: "schedscope/v1",
      kind: "Scenario",
      scheduler: { percentageOfNodesToScore: 101 },
      steps: [
        { apply: { apiVersion: "v1", kind: "List", items: [service, node] } },
        { apply: service },
      ],
    }),
  );
  assertLeftOut(store, [/^In scheduler, at percentage/, /^Step 1, apply/, /^Step 2, apply/]);
  assert.deepEqual(store.scenario.steps, [
    { apply: { apiVersion: "v1", kind: "List", items: [node] } },
    {},
  ]);
});

test("work that cannot be played even in part is offered whole", async () => {
  const scenario = { ...EXAMPLES[0], kubernetes: "1.99" };
  const { autosave } = await openTab(savedAs(scenario));
  const branches = [{ name: "Original", scenario }];
  assert.match(autosave.warnings.join(), /could not be played: .*1\.99/);
  assert.deepEqual(autosave.unplayed, branches);
  assert.deepEqual(await autosave.openSaved(KEY).catch(unplayedIn), branches);
});

test("work that is offered as files has no private values, and its entry is not changed", async () => {
  const metadata = { name: "db" };
  const cluster = [{ apiVersion: "v1", kind: "Secret", metadata, stringData: { key: "CANARY" } }];
  const storage = savedAs({ ...EXAMPLES[0], kubernetes: "1.99", cluster });
  const saved = storage.getItem(KEY);
  const { autosave } = await openTab(storage);
  assert.deepEqual(autosave.unplayed[0].scenario.cluster[0].metadata, metadata);
  assert.doesNotMatch(JSON.stringify(autosave.unplayed), /CANARY/);
  assert.equal(storage.getItem(KEY), saved);
});

test("the stand-ins of version 1 are not refused, and change no decision", async () => {
  const hash = fixture("link-1-stand-ins.txt");
  const { store, autosave } = await openTab(new MemoryStorage(), { hash });
  assert.deepEqual([autosave.warnings, store.state.leftOut], [[], []]);
  assert.match(
    JSON.stringify(store.scenario.steps.at(-1)),
    /"mountOptions":\["\(removed \d\d?\)"\]/,
  );
});

test("a malformed figure or control is left out and named, and stays in the file", async () => {
  const sound = { label: "it", bind: "seed", switch: { whenOn: 1 } };
  const stranded = { ...sound, bind: { kind: "Pod", name: "gone", path: "spec.priority" } };
  for (const [fields, patterns, controls] of [
    [{ figure: { layers: {} } }, [/^In figure, at layers: this must be a list/]],
    [{ figure: true }, [/^In figure: this must be a map/]],
    [{ figure: { pod: { toString: 1 } } }, [/^In figure, at pod: this must be text/]],
    [{ controls: 5 }, [/^In controls: this must be a list/]],
    [{ controls: [null, sound, 5] }, [/^In controls\[0\]: /, /^In controls\[2\]: /], [sound]],
  ]) {
    const { store } = await openTab(savedAs({ ...EXAMPLES[0], controls: undefined, ...fields }));
    assertLeftOut(store, patterns);
    assert.deepEqual(store.state.viewModel.run.scenario.controls, controls);
    const [[name, value]] = Object.entries(fields);
    assert.deepEqual(scenarioIn(await scenarioFile(store))[name], value);
  }
  assertLeftOut((await openTab(savedAs({ ...EXAMPLES[0], controls: [stranded] }))).store, []);
});
