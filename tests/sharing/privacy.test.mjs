import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { act, played, scenarioIn } from "../support/store.mjs";

const text = readFileSync(new URL("fixtures/private.yaml", import.meta.url), "utf8");
const held = (store) => JSON.stringify(store.state.branches);
const podNames = (store) => store.state.viewModel.view.pods.map(({ name }) => name);

test("no way into the store lets a private value in", async () => {
  const store = await played(scenarioIn(text));
  for (const field of ["annotations", "data", "env", "command"])
    assert.ok(store.state.removed.includes(field), field);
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

  // As after a reload: only the stand-ins are there.
  const reopened = await played(store.scenario);
  assert.deepEqual([podNames(reopened), reopened.state.removed], [before, []]);
  const changed = structuredClone(reopened.scenario.cluster.at(-1));
  changed.spec.template.spec.containers[0].env[0].value = "another";
  await act(reopened, "Change", { apply: changed });
  assert.equal((await reopened.query("objects", { kind: "ReplicaSet" })).length, 2);
});

test("an annotation that is not a string is still refused", async () => {
  await assert.rejects(played(scenarioIn(text.replace("hush-team", "8080"))), /node-a/);
});
