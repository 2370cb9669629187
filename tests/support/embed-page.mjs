// Pages that hold `<sched-scope>`, served with a copy of dist/embed as a site's owner would.
import assert from "node:assert/strict";
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "../../web/build/serve.mjs";
import { launchBrowser } from "./browser.mjs";

export const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
export const SCRIPT = '<script src="embed/schedscope.js"></script>';
export const CORDON = '<sched-scope src="cordon.yaml"></sched-scope>';
/** Puts what follows it out of sight. */
export const SPACE = '<svg width="1" height="4000"></svg><br>';

/** For one test file. The folder also has the examples, and `files` by name. */
export function useEmbedPages(files = {}) {
  let folder, browser;
  let pages = 0;
  before(async () => {
    folder = await mkdtemp(join(tmpdir(), "schedscope-embed-"));
    await cp(fromRoot("dist/embed"), join(folder, "embed"), { recursive: true });
    await cp(fromRoot("examples"), folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
    browser = await launchBrowser();
  });
  after(() => Promise.all([browser?.close(), rm(folder, { recursive: true })]));

  /** Serves the folder under a sub-path, and resolves to its address. */
  async function host(test, headers) {
    const server = await serve(folder, { base: "/some/sub-path/", headers });
    test.after(() => server.close());
    return server.url;
  }

  /** Fails the test on an uncaught error, and on one in the console unless it is `noisy`. */
  async function open(test, body, { policy = STRICT, file, noisy, init, ...options } = {}) {
    const name = `page-${++pages}.html`;
    const head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>A page</title>';
    await writeFile(join(folder, name), `${head}<main><h1>A page</h1>${body}</main>`);
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(60_000);
    const [faults, responses] = [[], []];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("response", (response) => responses.push(response));
    context.on("console", (line) => {
      const ours = !noisy && !line.location().url.endsWith("favicon.ico");
      if (ours && line.type() === "error") faults.push(line.text());
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    if (init) await context.addInitScript(init);
    const page = await context.newPage();
    const root = file
      ? `file://${folder}/`
      : await host(test, policy ? { "Content-Security-Policy": policy } : {});
    await page.goto(root + name);
    const fetched = () => responses.filter((response) => !/\.(html|ico)$/.test(response.url()));
    return { page, root, fetched, scope: page.locator("sched-scope").first() };
  }

  return { open, host };
}

export function runToEnd(scope) {
  return scope.evaluate((element) => element.runToEnd());
}
