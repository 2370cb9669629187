import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "../support/audit.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

test("a pod that is dragged onto a node, or chosen with it by keyboard, says why it is not there", async (t) => {
  const reader = await open(t);
  const { page } = reader;
  const answer = () => reader.text(page.locator("sched-question").getByRole("status"));
  await page.locator("sched-stage [data-pod='default/train']").dragTo(reader.place("Node node-b"));
  await eventually(answer, /^Not on node-b: needs 3000m cpu, 2500m of 4000m free/);
  assert.deepEqual(await reader.podsIn("Unschedulable"), ["train"]);
  await audit(page, "the answer to a drag");

  await reader.press("Close the question");
  await reader.button("Why not there?").press("Enter");
  await page.getByLabel("on node").press("End");
  await eventually(answer, /^Not on node-c: cordoned/);
  await reader.toEnd();
  await eventually(answer, "train is on node-c.");
});

test("a finger drags a waiting pod onto a node, and the page holds still", async (t) => {
  const reader = await open(t, { hasTouch: true, viewport: { width: 400, height: 900 } });
  const { page } = reader;
  await reader.place("Node node-a").evaluate((node) => node.scrollIntoView({ block: "center" }));
  const scrolled = () => page.evaluate(() => globalThis.scrollY);
  const before = await scrolled();
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const from = await middleOf(reader.pod("train"));
  const to = await middleOf(reader.place("Node node-b"));
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  for (const share of [0.1, 0.4, 0.7, 1])
    await touch("touchMove", { x: from.x + 20 * share, y: from.y + (to.y - from.y) * share });
  await touch("touchEnd");
  const answer = () => reader.text(page.locator("sched-question").getByRole("status"));
  await eventually(answer, /^Not on node-b/);
  assert.equal(await scrolled(), before);
});

test("a pod slides to its node, unless the reader prefers reduced motion", async (t) => {
  for (const [reducedMotion, slides] of [
    ["no-preference", true],
    ["reduce", false],
  ]) {
    const reader = await open(t, { reducedMotion });
    await reader.page.evaluate(() => {
      const { prototype } = globalThis.Element;
      const { animate } = prototype;
      prototype.animate = function (frames, ...rest) {
        if (frames.transform && this.dataset.pod === "default/train") globalThis.slid = true;
        return animate.call(this, frames, ...rest);
      };
    });
    await reader.toEnd();
    await eventually(() => reader.podsIn("Node node-c"), ["train"]);
    assert.equal(await reader.page.evaluate(() => !!globalThis.slid), slides);
  }
});
