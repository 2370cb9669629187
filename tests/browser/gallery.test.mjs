import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { audit } from "../support/audit.mjs";
import { eventually, useSite } from "../support/playground.mjs";

const visit = useSite();

const topic = (page, id) => page.locator(`section#${id}`);
const textIn = (figure, name) => figure.getByRole("group", { name, exact: true }).textContent();

test("a link opens at its topic, and figures that are far away do not start", async (t) => {
  const page = await visit(t, "gallery.html#spread");
  const figure = topic(page, "spread").locator("sched-scope").first();
  await eventually(() => textIn(figure, "Node node-c"), /web-4/);
  assert.equal(await topic(page, "scheduler").getByRole("figure").count(), 0);
  assert.equal(await topic(page, "sampling").getByRole("figure").count(), 0);

  const link = page.getByRole("navigation", { name: "Topics" }).getByText("Large clusters");
  await link.click();
  await topic(page, "sampling").getByRole("figure").waitFor();
  await eventually(() => link.getAttribute("aria-current"), "location");
});

test("the snippet runs as written, and the SVG follows the control", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await visit(t, "gallery.html#overhead", { permissions });
  const section = topic(page, "overhead");
  await section.getByRole("slider", { name: "overhead" }).press("End");
  await eventually(() => textIn(section, "Node node-c"), /1 cpu short/);

  await section.getByText("Snippet and SVG").click();
  const saved = page.waitForEvent("download");
  await section.getByRole("button", { name: "Download SVG" }).click();
  assert.equal((await saved).suggestedFilename(), "overhead.svg");
  assert.match(readFileSync(await (await saved).path(), "utf8"), /^<svg.*Pending.*3 cpu short/s);

  await section.getByRole("button", { name: "Copy snippet" }).click();
  await section.getByRole("status").getByText("Copied.").waitFor();
  const report = await page.evaluate(async () => {
    document.body.innerHTML = await navigator.clipboard.readText();
    return document.querySelector("sched-scope").runToEnd();
  });
  assert.equal(report.pods["default/build"].node, "node-c");
});

for (const [colorScheme, width] of [
  ["light", 1360],
  ["dark", 320],
]) {
  test(`the gallery is accessible: ${colorScheme}, ${width} px`, async (t) => {
    const page = await visit(t, "gallery.html#spread", {
      colorScheme,
      viewport: { width, height: 900 },
    });
    await topic(page, "spread").getByRole("slider").first().waitFor();
    await topic(page, "spread").getByText("Snippet and SVG").first().click();
    await page.getByRole("button", { name: "Copy SVG" }).waitFor();
    await audit(page, "the gallery");
  });
}

test("on a phone, a figure's release and links share one line", async (t) => {
  const page = await visit(t, "gallery.html#overhead", { viewport: { width: 320, height: 900 } });
  const exhibit = page.locator("#overhead sched-exhibit");
  const link = await exhibit.getByRole("link", { name: "Playground" }).boundingBox();
  const release = await exhibit.getByText("Kubernetes 1.36", { exact: true }).boundingBox();
  assert.ok(link.y < release.y + release.height, `the link is ${link.y - release.y} px lower`);
});
