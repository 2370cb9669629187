import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { audit } from "../support/audit.mjs";
import { retype } from "../support/browser.mjs";
import { HOSTILE, press, sentenceOf } from "../support/embed.mjs";
import { eventually, useSite } from "../support/playground.mjs";

const visit = useSite();

async function openBuilder(t) {
  const page = await visit(t, "embed.html", { permissions: ["clipboard-read", "clipboard-write"] });
  const scope = page.locator("sched-scope");
  await sentenceOf(scope, "train moves to Unschedulable");
  return { page, scope, snippet: () => page.getByLabel("Snippet", { exact: true }).inputValue() };
}

test("options show in the figure and in the snippet, which can be copied", async (t) => {
  const { page, scope, snippet } = await openBuilder(t);
  await page.getByRole("combobox", { name: "Starts" }).selectOption("After step 1");
  await page.getByLabel("Inspector", { exact: true }).check();
  await sentenceOf(scope, "train is bound");
  await scope.getByRole("tab", { name: "Why" }).waitFor();
  assert.match(await snippet(), /<sched-scope step="1" panels="title inspector">/);

  await press(page, "Sphinx");
  await press(page, "Copy");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /^\.\. schedscope::\n {3}:step: 1\n.*\n\n {3}apiVersion/s);
  const adapter = await page
    .getByRole("link", { name: "Download the adapter" })
    .getAttribute("href");
  assert.match(await (await page.request.get(adapter)).text(), /add_directive/);
  for (const width of [1360, 320]) {
    await page.setViewportSize({ width, height: 900 });
    await audit(page, `the builder at ${width} px`);
  }
});

test("it makes a control, pins layers, and gives the SVG of the figure as it stands", async (t) => {
  const { page, scope, snippet } = await openBuilder(t);
  await press(page, "New control");
  const form = page.getByRole("form", { name: "New control" });
  await form.getByLabel("Object").selectOption("Pod train");
  await form.getByLabel("Field").selectOption("cpu (spec.containers[0].resources.requests.cpu)");
  await form.getByLabel("To", { exact: true }).fill("2");
  await press(form, "Add");
  await page.getByRole("alert").getByText("not between min and max").waitFor();
  await audit(page, "the form of a new control");
  await form.getByLabel("To", { exact: true }).fill("6");
  await press(form, "Add");
  await page.getByText("Layers: as the scenario needs").click();
  await page.getByRole("checkbox", { name: "resources" }).check();
  assert.match(await snippet(), /layers="resources".*label: cpu of train.*max: 6/s);

  await scope.getByRole("slider", { name: "cpu of train" }).fill("0.5");
  await sentenceOf(scope, "The scheduler picks");
  await press(page, "Copy SVG");
  await page.locator("sched-offers").getByText("Copied.").waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /<svg.*0\.5 cpu/s);
  await press(page, "Remove the control cpu of train");
  assert.doesNotMatch(await snippet(), /controls:/);
});

test("the box for the whole queue says whether it is drawn", async (t) => {
  const { page, scope, snippet } = await openBuilder(t);
  const box = page.getByRole("checkbox", { name: "Whole queue" });
  const queues = () => scope.getByRole("group", { name: "Backoff" }).count();
  const state = async () => [await queues(), await box.isChecked(), await box.isEnabled()];
  await eventually(state, [1, true, false]);

  const unpinned = readFileSync(fromRoot("examples/backoff.yaml"), "utf8").replace(
    /^figure:.*/m,
    "",
  );
  await retype(page.locator(".scenario .cm-content"), unpinned);
  await eventually(state, [1, true, true]);
  await box.uncheck();
  await eventually(state, [0, false, true]);
  assert.match(await snippet(), /panels="title"/);
});

test("bad YAML gives no snippet, and what was typed outlasts a look at an example", async (t) => {
  const { page, scope, snippet } = await openBuilder(t);
  const editor = page.locator(".scenario .cm-content");
  await retype(editor, HOSTILE.replace("1Gi", "1GB"));
  await sentenceOf(scope, '"1GB" is not a quantity');
  await eventually(snippet, "");
  await retype(editor, HOSTILE);
  await eventually(snippet, /&lt;\/pre>&lt;\/script>/);
  await page.getByRole("combobox", { name: "Example" }).selectOption({ index: 2 });
  await eventually(snippet, /^(?!.*onerror).*kind: Scenario/s);
  await page.getByRole("combobox", { name: "Example" }).selectOption("Your own");
  await eventually(snippet, /onerror/);

  await retype(editor, "{apiVersion: v1, kind: Node, metadata: {name: a}}");
  await eventually(snippet, /<sched-scope release="1.36">/);
});
