import assert from "node:assert/strict";
import { after, before } from "node:test";
import { launchBrowser } from "./browser.mjs";

export const PATIENCE = 60_000;

/**
 * One browser for a test file. The function that it returns opens a page in a profile of its own,
 * and fails the test on any error in the console or any request outside `home`.
 */
export function useBrowser() {
  let browser;
  before(async () => void (browser = await launchBrowser()));
  after(() => browser?.close());

  return async (test, home, options = {}) => {
    const context = await browser.newContext({
      viewport: { width: 1360, height: 900 },
      reducedMotion: "reduce",
      serviceWorkers: "block",
      ...options,
    });
    const faults = [];
    const isOwn = (url) => [home, "blob:", "data:"].some((start) => url.startsWith(start));
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on("request", (sent) => isOwn(sent.url()) || faults.push(sent.url()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    return context.newPage();
  };
}
