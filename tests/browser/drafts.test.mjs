// What was typed outlasts a reload, and what is said of it does not outlast an edit.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { retype } from "../support/browser.mjs";
import { learnerOn } from "../support/learner.mjs";
import { eventually, useSite } from "../support/playground.mjs";

const visit = useSite();
const open = async (t, path, options) => learnerOn(await visit(t, path, options));
const textIn = ({ page }, label) =>
  page.locator(`sched-code[label="${label}"]`).evaluate(({ value }) => value);
const seesNoMore = ({ page }, text) => page.getByText(text).waitFor({ state: "hidden" });

test("a task's manifest is kept, and its verdict is only ever about what is shown", async (t) => {
  const reader = await open(t, "lessons.html#tolerations");
  const { page } = reader;
  await reader.goToPart("Fix it");
  await reader.rewrite("Manifest", (text) => `${text}  nodeSelector: {pool: cpu} # mine\n`);
  await reader.goToPart("Variant");
  await reader.goToPart("Fix it");
  await reader.press("Try it");
  await reader.seesAtEnd("train is Pending, rejected by NodeAffinity.");

  await page.reload();
  await reader.goToPart("Fix it");
  await reader.sees("Not yet.");
  await reader.rewrite("Manifest", (text) => text.replace("cpu} # mine", "gpu}"));
  await reader.press("Try it");
  await reader.seesAtEnd("Solved.");
  await reader.rewrite("Manifest", (text) => text.replace("gpu}", "tpu}"));
  await seesNoMore(reader, "Solved.");

  await reader.button("Clear my progress").dblclick();
  await page.getByRole("alertdialog").getByRole("button", { name: "Cancel" }).click();
  assert.match(await textIn(reader, "Manifest"), /tpu/);
  await reader.press("Clear my progress");
  await reader.press("Clear it");
  await reader.sees("Where will train go?");
  assert.deepEqual(await page.evaluate(() => Object.keys(globalThis.sessionStorage)), []);
});

test("a task that is lost says so, and Undo works after a reload", async (t) => {
  const reader = await open(t, "lessons.html#hints");
  await reader.goToPart("Fix it");
  await reader.sees("Start again");
  await reader.tool("kubectl");
  await reader.panel.getByRole("textbox").fill("kubectl delete pod proxy");
  await reader.page.keyboard.press("Enter");
  await reader.seesAtEnd("No further step can meet every goal");
  await reader.page.reload();
  await reader.goToPart("Fix it");
  await reader.sees("was woken while it could not fit");
  await reader.press("Undo");
  await eventually(() => reader.podsIn("Node node-a"), ["batch-1", "batch-2", "batch-3", "proxy"]);
  await seesNoMore(reader, "No further step");
});

test("an author's draft survives its help link, and a check ends with the next edit", async (t) => {
  const reader = await open(t, "lessons.html");
  await reader.press("Write a lesson");
  await reader.rewrite("Lesson", (text) => text.replace("name: tolerations", "name: mine"));
  await reader.page.getByRole("link", { name: "How to write one" }).click();
  await reader.page.waitForURL(/docs\/lessons/);
  await reader.page.goBack();
  await reader.press("Check it");
  await reader.sees("The lesson holds.");
  await reader.rewrite("Lesson", (text) => text.replace("name: mine", "name: Mine"));
  await seesNoMore(reader, "The lesson holds.");
  assert.match(await textIn(reader, "Lesson"), /name: Mine/);
});

test("a plugin and a profile come back after a reload, and the code has not run", async (t) => {
  const reader = await open(t, "playground.html");
  await reader.tool("Profile");
  await reader.panel.getByLabel(/Longest backoff/).fill("7");
  await reader.tool("Plugin");
  await reader.rewrite("Plugin code", () => "const filter = () => 'mine';");
  await reader.page.reload();
  await reader.tool("Plugin");
  await reader.sees("Not run yet.");
  assert.equal(await textIn(reader, "Plugin code"), "const filter = () => 'mine';");
  await reader.tool("Profile");
  assert.equal(await reader.panel.getByLabel(/Longest backoff/).inputValue(), "7");
  assert.equal(await reader.panel.getByLabel("MyPlugin").count(), 0);
});

test("the builder copies what was just typed, keeps it, and offers the embed", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const reader = await open(t, "embed.html", { permissions });
  const { page } = reader;
  await page.getByLabel("Readers may edit").check();
  const text = await textIn(reader, "Scenario YAML");
  await retype(page.locator(".scenario .cm-content"), `# mine\n${text}`);
  await reader.press("Copy");
  await reader.button("Copied").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /editable>\n<pre>\n# mine/);
  await page.reload();
  assert.equal(await page.getByLabel("Snippet", { exact: true }).inputValue(), copied);

  const arrival = page.waitForEvent("download");
  await page.getByRole("link", { name: "download the embed folder" }).click();
  const files = unzipSync(readFileSync(await (await arrival).path()));
  for (const name of [
    "schedscope.js",
    "engine.wasm.bin",
    "engine-full.wasm.bin",
    "playground.html",
  ])
    assert.ok(files[`embed/${name}`].length > 0, name);
});
