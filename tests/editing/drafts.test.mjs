import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Drafts } from "../../web/src/model/editing/drafts.ts";

const KEY = "schedscope.draft.plugin";
const FIXTURE = readFileSync(new URL("fixtures/draft-1.json", import.meta.url), "utf8").trim();

/** Each call of `load` is the same tab's page, loaded again. */
function newTab(entries) {
  const stored = new Map(entries);
  const storage = {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
    removeItem: (key) => stored.delete(key),
  };
  return { stored, storage, load: () => Object.assign(new Drafts(), { storage: () => storage }) };
}

test("version 1 is read, and is what is written", () => {
  const fields = newTab([[KEY, FIXTURE]])
    .load()
    .read("plugin");
  assert.deepEqual(fields, { name: "Mine", code: "const filter = () => true;\n" });
  const { stored, load } = newTab();
  load().write("plugin", fields);
  assert.deepEqual([...stored], [[KEY, FIXTURE]]);
});

test("a draft that was used leaves nothing in storage", () => {
  const { stored, load } = newTab([[KEY, FIXTURE]]);
  const drafts = load();
  drafts.write("plugin", undefined);
  assert.deepEqual([drafts.read("plugin"), stored.size], [undefined, 0]);
});

test("a damaged or newer entry is no draft", () => {
  const newer = FIXTURE.replace('"version":1', '"version":2');
  for (const text of ["{", "7", '{"version":1}', '{"version":1,"fields":{"a":1}}', newer]) {
    const { load } = newTab([[KEY, text]]);
    assert.equal(load().read("plugin"), undefined, text);
  }
});

test("a draft that cannot be stored lasts as long as the page, and no older one comes back", () => {
  const full = newTab([[KEY, FIXTURE]]);
  full.storage.setItem = () => assert.fail("full");
  for (const [tab, code] of [
    [full, "short"],
    [newTab([[KEY, FIXTURE]]), "x".repeat(3e6)],
  ]) {
    const drafts = tab.load();
    drafts.write("plugin", { code });
    assert.deepEqual([drafts.read("plugin"), drafts.isUnstored("plugin")], [{ code }, true]);
    assert.equal(tab.load().read("plugin"), undefined);
  }
});
