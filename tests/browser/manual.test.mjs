import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { manualPassages } from "../../web/build/passages.mjs";
import { audit } from "../support/audit.mjs";
import { eventually, useSite } from "../support/playground.mjs";

const visit = useSite();
const ESSAY = "docs/how-it-works.html";
const nodeIn = (figure, name) => figure.getByRole("group", { name: `Node ${name}` }).textContent();

test("on a phone, the essay's figures take their stills' places, and print as stills", async (t) => {
  const page = await visit(t, "", { colorScheme: "dark", viewport: { width: 320, height: 640 } });
  await page.getByRole("link", { name: "Read how it works" }).click();
  const figure = page.locator("figure").first();
  await figure.getByRole("slider", { name: "db requests" }).press("End");
  await eventually(() => nodeIn(figure, "node-b"), /2 cpu short/);
  await page.locator("figure").last().getByRole("slider").waitFor();
  assert.equal(await page.locator("picture:visible").count(), 0);
  await audit(page, "the essay");

  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("sched-scope:visible").count(), 0);
  assert.equal(await page.locator("picture:visible").count(), await page.locator("h3[id]").count());
});

test("a link to a section of the essay stays there while the figures start", async (t) => {
  const page = await visit(t, `${ESSAY}#three-queues`, { viewport: { width: 360, height: 640 } });
  await page.locator("figure").last().getByRole("slider").waitFor();
  const { y } = await page.getByRole("heading", { name: "Three queues" }).boundingBox();
  assert.ok(y >= 0 && y < 100, `the heading is at ${y} px`);
});

test("without JavaScript, each figure of the essay has a picture, its words and a caption", async (t) => {
  const page = await visit(t, ESSAY, { javaScriptEnabled: false });
  const figures = await page.locator("figure").evaluateAll((all) =>
    all.map((figure) => {
      const { naturalWidth, alt } = figure.querySelector("img");
      return (
        naturalWidth > 0 && alt.length > 20 && figure.querySelector("figcaption").checkVisibility()
      );
    }),
  );
  assert.deepEqual(new Set(figures), new Set([true]));
  await page.getByRole("img", { name: /picks node-b for db/ }).waitFor();
  const backoff = page.getByRole("figure", { name: /It waits in Backoff/ }).getByRole("img");
  assert.match(await backoff.getAttribute("alt"), /back(ing )?off/i);
});

test("the search is fetched on use, shows the query as text, and works by keyboard", async (t) => {
  const page = await visit(t, "docs/glossary.html", { viewport: { width: 320, height: 640 } });
  const field = page.getByRole("searchbox", { name: "Search the manual" });
  const status = () => page.getByRole("search").getByRole("status").innerText();
  const indexes = () =>
    page.evaluate(
      () =>
        performance
          .getEntriesByType("resource")
          .filter(({ name }) => name.includes("manual-finder")).length,
    );
  await field.waitFor();
  assert.equal(await indexes(), 0);
  await field.fill("<img src=x> zzzzqqq");
  await eventually(status, /^No results for “<img src=x> zzzzqqq”/);
  assert.equal(await indexes(), 1);

  await field.press("Escape");
  await eventually(status, "");
  await field.fill("NodePorts");
  await eventually(status, /results for “NodePorts”/);
  await audit(page, "the results");
  await field.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/docs/built-in-plugins.html#nodeports");
});

test("every result leads to a heading of the built manual", () => {
  const passages = manualPassages();
  const html = (page) => readFileSync(fromRoot(`dist/site/docs/${page}.html`), "utf8");
  assert.ok(passages.length > 200);
  assert.deepEqual(
    passages.filter(({ page, section }) => section && !html(page).includes(` id="${section}"`)),
    [],
  );
});
