import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { Redactor } from "../../web/src/input/redact.ts";
import { filesUnder } from "../support/files.mjs";
import { act, example, played, scenarioIn } from "../support/store.mjs";

const text = readFileSync(new URL("fixtures/private.yaml", import.meta.url), "utf8");
const held = (store) => JSON.stringify(store.state.branches);
const podNames = (store) => store.state.moment.view.pods.map(({ name }) => name);

test("no way into the store lets a private value in", async () => {
  const store = await played(scenarioIn(text));
  assert.equal(store.state.removed.length, 5);
  assert.doesNotMatch(held(store), /hush|aHVzaA/);
  assert.match(held(store), /"env":"prod","args":"yes".*restartedAt/);

  await store.revise(scenarioIn(text), "Edit");
  const patch = (kind, name, merge) => ({ patch: { kind, name, merge } });
  await act(
    store,
    "Change",
    { apply: scenarioIn(text).cluster },
    patch("Secret", "token", { stringData: { password: "hush" } }),
    patch("Node", "node-a", { metadata: { annotations: { note: "hush" } } }),
  );
  assert.doesNotMatch(held(store), /hush|aHVzaA/);
});

test("the same template starts no rollout, and one with another env value does", async () => {
  const store = await played(scenarioIn(text));
  const before = podNames(store);
  assert.equal(before.length, 2);
  await act(store, "Again", { apply: scenarioIn(text).cluster.at(-1) });
  assert.deepEqual(podNames(store), before);

  // As after a reload: the stand-ins are there, and what they stood for is forgotten.
  const reopened = await played(store.scenario);
  assert.deepEqual([podNames(reopened), reopened.state.removed], [before, []]);
  const changed = structuredClone(reopened.scenario.cluster.at(-1));
  changed.spec.template.spec.containers[0].env[0].value = "another";
  await act(reopened, "Change", { apply: changed });
  assert.equal((await reopened.query("objects", { kind: "ReplicaSet" })).length, 2);
  assert.equal(held(reopened).match(/\(removed 1\)/g).length, 1);
});

test("an annotation that is not a string is still refused", async () => {
  await assert.rejects(played(scenarioIn(text.replace("hush-team", "8080"))), /node-a/);
});

test("every annotation that the core names is kept", () => {
  const source = filesUnder("core", /\.(cpp|h)$/)
    .map((file) => readFileSync(fromRoot(file), "utf8"))
    .join("\n");
  const uses = [...source.matchAll(/annotation(?:\(|s"?\]?\[)(?:"([^"]+)"|(k[A-Z]\w+))/g)];
  const names = uses.map(
    ([, literal, constant]) => literal ?? new RegExp(`${constant} =\\s+"([^"]+)"`).exec(source)[1],
  );
  assert.ok(names.length > 10);
  const annotations = Object.fromEntries(names.map((name) => [name, "x"]));
  const { clean } = new Redactor().redact([{ cluster: [{ metadata: { annotations } }] }]);
  assert.deepEqual(clean[0].cluster[0].metadata.annotations, annotations);
});

test("the examples lose nothing, and are not copied", () => {
  for (const file of readdirSync(fromRoot("examples")).filter((name) => name.endsWith(".yaml"))) {
    const scenario = example(file.replace(".yaml", ""));
    assert.equal(new Redactor().redact([scenario]).clean[0], scenario, file);
  }
});
