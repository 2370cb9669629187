import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { audit } from "../support/audit.mjs";
import { probeEngines, starveEngine, wreckEngine } from "../support/engine-probe.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

const pod = (name, container) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name },
  spec: { containers: [{ name: "app", image: "app:1", ...container }] },
});

async function openProbed(t) {
  const reader = await open(t);
  await probeEngines(reader.page.context());
  await reader.page.reload();
  await reader.page.locator("sched-stage").waitFor();
  return reader;
}

async function bugReport({ page }) {
  const downloaded = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download the scenario for a bug report" }).click();
  return readFile(await (await downloaded).path(), "utf8");
}

test("after a trap the page says so, restores the work, and offers it without its secrets", async (t) => {
  const reader = await openProbed(t);
  const { page } = reader;
  await reader.paste(JSON.stringify(pod("mine", { env: [{ name: "KEY", value: "hunter2" }] })));
  await wreckEngine(page);
  await reader.timeline.fill("1");
  assert.match(await reader.text(page.getByRole("alert")), /^The engine stopped: /);
  await page.getByText("Nothing of your work is lost.").waitFor();
  await audit(page, "the notice of a trap");

  await reader.toEnd();
  await page.locator("[data-pod='default/mine']").waitFor();
  const report = await bugReport(reader);
  assert.doesNotMatch(report, /hunter2/);
  assert.equal(JSON.parse(report).steps.at(-1).apply[0].metadata.name, "mine");
  await reader.press("Dismiss");
  await reader.press("Undo: Apply 1 object");
  await page.locator("[data-pod='default/mine']").waitFor({ state: "detached" });
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("when memory runs out, what was typed stays, and a new engine takes it", async (t) => {
  const reader = await openProbed(t);
  await starveEngine(reader.page);
  const bulky = { ...pod("bulky"), padding: "x".repeat(15_000_000) };
  await reader.press("YAML");
  const file = {
    name: "bulky.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify({ ...bulky, apiVersion: "example.com/v1", kind: "Bulk" })),
  };
  await reader.dialog.locator("input[type=file]").setInputFiles(file);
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
  await eventually(() => reader.text(reader.panel), /^0\/100 nodes are available/);
  assert.equal(JSON.parse(await bugReport(reader)).cluster.length, 100);
});
