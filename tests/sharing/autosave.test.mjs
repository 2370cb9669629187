import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { recallOwnCode } from "../../web/src/model/editing/own-code.ts";
import { decodeLink, encodeLink } from "../../web/src/model/sharing/link.ts";
import { Consent } from "../../web/src/model/store/consent.ts";
import { example } from "../support/store.mjs";
import { EXAMPLES, MemoryStorage, openTab } from "../support/tab.mjs";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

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

test("opening an example leaves earlier work saved, and saves nothing new", async () => {
  const tab = await openTab(new MemoryStorage());
  await tab.do("Mine");
  await tab.store.open(EXAMPLES[1], "Open");
  const again = await tab.reload();
  assert.equal(again.store.scenario, EXAMPLES[1]);
  const [entry, ...others] = again.autosave.savedWork.entries();
  await again.autosave.openSaved(entry.key);
  assert.deepEqual([again.last(), others], ["Mine", []]);
});

test("full storage warns until there is room, and blocked storage warns too", async () => {
  const local = Object.assign(new MemoryStorage([["schedscope.work.old", "{"]]), { room: 1 });
  const full = await openTab(local);
  assert.deepEqual(full.autosave.warnings, ["Your saved work is damaged."]);
  await full.do("Mine");
  assert.match(full.autosave.warnings.join(), /storage is full/);
  full.autosave.discard("schedscope.work.old");
  assert.deepEqual([full.autosave.warnings, (await full.reload()).last()], [[], "Mine"]);

  const blocked = await openTab(() => assert.fail("denied"));
  await blocked.do("Mine");
  assert.match(blocked.autosave.warnings.join(), /storage is blocked/);
});

test("no link, good or bad, touches saved work", async () => {
  const local = new MemoryStorage();
  await (await openTab(local)).do("Mine");
  const saved = [...local];
  const good = fixture("link-2.txt").trim();
  const shared = await decodeLink(good);
  const scenario = { ...EXAMPLES[0], kubernetes: "1.99" };
  for (const [hash, warning, last] of [
    [good, /^$/, "Uncordon"],
    [await encodeLink({ ...shared, digest: "0" }), /plays differently/, "Uncordon"],
    [good.slice(0, 99), /link is damaged/, "Mine"],
    ["#share=4.x", /newer schedscope/, "Mine"],
    [
      await encodeLink({ ...shared, branch: 0, branches: [{ ...shared.branches[0], scenario }] }),
      /1\.99/,
      "Mine",
    ],
  ]) {
    const tab = await openTab(local, { hash });
    assert.match(tab.autosave.warnings.join(), warning);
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

  const newer = text.replace('"version":1', '"version":4');
  const local = new MemoryStorage([["schedscope.work.a", newer]]);
  const tab = await openTab(local);
  assert.match(tab.autosave.warnings.join(), /newer schedscope/);
  await tab.do("Mine");
  assert.equal(local.get("schedscope.work.a"), newer);
});

test("a tab's bookmark of version 1 leads back to its work and its position", async () => {
  const local = new MemoryStorage([["schedscope.work.a", fixture("saved-work-1.json")]]);
  const session = new MemoryStorage([["schedscope.tab.1", fixture("tab-1.json")]]);
  const tab = await openTab(local, { session, reloaded: true });
  assert.deepEqual([tab.last(), tab.store.state.position.beat], ["Uncordon", 1]);
});

test("a link of version 1 opens at its moment, though waiting at Permit has a beat now", async () => {
  const scenario = example("permit");
  const leadAt = async (beat) => {
    const work = { version: 1, branches: [{ name: "", scenario }], branch: 0, beat, digest: "" };
    const hash = `#share=1.${deflateSync(JSON.stringify(work)).toString("base64url")}`;
    const { lead } = (await openTab(new MemoryStorage(), { hash })).store.state.viewModel.now;
    return lead.stage ?? lead.type;
  };
  assert.deepEqual(await Promise.all([5, 6, 7, 8].map(leadAt)), [
    "requeue",
    "waiting",
    "allowed",
    "bound",
  ]);
});

for (const version of [2, 3]) {
  test(`a link and saved work of version ${version} open each branch where it was left`, async () => {
    const local = new MemoryStorage([["schedscope.work.a", fixture(`saved-work-${version}.json`)]]);
    const session = new MemoryStorage([["schedscope.tab.2", fixture("tab-2.json")]]);
    const saved = await openTab(local, { session, reloaded: true });
    const linked = await openTab(new MemoryStorage(), {
      hash: fixture(`link-${version}.txt`).trim(),
    });
    assert.equal(saved.autosave.name, "Night shift");
    for (const { store, autosave, last } of [saved, linked]) {
      assert.deepEqual([autosave.warnings, last(), store.state.clock], [[], "Uncordon", 130_000]);
      await store.switchBranch(0);
      assert.equal(store.state.clock, 107_000);
    }
  });
}

test("saved work keeps its name through changes, and a copy says that it is one", async () => {
  const local = new MemoryStorage();
  const tab = await openTab(local);
  await tab.do("One");
  const other = await openTab(local);
  other.autosave.rename(other.autosave.key, "Mine");
  await tab.do("Two");
  await other.do("Three");
  const listed = tab.autosave.savedWork
    .entries()
    .map(({ title, lastStep }) => `${title}: ${lastStep}`);
  assert.deepEqual(listed.sort(), ["Mine (copy): Three", "Mine: Two"]);
});

test("undoing an opening returns to the earlier entry, and overwrites no other", async () => {
  const tab = await openTab(new MemoryStorage());
  await tab.do("First");
  const { key } = tab.autosave;
  await tab.store.open({ ...EXAMPLES[1], steps: [{ note: "Second" }] }, "Load");
  await tab.store.undo();
  await tab.do("First, changed");
  const listed = tab.autosave.savedWork.entries().map(({ lastStep }) => lastStep);
  assert.deepEqual([tab.autosave.key, listed.sort()], [key, ["First, changed", "Second"]]);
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
