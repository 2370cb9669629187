// The main path in a stock Firefox, which Puppeteer can drive and Playwright cannot.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { findProgram, run } from "../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "../../web/build/serve.mjs";

async function findFirefox() {
  const find = () => process.env.SCHEDSCOPE_FIREFOX || findProgram("firefox", "firefox-esr");
  if (!find() && process.getuid?.() === 0 && findProgram("apt-get")) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    await run("apt-get", ["update", "-qq"], { env });
    await run("apt-get", ["install", "-qqy", "--no-install-recommends", "firefox-esr"], { env });
  }
  return find();
}

test("in Firefox, an uncordon places the waiting pod, and a form adds another", async (t) => {
  const executablePath = await findFirefox();
  if (!executablePath) return t.skip("put Firefox on PATH, or set SCHEDSCOPE_FIREFOX");
  const server = await serve(fromRoot("dist/site"), { base: "/some/sub-path/" });
  t.after(() => server.close());
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(`${server.url}playground.html`);

  // A mutation observer does not see into shadow roots, so this polls.
  const find = async (view, selector) => {
    const look = (view, selector) =>
      ["sched-playground", ...view.split(" ")]
        .reduce((root, name) => root?.querySelector(name)?.shadowRoot, document)
        ?.querySelector(selector);
    return page.waitForFunction(look, { polling: 50, timeout: 60_000 }, view, selector);
  };
  const picture = "sched-stage sched-picture";
  await find(picture, '.unschedulable [data-pod="default/train"]');
  await (await find("sched-prompt", "button")).click();
  await find(picture, ".answer.woken");
  await find(picture, '[data-node="node-c"] [data-state="Bound"]');

  await (await page.$('>>> [aria-label="Add a pod"]')).click();
  await (await find("sched-form", "dialog[open] .primary")).click();
  await find(picture, '[data-pod="default/pod-1"][data-state="Bound"]');
  assert.deepEqual(faults, []);
});
