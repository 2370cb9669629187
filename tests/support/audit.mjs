import axe from "axe-core";
import assert from "node:assert/strict";

/** Fails on any axe violation, and if the page or an open dialog scrolls sideways. */
export async function audit(page, view) {
  await page.evaluate(`void (window.axe ?? (() => { ${axe.source} })())`);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({
      rules: { "target-size": { enabled: true } },
      resultTypes: ["violations"],
    }),
  );
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
  assert.deepEqual(found, [], view);
  const overflows = (boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length;
  const scrolling = await page.locator("html, dialog[open] .body").evaluateAll(overflows);
  assert.equal(scrolling, 0, `${view} scrolls sideways`);
}
