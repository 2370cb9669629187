import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

test("Why gives the answer and what decided it, and the rest at one click", async (t) => {
  const reader = await open(t);
  const { page, panel } = reader;
  const tabs = await page.getByRole("tab").allInnerTexts();
  assert.deepEqual(tabs, ["Why", "History", "Object", "Tools"]);
  const short = await reader.text(panel);
  assert.match(short, /^No node fits train: node-a and node-b have too little free cpu; node-c is/);
  assert.doesNotMatch(short, /TaintToleration/);
  await reader.press("Every filter and score");
  assert.match(await reader.text(panel), /TaintToleration.*not run/);

  await reader.openExample("Weight 100");
  await reader.stepTo(/picks node-b/);
  assert.match(await reader.text(panel), /ImageLocality/);
  await reader.press("Every filter and score");
  assert.match(
    await reader.text(panel),
    /NodeAffinity.*node-b.*chosen.*scores? all nodes the same/,
  );
  assert.doesNotMatch(await reader.text(panel), /ImageLocality/);
});

test("a pod that was placed long ago has the picture of its attempt, and leads to it", async (t) => {
  const reader = await open(t);
  const picture = reader.panel.locator("sched-picture");
  await reader.openExample("Weight 100");
  await reader.toEnd();
  assert.equal(await picture.count(), 0, "the stage already shows the attempt of db-2");
  await reader.select(reader.pod("db-1"));
  await eventually(() => picture.locator("svg").textContent(), /db-1.*spot/s);
  assert.doesNotMatch(await picture.locator("svg").textContent(), /db-2/);
  await reader.press("Go to that moment");
  await eventually(() => reader.caption(), /picks node-b for db-1/);
});

test("the inspector names a replica as the picture does, and its manifest in full", async (t) => {
  const reader = await open(t);
  await reader.openExample("A rollout needs room for its surge");
  await reader.toEnd();
  await eventually(() => reader.text(reader.panel), /^No node fits web-\w{5}:/);
  await reader.page.getByRole("tab", { name: "Object" }).click();
  await eventually(() => reader.text(reader.panel), /name: web-\w+-\w{5}/);
});

test("the cluster and the reason fit 1280 by 720, in presenter mode too", async (t) => {
  const reader = await open(t, { viewport: { width: 1280, height: 720 } });
  const playback = reader.page.getByRole("region", { name: "Playback" });
  const isInSight = async (locator) => {
    const [{ y, height }, dock] = [await locator.boundingBox(), await playback.boundingBox()];
    return y >= 0 && y + height <= dock.y;
  };
  const { stage } = reader;
  await eventually(() => isInSight(stage), true);
  await eventually(() => isInSight(reader.panel.getByText("No node fits train")), true);
  const podHeight = async () => (await reader.pod("train").boundingBox()).height;
  const usual = await podHeight();
  await reader.press("Presenter mode");
  await eventually(async () => (await podHeight()) > 1.1 * usual, true);
  await eventually(() => isInSight(stage), true);
});

test("the examples are grouped by idea, have pictures, and open by keyboard", async (t) => {
  const reader = await open(t);
  const { page, dialog } = reader;
  await reader.press("Examples");
  await dialog.getByRole("button", { name: "Taints", exact: true }).press("Enter");
  const taints = dialog.getByRole("group", { name: "Taints", exact: true });
  assert.match(await taints.locator("svg").first().textContent(), /NoSchedule/);
  const title = await reader.text(taints.locator(".title").first());
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { level: 1, name: title }).waitFor();
  assert.equal(await reader.button("Examples").evaluate((one) => one.matches(":focus")), true);
});
