import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { ESSAY, PAGES } from "../../web/src/apps/site/pages.mjs";
import { audit } from "../support/audit.mjs";
import { filesUnder } from "../support/files.mjs";
import { eventually, Reader, useSite } from "../support/playground.mjs";

const visit = useSite();

/** Of addresses in `dist/site`, those that name no file, or no heading in the manual. */
function broken(urls) {
  assert.ok(urls.length > 0);
  return urls
    .filter((url) => {
      if (!existsSync(url)) return true;
      if (!url.hash || !url.pathname.includes("/docs/")) return false;
      return !readFileSync(url, "utf8").includes(`id="${url.hash.slice(1)}"`);
    })
    .map(String);
}

test("the first screen has a whole figure that answers its control, and offers more", async (t) => {
  const page = await visit(t, "", { viewport: { width: 1280, height: 720 } });
  const node = (name) => page.getByRole("group", { name: `Node ${name}` }).textContent();
  await eventually(() => node("node-c"), /chosen/);
  await page.getByRole("slider", { name: "train requests" }).press("End");
  await eventually(() => node("node-c"), /1 cpu short/);
  const { y, height } = await page.locator("sched-scope").boundingBox();
  assert.ok(y + height <= 720, `the figure ends at ${y + height} px`);

  const reader = new Reader(page);
  await reader.press("Preemption");
  await eventually(() => node("node-c"), /evicts batch/);
  await page.getByRole("link", { name: "Build your own cluster" }).click();
  await page.locator("sched-playground sched-stage").waitFor();
});

test("a share link opens in the playground, even from the front page's address", async (t) => {
  const fragment = readFileSync(fromRoot("tests/sharing/fixtures/link-1.txt"), "utf8").trim();
  const direct = await visit(t, `playground.html${fragment}`);
  await direct.locator("sched-stage").waitFor();
  const title = (page) => page.locator("sched-playground h1").innerText();
  const forwarded = await visit(t, fragment);
  await eventually(() => title(forwarded), await title(direct));
});

test("the header leads to every page and marks it, and the theme goes along", async (t) => {
  const page = await visit(t, "docs/cli.html", { colorScheme: "light" });
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  const links = page.getByRole("navigation", { name: "Site" }).getByRole("link");
  const pages = [
    ESSAY,
    ...PAGES.filter(({ label }) => label),
    { name: "docs/index", label: "Manual" },
  ];
  for (const { name, label } of pages) {
    await links.getByText(label, { exact: true }).click();
    await page.waitForURL(`**/${name}.html`);
    await page.getByRole("heading", { level: 1 }).first().waitFor();
    assert.equal(await links.and(page.locator("[aria-current=page]")).innerText(), label);
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  }
});

test("the header's links take two lines on the narrowest phone, the first beside the name", async (t) => {
  const page = await visit(t, "docs/cli.html", { viewport: { width: 320, height: 640 } });
  const links = page.getByRole("navigation", { name: "Site" }).getByRole("link");
  await links.last().waitFor();
  const tops = await links.evaluateAll((all) => all.map(({ offsetTop }) => offsetTop));
  assert.equal(new Set(tops.slice(1)).size, 1);
  const name = await page.getByRole("link", { name: "schedscope", exact: true }).boundingBox();
  const first = await links.first().boundingBox();
  assert.ok(first.x > name.x + name.width && first.y < name.y + name.height);
});

test("every link on the front page leads somewhere", async (t) => {
  const page = await visit(t, "");
  await page.getByRole("heading", { level: 1 }).waitFor();
  const links = await page.getByRole("link").evaluateAll((all) => all.map(({ href }) => href));
  const site = pathToFileURL(fromRoot("dist/site/index.html"));
  assert.deepEqual(broken(links.map((href) => new URL(href.replace(page.url(), ""), site))), []);
});

test("every link and picture in the manual leads somewhere", () => {
  const urls = filesUnder("dist/site/docs", /\.html$/).flatMap((file) =>
    [
      ...readFileSync(fromRoot(file), "utf8").matchAll(/<(?:a href|img src)="(?!https?:)(.*?)"/g),
    ].map(([, href]) => new URL(href, pathToFileURL(fromRoot(file)))),
  );
  assert.deepEqual(broken(urls), []);
});

test("the manual lists every page in the README's order, and needs no script", async (t) => {
  const page = await visit(t, "docs/", { javaScriptEnabled: false });
  const listed = [];
  for (const link of await page.locator("main td:first-child a").all()) {
    listed.push(`docs/${(await link.getAttribute("href")).replace(/html$/, "md")}`);
  }
  assert.deepEqual(listed.toSorted(), filesUnder("docs", /\.md$/));
  const [, table] = readFileSync(fromRoot("README.md"), "utf8").split("## Manual");
  assert.deepEqual(listed.slice(0, 5), table.match(/docs\/[\w-]+\.md/g).slice(0, 5));

  await page.getByRole("main").getByRole("link", { name: "Scenarios", exact: true }).click();
  await page.getByRole("navigation", { name: "On this page" }).getByText("Faults").click();
  assert.match(page.url(), /docs\/scenarios\.html#faults$/);
});

for (const [colorScheme, width] of [
  ["light", 1360],
  ["dark", 320],
]) {
  test(`the front page and a live figure in the manual: ${colorScheme}, ${width} px`, async (t) => {
    const page = await visit(t, "", { colorScheme, viewport: { width, height: 900 } });
    await page.locator("[data-pod]").first().waitFor();
    await audit(page, "the front page");

    await page.goto(`${page.url()}docs/scenarios.html`);
    const figure = page.locator("sched-scope").first();
    await figure.scrollIntoViewIfNeeded();
    await figure.getByRole("link", { name: "playground" }).waitFor();
    await audit(page, "the manual");
  });
}

test("a page whose script does not run says what it needs", async (t) => {
  const page = await visit(t, "playground.html", { javaScriptEnabled: false });
  assert.match(await page.getByRole("main").innerText(), /needs JavaScript and a web server/);
});

test("the site serves the package's schemas", () => {
  const read = (folder, name) => readFileSync(fromRoot(folder, name), "utf8");
  for (const name of ["scenario.json", "lesson.json"]) {
    assert.equal(read("dist/site/schema", name), read("dist/schema", name));
  }
});
