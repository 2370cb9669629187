// A figure's controls, and the words of its page that light it up.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { audit } from "../support/audit.mjs";
import { CLUSTER, CONTROLLED } from "../support/controls.mjs";
import { runToEnd, SCRIPT, SPACE, useEmbedPages } from "../support/embed-page.mjs";
import { press, sentenceOf } from "../support/embed.mjs";
import { learnerOn } from "../support/learner.mjs";
import { eventually } from "../support/playground.mjs";

const { open } = useEmbedPages({
  "plain.yaml": CLUSTER,
  "controlled.yaml": CONTROLLED,
  "lesson.yaml": readFileSync(fromRoot("tests/lessons/fixtures/lesson-1.yaml"), "utf8").replace(
    /^scenario:\n/m,
    "$&  controls: [{label: b has, bind: {kind: Node, name: b, path: status.allocatable.cpu}, choice: [2, 8]}]\n",
  ),
  "bad.yaml": CONTROLLED.replace("name: large, path", "name: lrage, path"),
});

test("the figure answers during a drag, and its controls work by keyboard", async (t) => {
  const tag = '<sched-scope src="plain.yaml" step="1"></sched-scope>';
  const { page, scope, fetched } = await open(t, SCRIPT + tag);
  await runToEnd(scope);
  assert.ok(!fetched().some((response) => response.url().includes("/controls-")));
  await scope.evaluate((element) => (element.src = "controlled.yaml"));
  await sentenceOf(scope, "picks large");
  assert.ok(fetched().some((response) => response.url().includes("/controls-")));

  const slider = scope.getByRole("slider", { name: "train requests" });
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 4 });
  await sentenceOf(scope, "No node fits train");
  await page.mouse.up();
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(() => slider.getAttribute("aria-valuetext"), "1 cpu");

  await page.keyboard.press("Home");
  await scope.getByRole("alert").getByText("train requests cannot be -1 cpu").waitFor();
  await page.setViewportSize({ width: 320, height: 900 });
  await audit(page, "controls at 320 px");
  await scope.getByRole("switch", { name: "large is tainted" }).press("Space");
  await sentenceOf(scope, "picks medium");
  await scope.getByRole("radio", { name: "Spread" }).press("ArrowRight");
  await sentenceOf(scope, "picks small");
  assert.equal((await runToEnd(scope)).pods["default/train"].node, "small");

  await scope.evaluate((element) => (element.src = "bad.yaml"));
  await sentenceOf(scope, /bad\.yaml:\d+:\d+: controls\[1\]\.bind: .* no Node "lrage"/);
});

test("a lesson offers its controls after a prediction, and never in a task", async (t) => {
  const { page, scope } = await open(t, `${SCRIPT}<sched-scope src="lesson.yaml"></sched-scope>`);
  const control = scope.getByRole("radiogroup", { name: "b has" });
  await scope.getByRole("slider", { name: "Timeline" }).waitFor();
  assert.equal(await control.count(), 0);
  await press(scope.getByRole("group", { name: "Where will web go?" }), "a");
  await control.getByRole("radio", { name: "8" }).click();
  await sentenceOf(scope, "picks b for web: it scores");
  await learnerOn(page).goToPart("Fix it");
  await scope.getByRole("button", { name: "Add a node" }).waitFor();
  assert.equal(await control.count(), 0);
});

test("a word lights up the nearest figure or the one that it names", async (t) => {
  const figure = (id) => `<sched-scope id="${id}" src="plain.yaml" step="1"></sched-scope>`;
  const words =
    '<p><span data-schedscope>train</span> <span data-schedscope="small" data-schedscope-for="far">that node</span></p>';
  const { page } = await open(t, SCRIPT + words + figure("near") + SPACE + figure("far"));
  for (const scope of await page.locator("sched-scope").all()) await runToEnd(scope);
  const lit = () => page.locator("sched-stage").evaluateAll((all) => all.map((one) => one.lit));
  await page.keyboard.press("Tab");
  await eventually(lit, ["train", ""]);
  await page.getByText("that node").hover();
  await eventually(lit, ["", "small"]);
  await page.getByRole("heading").hover();
  await eventually(lit, ["train", ""]);
  await page.getByRole("heading").click();
  await eventually(lit, ["", ""]);
});

test("a figure without steps has no timeline until it is played", async (t) => {
  const tag = '<sched-scope src="gallery/requests.yaml" layers="resources skew"></sched-scope>';
  const { scope } = await open(t, SCRIPT + tag);
  await scope.getByText('There is no layer "skew"').waitFor();
  const timeline = scope.getByRole("slider", { name: "Timeline" });
  assert.equal(await timeline.count(), 0);
  await press(scope, "Replay");
  await timeline.waitFor();
  await scope.getByRole("button", { name: "Pause" }).and(scope.locator(":focus")).waitFor();
});
