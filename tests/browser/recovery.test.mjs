import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { explain } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { audit } from "../support/audit.mjs";
import { retype } from "../support/browser.mjs";
import { bugReport, probeEngines, starveEngine, wreckEngine } from "../support/engine-probe.mjs";
import { eventually, Reader, useSite } from "../support/playground.mjs";

const visit = useSite();

const pod = (name, container) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name },
  spec: { containers: [{ name: "app", image: "app:1", ...container }] },
});

const SECRETIVE = pod("mine", { env: [{ name: "KEY", value: "hunter2" }] });
/** Its bulk is in a field that the reader keeps. */
const BULKY = {
  apiVersion: "v1",
  kind: "Node",
  metadata: { name: "bulky" },
  status: { images: [{ names: ["x".repeat(15_000_000)], sizeBytes: 1 }] },
};
const file = (name, object) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(JSON.stringify(object)),
});

async function arrive(t, path, probing) {
  const page = await visit(t, path);
  await probeEngines(page.context(), probing);
  await page.reload();
  const sees = (text) => page.getByText(text).first().waitFor();
  return Object.assign(new Reader(page), { sees });
}

async function openProbed(t, probing) {
  const reader = await arrive(t, "playground.html", probing);
  await reader.page.locator("sched-stage").waitFor();
  return reader;
}

test("after a trap the page says so, restores the work, and offers it without its secrets", async (t) => {
  const reader = await openProbed(t);
  const { page } = reader;
  await reader.paste(JSON.stringify(SECRETIVE));
  await wreckEngine(page);
  await reader.timeline.fill("1");
  assert.match(await reader.text(page.getByRole("alert")), /^The engine stopped: /);
  await page.getByText("Nothing of your work is lost.").waitFor();
  await audit(page, "the notice of a trap");

  await reader.toEnd();
  await reader.pod("mine").waitFor();
  const report = await bugReport(page);
  assert.doesNotMatch(report, /hunter2/);
  assert.equal(JSON.parse(report).steps.at(-1).apply[0].metadata.name, "mine");
  await reader.press("Dismiss");
  await reader.press("Undo: Apply 1 object");
  await reader.pod("mine").waitFor({ state: "detached" });
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("when memory runs out, what was typed stays, and a new engine takes it", async (t) => {
  const reader = await openProbed(t);
  await starveEngine(reader.page);
  await reader.press("YAML");
  await reader.dialog.locator("input[type=file]").setInputFiles(file("bulky.json", BULKY));
  await reader.press("Add to this cluster");
  assert.match(await reader.text(reader.dialog.getByRole("alert")), /the engine stopped/);
  await reader.submit("Add to this cluster");
  await reader.button("Undo: Apply 1 object").waitFor();
});

test("the large-cluster view survives a trap too", async (t) => {
  const reader = await openProbed(t);
  const { page } = reader;
  await page.evaluate(() => (globalThis.location.hash = "large&nodes=100&podsPerNode=2"));
  await page.getByText("Finished.").waitFor();
  await wreckEngine(page);
  await reader.press("trainer");
  await page.getByText("The run is restored").waitFor();
  await eventually(() => reader.text(reader.panel), /^No node fits .*0\/100 nodes are available/);
  assert.equal(JSON.parse(await bugReport(page)).cluster.length, 100);
});

test("a diagnosis that stops every engine is tried again only when the reader asks", async (t) => {
  const probing = { trapsAt: '"op":"diagnose"' };
  const reader = await openProbed(t, probing);
  probing.trapsAt = undefined;
  await reader.view("Why", "Why Pending?");
  await reader.sees("Nothing of your work is lost.");
  // It waits for the recovery, and has nothing to do.
  await reader.page.locator("sched-playground").evaluate(({ session }) => session.store.redo());
  assert.match(await reader.text(reader.panel.getByRole("alert")), /^the engine stopped/);
  await reader.press("Try again");
  await reader.sees("Will it be retried?");
});

const SAMPLE = readFileSync(fromRoot("web/src/apps/why/sample.yaml"), "utf8");
const DUMP = `${SAMPLE}\n---\n${JSON.stringify(SECRETIVE)}`;

async function diagnose(reader) {
  await reader.page.getByRole("textbox", { name: "YAML or JSON" }).fill(DUMP);
  await reader.press("Diagnose");
}

test("Why Pending answers from a new engine after a trap, and offers the redacted dump", async (t) => {
  const reader = await arrive(t, "why-pending.html");
  const { page } = reader;
  await diagnose(reader);
  await reader.press("What if I drain?");
  await page.getByLabel("Node or zone").fill("eu-b");
  await wreckEngine(page);
  await reader.press("Try the drain");
  await reader.sees("Evicted, with nowhere to go");
  await reader.sees("Your input is kept, and a new engine has taken over.");
  assert.match(await reader.text(page.getByRole("alert")), /^The engine stopped: /);
  await audit(page, "the notice above the findings");

  const report = await bugReport(page);
  assert.doesNotMatch(report, /hunter2/);
  const pods = async (input) => Object.keys((await explain(input)).pods);
  assert.deepEqual(await pods(report), await pods(DUMP));
  await reader.press("Edit Paste 1");
  assert.equal(await page.getByRole("textbox", { name: "YAML or JSON" }).inputValue(), DUMP);
});

test("a pod whose diagnosis stops every engine leaves the others to be read", async (t) => {
  const reader = await arrive(t, "why-pending.html", { trapsAt: '"pod":"data/analytics' });
  await diagnose(reader);
  await reader.sees("Not diagnosed yet");
  await reader.sees("Your input is kept");
  await reader.page.getByRole("navigation", { name: "Findings" }).getByText("mine").click();
  await reader.page.getByRole("heading", { name: "mine" }).waitFor();
});

test("a dump that exhausts the memory stays on the page, and a new engine takes it", async (t) => {
  const probing = { starved: true };
  const reader = await arrive(t, "why-pending.html", probing);
  const { page } = reader;
  const box = page.getByRole("textbox", { name: "YAML or JSON" });
  await box.fill(DUMP);
  await page.locator("input[type=file]").setInputFiles(file("bulky.json", BULKY));
  await reader.sees("Your input is kept, and Diagnose gives it to a new engine.");
  assert.match(await reader.text(page.getByRole("alert")), /^The engine stopped: /);
  const report = await bugReport(page);
  assert.deepEqual([report.includes('"mine"'), report.includes("hunter2")], [true, false]);
  assert.equal(await box.inputValue(), DUMP);

  probing.starved = false;
  await reader.press("Diagnose");
  await reader.sees("7 pods are Pending");
  assert.equal(await page.getByRole("alert").count(), 0);
});

async function skipTo(reader, text) {
  await eventually(async () => {
    await reader.button("Skip to the result").evaluateAll((found) => found[0]?.click());
    return reader.page.getByText(text).first().isVisible();
  }, true);
}

test("a lesson keeps its question, the typed manifest and the saved work through traps", async (t) => {
  const probing = {};
  const reader = await arrive(t, "lessons.html#tolerations", probing);
  const { page } = reader;
  const answer = page.getByRole("group", { name: "Where will train go?" }).getByText("node-a");
  await answer.waitFor();
  await wreckEngine(page);
  await answer.click();
  await reader.sees("Nothing of your work is lost.");
  await answer.click();
  await skipTo(reader, "Right.");
  await reader.press("Dismiss");
  await reader.press("Continue");

  const editor = page.locator("sched-code[label=Manifest]");
  const typed = () => editor.evaluate(({ value }) => value);
  await editor.scrollIntoViewIfNeeded();
  await editor.locator(".cm-content").waitFor();
  const solution = `${await typed()}  nodeSelector: {pool: gpu}\n`;
  await retype(editor.locator(".cm-content"), solution);
  await wreckEngine(page);
  await reader.press("Try it");
  await reader.sees("Nothing of your work is lost.");
  assert.equal(await typed(), solution);
  await reader.press("Try it");
  await skipTo(reader, "Solved.");

  probing.trapsAt = "Try your manifest";
  await page.reload();
  await page.getByRole("navigation", { name: "Parts" }).getByText("Fix it").first().click();
  await reader.button("Try again").waitFor();
  probing.trapsAt = undefined;
  await page.reload();
  await page.getByRole("navigation", { name: "Parts" }).getByText("Fix it").first().click();
  await reader.sees("Solved.");
});

test("an author's lesson stays in the editor when checking it stops the engine", async (t) => {
  const probing = { trapsAt: '"op":"load"' };
  const reader = await arrive(t, "lessons.html", probing);
  await reader.press("Write a lesson");
  await reader.press("Check it");
  await reader.sees("Your lesson is kept");
  assert.equal(JSON.parse(await bugReport(reader.page)).kind, "Scenario");
  await reader.press("Open this lesson");
  await reader.page.getByRole("heading", { level: 1, name: /toleration/ }).waitFor();
});
