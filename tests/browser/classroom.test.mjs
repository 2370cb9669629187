import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { retype } from "../support/browser.mjs";
import { eventually, Reader } from "../support/playground.mjs";
import { useLazyParts } from "../support/site-tour.mjs";
import { useBrowser } from "../support/visit.mjs";

const newPage = useBrowser();
const folder = mkdtempSync(join(tmpdir(), "schedscope-"));
after(() => rmSync(folder, { recursive: true }));
const file = join(folder, "week 3 #1.html");
copyFileSync(fromRoot("dist/site/schedscope-classroom.html"), file);
const url = pathToFileURL(file).href;

/** Opens the file, renamed and alone in its folder, and follows a link in the header. */
async function open(t, link) {
  const page = await newPage(t, url, { offline: true });
  await page.goto(url);
  await page.getByRole("navigation", { name: "Site" }).getByRole("link", { name: link }).click();
  return page;
}

test("the classroom file has the whole playground, plugins and links included", async (t) => {
  const page = await open(t, "Playground");
  const reader = new Reader(page);
  await useLazyParts(reader);
  await reader.openExample("A cordoned node");
  await reader.tool("Plugin");
  await retype(reader.panel.locator(".cm-content"), 'const filter = () => "not today";');
  await reader.press("Run the plugin");
  await eventually(() => reader.text(reader.panel.getByRole("status")), /played again/);
  await reader.toEnd();
  await eventually(() => reader.tab("Why"), /not today/);

  await reader.openExample("Preemption makes room");
  await reader.press("Share");
  await reader.press("Copy link");
  const link = await reader.dialog.getByRole("textbox", { name: "Link" }).inputValue();
  const other = await newPage(t, url);
  await other.goto(link);
  await other.getByRole("heading", { level: 1, name: "Preemption" }).waitFor();
});

test("the classroom file has the manual, with its pictures and sections", async (t) => {
  const page = await open(t, "Manual");
  await page.getByRole("main").getByRole("link", { name: "Compare", exact: true }).click();
  await eventually(() => page.locator("main img").evaluate((img) => img.naturalWidth > 0), true);
  assert.match(await page.title(), /^Compar/);

  await page.goto(`${url}?page=docs/scenarios#time`);
  const top = () => page.locator("#time").evaluate((one) => one.getBoundingClientRect().top);
  await eventually(async () => Math.abs(await top()) < 100, true);

  await page.getByRole("searchbox").fill("three queues");
  await page.getByRole("link", { name: "works › Three queues" }).click();
  await page.getByRole("slider", { name: "db requests" }).first().waitFor();
});

test("the classroom file plays a lesson, and comes back to it after a reload", async (t) => {
  const page = await open(t, "Lessons");
  await page.getByRole("link", { name: "Does a toleration attract a pod?" }).click();
  await page.getByRole("group", { name: "Where will train go?" }).waitFor();
  await page.reload();
  await page.getByRole("group", { name: "Where will train go?" }).getByText("gpu-node").click();
  await eventually(() => new Reader(page).podsIn("Node node-a"), ["train"]);
});

test("the classroom file says why pods are Pending", async (t) => {
  const page = await open(t, "Why Pending?");
  await page.getByRole("button", { name: "Try a sample dump" }).click();
  await page.getByRole("heading", { name: /^\d+ pods are Pending/ }).waitFor();
});
