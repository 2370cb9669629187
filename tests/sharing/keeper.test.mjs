import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { recallOwnCode } from "../../web/src/editing/own-code.ts";
import { Keeper } from "../../web/src/sharing/keeper.ts";
import { decodeLink, encodeLink } from "../../web/src/sharing/link.ts";
import { Consent } from "../../web/src/store/consent.ts";
import { act, example, newStore } from "../support/store.mjs";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const EXAMPLES = [example("cordon"), example("taints")];

class MemoryStorage extends Map {
  room = Infinity;
  get length() {
    return this.size;
  }
  key = (index) => [...this.keys()][index];
  getItem = (key) => this.get(key) ?? null;
  removeItem = (key) => this.delete(key);
  setItem(key, value) {
    if (!this.has(key) && this.size >= this.room) throw new DOMException("", "QuotaExceededError");
    this.set(key, value);
  }
}

async function openTab(local, { session = new MemoryStorage(), reloaded, hash = "" } = {}) {
  const store = newStore();
  const tab = {
    local: typeof local === "function" ? local : () => local,
    session: () => session,
    reloaded,
    fragment: () => hash,
    clearFragment: () => (hash = ""),
  };
  const keeper = new Keeper(store, tab, EXAMPLES, () => undefined);
  await keeper.start();
  return {
    store,
    keeper,
    do: (label) => act(store, label, { wait: "1s" }),
    last: () => store.scenario.steps.at(-1).note,
    reload: () => openTab(local, { session, hash, reloaded: true }),
    duplicate: () => openTab(local, { session: new MemoryStorage(session), hash }),
  };
}

test("branches and the position survive a reload, in one entry", async () => {
  const local = new MemoryStorage();
  const tab = await openTab(local);
  await tab.do("One");
  await tab.store.seek({ beat: 2 });
  const again = await tab.reload();
  assert.equal(again.store.state.branches.length, 2);
  assert.deepEqual(
    again.store.state.branches,
    JSON.parse(JSON.stringify(tab.store.state.branches)),
  );
  assert.deepEqual([again.store.state.branch, again.store.state.position.beat], [1, 2]);
  await again.do("Two");
  assert.equal(local.size, 1);
});

test("a second tab and a duplicated one each keep their own work", async () => {
  const local = new MemoryStorage();
  const first = await openTab(local);
  await first.do("Common");
  const tabs = [first, await openTab(local), await (await first.duplicate()).reload()];
  for (const [index, tab] of tabs.entries()) {
    assert.equal(tab.last(), "Common");
    await tab.do(`Tab ${index}`);
  }
  for (const [index, tab] of tabs.entries())
    assert.equal((await tab.reload()).last(), `Tab ${index}`);
});

test("opening an example leaves earlier work on the shelf, and adds nothing to it", async () => {
  const tab = await openTab(new MemoryStorage());
  await tab.do("Mine");
  await tab.store.open(EXAMPLES[1], "Open");
  const again = await tab.reload();
  assert.equal(again.store.scenario, EXAMPLES[1]);
  const [entry, ...others] = again.keeper.shelf.entries();
  await again.keeper.openSaved(entry.key);
  assert.deepEqual([again.last(), others], ["Mine", []]);
});

test("full storage warns until there is room, and blocked storage warns too", async () => {
  const local = Object.assign(new MemoryStorage([["schedscope.work.old", "{"]]), { room: 1 });
  const full = await openTab(local);
  assert.deepEqual(full.keeper.warnings, ["Your saved work is damaged."]);
  await full.do("Mine");
  assert.match(full.keeper.warnings.join(), /storage is full/);
  full.keeper.discard("schedscope.work.old");
  assert.deepEqual([full.keeper.warnings, (await full.reload()).last()], [[], "Mine"]);

  const blocked = await openTab(() => assert.fail("denied"));
  await blocked.do("Mine");
  assert.match(blocked.keeper.warnings.join(), /storage is blocked/);
});

test("no link, good or bad, touches saved work", async () => {
  const local = new MemoryStorage();
  await (await openTab(local)).do("Mine");
  const saved = [...local];
  const good = fixture("link-1.txt").trim();
  const shared = await decodeLink(good);
  const scenario = { ...EXAMPLES[0], kubernetes: "1.99" };
  for (const [hash, warning, last] of [
    [good, /^$/, "Uncordon"],
    [await encodeLink({ ...shared, digest: "0" }), /plays differently/, "Uncordon"],
    [good.slice(0, 99), /link is damaged/, "Mine"],
    ["#share=2.x", /newer schedscope/, "Mine"],
    [
      await encodeLink({ ...shared, branch: 0, branches: [{ name: "", scenario }] }),
      /1\.99/,
      "Mine",
    ],
  ]) {
    const tab = await openTab(local, { hash });
    assert.match(tab.keeper.warnings.join(), warning);
    assert.deepEqual([tab.last(), [...local]], [last, saved]);
  }
  const tab = await openTab(local, { hash: good });
  await tab.do("Theirs, changed");
  assert.equal((await tab.reload()).last(), "Theirs, changed");
  assert.deepEqual([[...local][0], local.size], [saved[0], 2]);
});

test("saved work of version 1 opens, and newer work is left alone", async () => {
  const text = JSON.stringify(JSON.parse(fixture("saved-work-1.json")));
  assert.equal(
    (await openTab(new MemoryStorage([["schedscope.work.a", text]]))).last(),
    "Uncordon",
  );

  const newer = text.replace('"version":1', '"version":2');
  const local = new MemoryStorage([["schedscope.work.a", newer]]);
  const tab = await openTab(local);
  assert.match(tab.keeper.warnings.join(), /newer schedscope/);
  await tab.do("Mine");
  assert.equal(local.get("schedscope.work.a"), newer);
});

test("a tab's bookmark of version 1 leads back to its work and its position", async () => {
  const local = new MemoryStorage([["schedscope.work.a", fixture("saved-work-1.json")]]);
  const session = new MemoryStorage([["schedscope.tab.1", fixture("tab-1.json")]]);
  const tab = await openTab(local, { session, reloaded: true });
  assert.deepEqual([tab.last(), tab.store.state.position.beat], ["Uncordon", 1]);
});

test("one's own code of version 1 runs unasked, and no other", async (t) => {
  const stored = fixture("own-code-1.json");
  globalThis.localStorage = new MemoryStorage([["schedscope.own-code.v1", stored]]);
  t.after(() => delete globalThis.localStorage);
  const consent = new Consent();
  recallOwnCode(consent);
  const [code] = JSON.parse(stored);
  assert.deepEqual(await consent.require({ plugins: [{ code }] }), [code]);
  await assert.rejects(consent.require({ plugins: [{ code: `${code} ` }] }), /not run/);
});
