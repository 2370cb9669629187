import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../../web/build/serve.mjs";
import { sourceChanges } from "../../web/build/watch.mjs";

function project(context) {
  const root = mkdtempSync(join(tmpdir(), "schedscope-"));
  context.after(() => rmSync(root, { recursive: true }));
  for (const folder of ["build", "web/build"]) mkdirSync(join(root, folder), { recursive: true });
  return root;
}

test("a watch sees each save and each new folder, and nothing that a build writes", async (t) => {
  const root = project(t);
  const changes = sourceChanges(root);
  t.after(changes.close);
  for (const text of ["first", "second"]) {
    writeFileSync(join(root, "build/saved"), text);
    renameSync(join(root, "build/saved"), join(root, "web/build/site.mjs"));
    assert.deepEqual(await changes.next(), ["web/build/site.mjs"]);
  }
  mkdirSync(join(root, "core"));
  assert.deepEqual(await changes.next(), ["core"]);
  writeFileSync(join(root, "core/pod.h"), "");
  assert.deepEqual(await changes.next(), ["core/pod.h"]);
});

test("a page that is served for reloading can tell that there is a newer build", async (t) => {
  const root = project(t);
  writeFileSync(join(root, "index.html"), "<p>");
  const { url, reloadPages, close } = await serve(root, { reloads: true });
  t.after(close);
  const get = async (path) => (await fetch(url + path)).text();
  const [, own] = /data-build="(.+?)"/.exec(await get(""));
  assert.equal(await get("latest-build"), own);
  reloadPages();
  assert.notEqual(await get("latest-build"), own);
});
