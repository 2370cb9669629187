import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "../support/audit.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();
/** The audit takes whatever is scrolled under the timeline for too small a target. */
const TALL = 2400;

async function openExample(t, parameters, options) {
  const reader = await open(t, options);
  await reader.page.evaluate((hash) => (globalThis.location.hash = hash), `large&${parameters}`);
  await reader.page.getByText("Finished.").waitFor();
  return reader;
}

const census = (reader) => reader.text(reader.page.getByText(/nodes?, .* placed/));
const map = ({ page }) => page.getByRole("application");
const readout = (reader) => reader.text(reader.page.locator("sched-heat-map").getByRole("status"));
const engines = ({ page }) =>
  page.workers().filter((worker) => worker.url().includes("engine")).length;

function nodes(count) {
  return Array.from({ length: count }, (_, index) => ({
    apiVersion: "v1",
    kind: "Node",
    metadata: { name: `worker-${index}` },
    status: { allocatable: { cpu: "4", memory: "8Gi", pods: "110" } },
  }));
}

test("a waiting group and a placed pod are both explained by replay", async (t) => {
  const reader = await openExample(t, "nodes=300&podsPerNode=2", {
    viewport: { width: 1360, height: TALL },
  });
  const { page, panel } = reader;
  await reader.place("Unschedulable").getByRole("button", { name: "gateway" }).click();
  await eventually(() => reader.text(panel), /^No node fits .*0\/300 nodes .*anti-affinity/);
  await eventually(() => reader.view("Why", "Every filter and score"), /1–12 of 300 nodes/);
  assert.match(
    await reader.text(page.getByRole("list", { name: "Legend" })),
    /Verdicts.*InterPodAffinity/,
  );
  await eventually(() => reader.view("Why", "What wakes it"), /InterPodAffinity/);

  await page.getByRole("searchbox").fill("cart-3-");
  await reader.place("Pods").getByRole("button").first().click();
  await eventually(() => reader.text(panel), /^The scheduler picks /);
  await eventually(() => reader.view("Why", "Every filter and score"), /Score/);
  await audit(page, "a decision in the large view");
  const atEnd = await census(reader);
  await reader.press("Go to that moment");
  await page.getByText("Wave 3 of 10").waitFor();
  assert.notEqual(await census(reader), atEnd);

  await panel.getByRole("rowheader").first().getByRole("button").click();
  await eventually(() => reader.text(panel), /Allocatable.*cart-3-\S+ assumed/);
});

test("the map answers to pointer and keys, and can be read as a table", async (t) => {
  const reader = await openExample(t, "nodes=100&podsPerNode=5&zones=2", {
    viewport: { width: 320, height: TALL },
  });
  const { page } = reader;
  const canvas = map(reader).locator("canvas").first();
  await canvas.hover({ position: { x: 3, y: 3 } });
  assert.match(await readout(reader), /^a-compute-0001: \d+ pods?, cpu \d+%, memory \d+%$/);
  await page.mouse.move(0, 0);
  await map(reader).focus();
  for (const key of ["Home", "PageDown", "ArrowRight"]) await page.keyboard.press(key);
  assert.match(await readout(reader), /^b-compute-0002/);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Node b-compute-0002" }).waitFor();

  await reader.press("The map as a table");
  const rows = page.getByRole("region", { name: "Requested: nodes by zone" }).getByRole("row");
  const [, zoneNodes, ...shades] = (await rows.nth(1).getByRole("cell").allInnerTexts()).map(
    Number,
  );
  assert.deepEqual([zoneNodes, shades.reduce((sum, count) => sum + count)], [63, 63]);
  await audit(page, "the large view on a phone");

  const firstPixel = () =>
    canvas.evaluate((drawn) => String(drawn.getContext("2d").getImageData(1, 1, 1, 1).data));
  const light = await firstPixel();
  await reader.press("Switch between light and dark");
  assert.notEqual(await firstPixel(), light);
  await reader.timeline.fill("0");
  assert.equal(await census(reader), "100 nodes, 0 pods placed");
});

test("the full example can be stopped, made smaller, reloaded and left", async (t) => {
  const reader = await open(t);
  const { page } = reader;
  await reader.openExample("The largest cluster", "5,000 nodes and 150,000 pods");
  await reader.press("Stop");
  await reader.button("Continue").waitFor();
  await page.getByLabel("Nodes", { exact: true }).fill("100");
  await reader.press("Generate");
  await page.getByRole("heading", { name: "100 nodes and 3,000 pods" }).waitFor();
  await page.reload();
  await page.getByRole("heading", { name: "100 nodes and 3,000 pods" }).waitFor();
  await reader.press("Back to the playground");
  await page.locator("sched-stage").waitFor();
  assert.equal(new URL(page.url()).hash, "");
  await eventually(() => engines(reader), 1);
});

test("a large input opens here, unless it is refused, and the playground's work stays", async (t) => {
  const reader = await open(t);
  const { page, dialog } = reader;
  const title = await page.getByRole("heading", { level: 1 }).innerText();
  const drop = async (objects) => {
    const buffer = Buffer.from(objects.map((one) => JSON.stringify(one)).join("\n---\n"));
    await dialog
      .locator("input[type=file]")
      .setInputFiles({ name: "dump.yaml", mimeType: "text/yaml", buffer });
    await reader.press("Start a new cluster");
  };
  await reader.press("YAML");
  await drop([...nodes(600), { apiVersion: "v1", kind: "Pod", metadata: { name: "bad" } }]);
  assert.match(await reader.text(dialog.getByRole("alert")), /^dump\.yaml:1201:.*Pod default\/bad/);
  await reader.press("Remove dump.yaml");
  await drop(nodes(600));
  await dialog.waitFor({ state: "hidden" });
  assert.equal(await census(reader), "600 nodes, 0 pods placed");
  await reader.press("Back to the playground");
  await page.getByRole("heading", { name: title }).waitFor();
  assert.equal(await reader.button("Undo").isDisabled(), true);
});

test("a workload that outgrows the playground is shown on the playground's nodes", async (t) => {
  const reader = await open(t);
  await reader.press("Add a workload");
  await reader.fill({ Replicas: "6000" });
  await reader.press("Create workload");
  await reader.page.getByText("Finished.").waitFor();
  assert.match(await census(reader), /^3 nodes/);
  assert.match(await reader.text(reader.place("Unschedulable")), /^Unschedulable [56],\d{3}/);
});
