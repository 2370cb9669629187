import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../../web/build/serve.mjs";
import { releaseFiles, writeFiles } from "../../web/build/site.mjs";
import { PAGES } from "../../web/src/apps/site/pages.mjs";
import { eventually, Reader } from "../support/playground.mjs";
import { useLazyParts } from "../support/site-tour.mjs";
import { useBrowser } from "../support/visit.mjs";

const newPage = useBrowser();
const first = await releaseFiles("1.0.0");
const second = await releaseFiles("2.0.0");

const releaseOf = (files) => /data-release="(\w+)"/.exec(files.get("index.html"))[1];
const shownRelease = (page) => page.locator("html").getAttribute("data-release");
const keptReleases = async (page) =>
  (await page.evaluate(() => caches.keys())).map((name) => name.split(" ").at(-1));
const downloaded = (page) =>
  eventually(
    () => page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting),
    true,
  );

/** Visits a host that has the first release, and lets browsers cache every file for a year. */
async function visitHost(t, path) {
  const folder = mkdtempSync(join(tmpdir(), "schedscope-"));
  t.after(() => rmSync(folder, { recursive: true }));
  await writeFiles(folder, first);
  const headers = {
    "Cache-Control": "max-age=31536000",
    "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
  };
  const server = await serve(folder, { base: "/course/tools/", headers });
  t.after(server.close);
  const page = await newPage(t, server.url, { serviceWorkers: "allow" });
  await page.goto(server.url + path);
  await eventually(() => page.evaluate(() => !!navigator.serviceWorker.controller), true);
  const context = page.context();
  return {
    page,
    url: server.url,
    publish: (files) => writeFiles(folder, files),
    async goOffline() {
      await server.close();
      const devTools = await context.newCDPSession(context.pages()[0]);
      await devTools.send("Network.clearBrowserCache");
    },
  };
}

test("after one visit to one page, every page and lazy part works offline", async (t) => {
  const { page, url, goOffline } = await visitHost(t, "docs/cli.html");
  await goOffline();
  for (const path of ["", ...PAGES.map(({ name }) => `${name}.html`), "docs/", "docs/compare"]) {
    await page.goto(url + path);
    await page.getByRole("heading", { level: 1 }).first().waitFor();
    assert.equal(await shownRelease(page), releaseOf(first));
  }
  assert.ok(await page.locator("main img").evaluate(({ naturalWidth }) => naturalWidth > 0));
  await page.getByRole("searchbox").fill("three queues");
  await page.getByRole("link", { name: "works › Three queues" }).click();
  await page.getByRole("slider", { name: "db requests" }).first().waitFor();
  await page.goto(`${url}playground.html`);
  await useLazyParts(new Reader(page));
});

test("a new release shows at the next load, while an open tab keeps its own", async (t) => {
  const { page, url, publish, goOffline } = await visitHost(t, "playground.html");
  await publish(second);

  const newTab = await page.context().newPage();
  await newTab.goto(`${url}playground.html`);
  assert.equal(await shownRelease(newTab), releaseOf(second));
  await eventually(() => new Reader(newTab).podsIn("Unschedulable"), ["train"]);
  const loaded = await newTab.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  assert.ok(loaded.length > 0);
  assert.deepEqual(
    loaded.filter((name) => !second.has(name.slice(url.length))),
    [],
  );
  await downloaded(newTab);
  assert.deepEqual(await keptReleases(newTab), [releaseOf(first), releaseOf(second)]);

  // The host no longer has the first release's scripts.
  await page.bringToFront();
  await useLazyParts(new Reader(page));
  await page.close();

  await eventually(async () => {
    await newTab.goto(`${url}docs/cli.html`);
    return keptReleases(newTab);
  }, [releaseOf(second)]);
  await goOffline();
  await newTab.goto(`${url}playground.html`);
  assert.equal(await shownRelease(newTab), releaseOf(second));
  await eventually(() => new Reader(newTab).podsIn("Unschedulable"), ["train"]);
});

test("a release that is only half uploaded does not replace the one kept", async (t) => {
  const { page, url, publish, goOffline } = await visitHost(t, "docs/cli.html");
  const script = [...second.keys()].find((path) => path.startsWith("assets/codemirror"));
  for (const straggler of [
    ["playground.html", first.get("playground.html")],
    [script, second.get(script).slice(0, 1000)],
  ]) {
    await publish(new Map([...second, straggler]));
    const outcome = await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((resolve) => (installing.onstatechange = resolve));
      return installing.state;
    });
    assert.equal(outcome, "redundant");
    assert.deepEqual(await keptReleases(page), [releaseOf(first)]);
  }

  // The browser's own cache may now hold the broken script, which must not stop the next try.
  await publish(second);
  await page.reload();
  await downloaded(page);
  await goOffline();
  await page.goto(`${url}playground.html`);
  assert.equal(await shownRelease(page), releaseOf(second));
  await eventually(() => new Reader(page).podsIn("Unschedulable"), ["train"]);
});

test("a name under assets never has two contents", () => {
  const shared = [...first.keys()].filter((path) => path.startsWith("assets/") && second.has(path));
  assert.ok(shared.some((path) => /^assets\/engine-\w{8}\.wasm$/.test(path)));
  for (const path of shared) assert.deepEqual(second.get(path), first.get(path), path);
  assert.deepEqual(
    [...first.keys()].filter((path) => /\.(js|css|wasm)$/.test(path) && !/-\w{8}\./.test(path)),
    ["service-worker.js"],
  );
});
