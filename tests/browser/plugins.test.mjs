import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "../support/audit.mjs";
import { retype } from "../support/browser.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

const ENDLESS = "function filter() { for (;;); }";
const status = (reader) => reader.text(reader.panel.getByRole("status"));
const code = (reader) => reader.panel.locator("sched-code").evaluate(({ value }) => value);

async function run(reader, text) {
  await reader.tool("Plugin");
  await retype(reader.panel.locator(".cm-content"), text);
  await reader.press("Run the plugin");
}

async function pasteScenario(reader, text) {
  await reader.press("YAML");
  const scenario = {
    title: "From a stranger",
    plugins: [{ name: "Theirs", code: text }],
    steps: [],
  };
  await reader.dialog.getByRole("textbox").fill(JSON.stringify(scenario));
  await reader.press("Start a new cluster");
  return reader.page.getByRole("dialog", { name: "Run this scenario's code?" });
}

test("a typed plugin runs like any other, and its faults are marked in place", async (t) => {
  const reader = await open(t);
  await run(reader, "function filter(pod) {\nreturn pod.;\n}");
  assert.match(await reader.panel.getByRole("alert").innerText(), /SyntaxError/);
  assert.equal(await reader.text(reader.panel.locator(".fault-line")), "return pod.;");
  assert.equal(await reader.button("Undo").isDisabled(), true);

  await run(reader, "function filter(pod) {\n\nreturn pod.no.such;\n}");
  await eventually(
    () => reader.text(reader.panel.getByRole("alert")),
    /"MyPlugin" filter plugin: TypeError/,
  );
  assert.equal(await reader.text(reader.panel.locator(".fault-line")), "return pod.no.such;");

  await run(reader, "const filter = (pod, node) => `not on ${node.metadata.name}`;");
  await eventually(() => status(reader), /played again/);
  await reader.toEnd();
  await eventually(() => reader.tab("Why"), /not on node-c/);
  await eventually(() => reader.tool("Subscriptions"), /MyPlugin/);

  await reader.tool("Plugin");
  await reader.press("Remove");
  await reader.acted("Remove MyPlugin");
  assert.deepEqual(await reader.podsIn("Node node-c"), ["train"]);
});

test("an endless loop can be stopped, and no work is lost", async (t) => {
  const reader = await open(t);
  await reader.create("pod", { Name: "mine" });
  const before = await reader.census();
  await run(reader, ENDLESS);
  await reader.page.getByText("may be in an endless loop").waitFor();
  await reader.press("Stop the code");
  await eventually(() => status(reader), /^Stopped/);
  assert.equal(await code(reader), ENDLESS);
  await reader.seek(0);
  await reader.toEnd();
  assert.deepEqual(await reader.census(), before);
  assert.equal(await reader.page.getByRole("alert").count(), 0);
  await run(reader, "function filter() {}");
  await reader.acted("Run MyPlugin");
  assert.deepEqual(await reader.census(), before);
});

test("an endless loop that a form sets off is stopped in the form, which keeps its text", async (t) => {
  const reader = await open(t);
  await run(reader, `function filter(pod) { while (JSON.stringify(pod).includes("trap")); }`);
  await reader.acted("Run MyPlugin");
  await reader.press("Add a pod");
  await reader.fill({ Name: "trap" });
  await reader.press("Create pod");
  await reader.dialog.getByRole("button", { name: "Stop" }).click();
  assert.match(await reader.dialog.getByRole("alert").innerText(), /^Stopped/);
  assert.equal(await reader.dialog.getByLabel("Name", { exact: true }).inputValue(), "trap");
});

test("code from outside runs only after consent, which is for its exact text", async (t) => {
  const reader = await open(t, { colorScheme: "dark", viewport: { width: 320, height: 3600 } });
  const said = [];
  reader.page.on("console", (line) => said.push(line.text()));
  const theirs = "console.log('<b>ran</b>'); function filter() {}";
  const asking = await pasteScenario(reader, theirs);
  assert.equal(await asking.getByRole("region", { name: "Code of Theirs" }).innerText(), theirs);
  await audit(reader.page, "consent");
  await reader.page.keyboard.press("Enter");
  assert.match(await reader.dialog.getByRole("alert").innerText(), /not run/);
  assert.deepEqual(said, []);

  await reader.press("Start a new cluster");
  await reader.press("Run the code");
  await reader.page.getByRole("heading", { name: "From a stranger" }).waitFor();
  await eventually(() => said[0], "<b>ran</b>");
  await reader.create("node", {});

  await pasteScenario(reader, `${theirs} // \u202e`);
  assert.match(await asking.innerText(), /\\u\{202e\}/);
});

test("the gang example waits at Permit, and starts together", async (t) => {
  const reader = await open(t, { viewport: { width: 1360, height: 3600 } });
  await reader.openExample("A gang starts together, or not at all");
  assert.equal(await reader.page.locator("sched-stage").getByText("at Permit").count(), 2);
  await reader.tool("Plugin");
  await reader.panel.locator(".cm-content").waitFor();
  assert.match(await code(reader), /function permit/);
  await audit(reader.page, "Plugin");
  await reader.toEnd();
  assert.deepEqual(await reader.census(), { nodes: 3, placed: 3 });
});

test("one's own code survives a reload unasked, but asks whoever opens its link", async (t) => {
  const author = await open(t);
  await run(author, "const filter = () => 'never';");
  await author.acted("Run MyPlugin");
  await author.page.reload();
  assert.match(await author.tab("Why"), /never/);
  await author.press("Share");
  await author.press("Copy link");
  const link = await author.dialog.getByRole("textbox", { name: "Link" }).inputValue();

  const guest = await open(t);
  await guest.page.goto(link);
  await guest.press("Do not run");
  assert.match(await guest.page.getByRole("alert").innerText(), /was not opened/);
  assert.doesNotMatch(await guest.tab("Why"), /never/);
  await guest.page.goto("about:blank");
  await guest.page.goto(link);
  await guest.press("Run the code");
  assert.match(await guest.tab("Why"), /never/);
});
