// The `embedding` stage: each example is built under a sub-path, and read as a visitor would.
import assert from "node:assert/strict";
import { appendFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { runScenario } from "schedscope";
import { serve } from "../../web/build/serve.mjs";
import { snippetFor } from "../../web/src/apps/builder/snippets.ts";
import { launchBrowser } from "../support/browser.mjs";
import { HOSTILE, isDark, press, sentenceOf } from "../support/embed.mjs";
import { buildExample, siteFolder } from "./generators.mjs";

const click = (selector) => (page) =>
  page.locator(selector).filter({ visible: true }).first().click();

/** `second` is the source of the second page. A `singlePage` site navigates without a reload. */
const SITES = {
  plain: { second: "requests.html", darken: click("#dark") },
  mkdocs: {
    second: "docs/requests.md",
    singlePage: true,
    darken: click('label[title="Switch to dark mode"]'),
  },
  sphinx: { second: "requests.rst", darken: click(".theme-toggle") },
  hugo: { second: "content/requests.md", darken: click("#dark") },
  mdbook: {
    second: "src/requests.md",
    async darken(page) {
      await page.getByRole("button", { name: "Change theme" }).click();
      await page.getByRole("menuitem", { name: "Navy" }).click();
    },
  },
  docusaurus: {
    second: "docs/requests.md",
    singlePage: true,
    darken: click('button[aria-label*="dark and light"]'),
  },
};

/** What the builder page would give for these is pasted at the end of the second page. */
const PASTED = [HOSTILE.replaceAll("{{", "{ {"), HOSTILE];
const OPTIONS = { panels: "title inspector", step: "end", editable: "" };

async function paste(name, file) {
  const snippets = PASTED.map((yaml) => `\n${snippetFor(name, yaml, OPTIONS)}`).join("");
  if (name !== "plain") return appendFile(file, snippets);
  const page = await readFile(file, "utf8");
  await writeFile(
    file,
    page.replace("</main>", () => `${snippets}</main>`),
  );
}

const browser = await launchBrowser();
after(() => browser.close());

for (const [name, { second, singlePage = false, darken }] of Object.entries(SITES)) {
  test(name, async (t) => {
    const server = await serve(siteFolder(name), { base: "/team/notes/" });
    t.after(() => server.close());
    await buildExample(name, server.url, (source) => paste(name, join(source, second)));
    const page = await browser.newPage({ reducedMotion: "reduce" });
    t.after(() => page.close());
    const faults = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("request", (request) => {
      if (!request.url().startsWith(new URL(server.url).origin)) faults.push(request.url());
    });
    await page.goto(server.url);
    const scopes = page.locator("sched-scope");
    const scope = scopes.first();

    await t.test("runs the adapter's scenario, with its options", async () => {
      await press(scope, "Play");
      await sentenceOf(scope, "web is bound to node-a.");
      await scope.getByRole("button", { name: "Edit YAML" }).waitFor();
    });

    await t.test("keeps its keys from the page", async () => {
      await press(scope, "Step back");
      await page.keyboard.press("ArrowRight");
      await sentenceOf(scope, "web is bound to node-a.");
      // mdBook turns the page on an arrow, and Material on a letter.
      for (const key of ["ArrowRight", "n", ".", "s", "/"]) await page.keyboard.press(key);
      await press(scope, "Edit YAML");
      const editor = scope.locator(".cm-content");
      await editor.click();
      await page.keyboard.press("Control+Home");
      await page.keyboard.type("# n.p,s/f?");
      assert.match(await editor.innerText(), /^# n\.p,s\/f\?title/);
      assert.equal(page.url(), server.url);
    });

    await t.test("follows the theme switch", async () => {
      await isDark(scope, false);
      await darken(page);
      await isDark(scope, true);
    });

    await t.test("runs the next page's code block, and lets the first figure go", async () => {
      await scope.evaluate((element) => (globalThis.left = element));
      await page.getByRole("link", { name: "Requests" }).filter({ visible: true }).first().click();
      await page.getByRole("heading", { name: "Requests" }).waitFor();
      const { pods } = await scope.evaluate((element) => element.runToEnd());
      assert.equal(pods["default/train"].node, "large");
      const left = await page.evaluate(
        () => globalThis.left && { open: !!globalThis.left.scenario },
      );
      assert.deepEqual(left, singlePage ? { open: false } : undefined);
    });

    await t.test("takes the builder's snippets, whatever text they hold", async () => {
      for (const [index, yaml] of PASTED.entries()) {
        const pasted = scopes.nth(index + 1);
        const report = await pasted.evaluate((element) => element.runToEnd());
        assert.deepEqual(report, await runScenario(yaml));
        const options = await pasted.evaluate(({ panels, editable }) => ({ panels, editable }));
        assert.deepEqual(options, { panels: OPTIONS.panels, editable: true });
      }
    });

    await t.test("prints the rendered picture", async () => {
      await page.emulateMedia({ media: "print" });
      const picture = scope.getByAltText("The pod train is placed");
      await picture.waitFor();
      await picture.evaluate((image) => image.decode());
      assert.deepEqual(faults, []);
    });
  });
}
