import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "../support/audit.mjs";
import { retype } from "../support/browser.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

const CODEMIRROR = /\/codemirror-\w+\.js$/;
const typed = (reader) => reader.dialog.locator("sched-code").evaluate(({ value }) => value);

test("CodeMirror is fetched on demand, and takes over the text and the caret", async (t) => {
  const reader = await open(t);
  const { page } = reader;
  let arrive;
  const held = new Promise((resolve) => (arrive = resolve));
  await page.route(CODEMIRROR, (route) => held.then(() => route.continue()));
  const fetched = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
  assert.ok(!fetched.some((name) => CODEMIRROR.test(name)));
  await reader.press("YAML");
  await page.keyboard.type("kind: Pd");
  await page.keyboard.press("ArrowLeft");
  arrive();
  await reader.dialog.locator(".cm-content").waitFor();
  await page.keyboard.type("o");
  assert.equal(await typed(reader), "kind: Pod");
  await page.keyboard.press("Tab");
  assert.equal(await reader.dialog.locator(".cm-content:focus").count(), 0);
});

test("errors are marked in place: syntax while typing, a refusal on submitting", async (t) => {
  const reader = await open(t);
  await reader.press("YAML");
  const editor = reader.dialog.locator(".cm-content");
  await editor.fill("kind: Pod\nmetadata: {name: [}\n");
  assert.equal(await reader.text(editor.locator(".fault-line")), "metadata: {name: [}");

  await editor.fill("# A long text is drawn only in part.\n".repeat(500));
  await editor.fill("# All of it is replaced.");
  assert.equal(await typed(reader), "# All of it is replaced.");

  await editor.fill("");
  await reader.press("Edit the open scenario");
  const scenario = await typed(reader);
  await retype(editor, scenario.replace(/cpu: .*/, "cpu: 2x"));
  await reader.press("Start a new cluster");
  assert.match(await reader.dialog.getByRole("alert").innerText(), /2x/);
  assert.equal((await editor.locator(".fault").allInnerTexts()).join(""), "cpu: 2x");
  await audit(reader.page, "a marked error");
  await retype(editor, scenario.replace(/title: .*/, "title: Edited"));
  await reader.submit("Start a new cluster");
  await reader.page.getByRole("heading", { name: "Edited" }).waitFor();
});

test("the profile form changes the scheduler, and keeps what the engine refuses", async (t) => {
  const reader = await open(t, { colorScheme: "dark", viewport: { width: 320, height: 3600 } });
  const field = (label) => reader.panel.getByLabel(label, { exact: true });
  const apply = async () => {
    await reader.press("Apply the profile");
    await eventually(() => reader.text(reader.panel.getByRole("status")), /played again/);
  };
  await reader.tool("Profile");
  await reader.panel.getByRole("checkbox", { name: /^Node ?Unschedulable/ }).uncheck();
  await field("First backoff, in seconds").fill("20");
  await reader.press("Apply the profile");
  assert.match(await reader.panel.getByRole("alert").innerText(), /podMaxBackoffSeconds/);
  assert.equal(await field("Longest backoff, in seconds").getAttribute("aria-invalid"), "true");
  await audit(reader.page, "Profile");
  await field("Longest backoff, in seconds").fill("40");
  await field("Percentage of nodes to score").fill("30");
  await field("Scoring strategy").selectOption("RequestedToCapacityRatio");
  await apply();
  assert.doesNotMatch(await reader.tool("Subscriptions"), /Node ?Unschedulable/);
  await reader.tool("Profile");
  assert.equal(await field("Percentage of nodes to score").inputValue(), "30");
  assert.equal(await field("Scoring strategy").inputValue(), "RequestedToCapacityRatio");

  await reader.openExample("Weight 100");
  await reader.toEnd();
  assert.ok((await reader.podsIn("Node node-b")).includes("db-1"));
  await reader.tool("Profile");
  await field("Weight of NodeAffinity").fill("9");
  await apply();
  assert.ok((await reader.podsIn("Node node-a")).includes("db-1"));
});

test("a rejection leads to the field that caused it", async (t) => {
  const reader = await open(t, { viewport: { width: 1360, height: 3600 } });
  await reader.button("see requests in the YAML").first().press("Enter");
  await reader.panel.locator("mark:focus").waitFor();
  const marked = await reader.panel.locator("mark").allInnerTexts();
  assert.deepEqual(
    marked.map((line) => line.trim().split(":")[0]),
    ["requests", "cpu", "memory"],
  );
  await audit(reader.page, "a highlighted field");
});
