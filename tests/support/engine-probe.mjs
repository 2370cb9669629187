// Looks into a page's engines, by running a few lines before their scripts.
import { readFile } from "node:fs/promises";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

/** As an init script, it finds the engines on a page's own thread. */
export function probe(options = {}) {
  const { instantiate } = WebAssembly;
  globalThis.engineMemories = [];
  globalThis.wreckEngine = () => {
    new Uint8Array(globalThis.engineMemories.at(-1).buffer).fill(0xfd);
  };
  globalThis.starveEngine = () => {
    globalThis.engineMemories.at(-1).grow = () => {
      throw new RangeError("no more memory");
    };
  };
  WebAssembly.instantiate = async (code, imports) => {
    const instance = await instantiate(code, imports);
    globalThis.engineMemories.push(
      Object.values(instance.exports).find((part) => part instanceof WebAssembly.Memory),
    );
    if (options.starved) globalThis.starveEngine();
    return instance;
  };
  const { encode } = TextEncoder.prototype;
  TextEncoder.prototype.encode = function (text) {
    if (options.trapsAt && text.includes(options.trapsAt)) globalThis.wreckEngine();
    return encode.call(this, text);
  };
}

const ENGINE_WORKER = /\/(engine|dump)-worker[^/]*\.js$/;

/**
 * Call it before the page starts its Workers; each takes `options` as they are then. With `starved`
 * no engine's memory can grow, and each traps at a request that has the text `trapsAt`.
 */
export function probeEngines(context, options = {}) {
  return context.route(ENGINE_WORKER, async (route) => {
    // Not `route.fetch`, which throws if the page closes while a new engine starts.
    const file = fromRoot(`dist/site/assets${ENGINE_WORKER.exec(route.request().url())[0]}`);
    const body = `(${probe})(${JSON.stringify(options)});\n${await readFile(file, "utf8")}`;
    await route.fulfill({ contentType: "text/javascript", body });
  });
}

const newestThread = (page) =>
  page.workers().findLast((worker) => ENGINE_WORKER.test(worker.url())) ?? page;

export function engineBytes(page) {
  return newestThread(page).evaluate(() => globalThis.engineMemories.at(-1).buffer.byteLength);
}

/** Overwrites the newest engine's memory, so that its next call really traps. */
export function wreckEngine(page) {
  return newestThread(page).evaluate(() => globalThis.wreckEngine());
}

/** Lets the newest engine's memory grow no further. */
export function starveEngine(page) {
  return newestThread(page).evaluate(() => globalThis.starveEngine());
}

/** What the notice of a crash offers for a bug report. */
export async function bugReport(page) {
  const downloaded = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download the scenario for a bug report" }).click();
  return readFile(await (await downloaded).path(), "utf8");
}
