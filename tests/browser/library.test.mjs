import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "../../web/build/serve.mjs";
import { CORDON } from "../contract/cordon.mjs";
import { launchBrowser } from "../support/browser.mjs";

const WORKER = `
  import { runScenario } from "./browser.js";
  onmessage = async ({ data }) => postMessage(await runScenario(data));`;

test("the library gives Node's report in a page and a Worker, under a strict policy", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "schedscope-"));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync(fromRoot("dist/lib"), folder, { recursive: true });
  writeFileSync(join(folder, "index.html"), "<!doctype html>");
  writeFileSync(join(folder, "worker.js"), WORKER);
  const headers = {
    "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
  };
  const server = await serve(folder, { base: "/lib/", headers });
  context.after(server.close);
  const browser = await launchBrowser();
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);

  const { reports, downloads } = await page.evaluate(async (text) => {
    const { runScenario } = await import("./browser.js");
    const reports = [await runScenario(text), await runScenario(text)];
    const worker = new Worker("worker.js", { type: "module" });
    worker.postMessage(text);
    const reply = await new Promise((resolve) => (worker.onmessage = worker.onerror = resolve));
    const downloads = performance.getEntriesByName(new URL("engine.wasm", location).href).length;
    return { reports: [...reports, reply.data], downloads };
  }, CORDON);
  assert.deepEqual(reports, Array(3).fill(await runScenario(CORDON)));
  assert.equal(downloads, 1);
});
