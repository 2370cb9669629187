import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "../support/audit.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

// Tall, since axe takes a control that has scrolled behind the timeline for a small one.
for (const [colorScheme, width] of [
  ["light", 1360],
  ["dark", 320],
]) {
  test(`axe finds nothing in any view: ${colorScheme}, ${width} px`, async (t) => {
    const reader = await open(t, { colorScheme, viewport: { width, height: 3600 } });
    const { page } = reader;
    await reader.stepTo(/wakes train/);
    for (const [tab, view] of [
      ["Why"],
      ["Why", "Every filter and score"],
      ["Why", "What wakes it"],
      ["History"],
      ["History", "Whole run"],
      ["Object"],
      ["Tools", "Subscriptions"],
    ]) {
      await (view ? reader.view(tab, view) : reader.tab(tab));
      await audit(page, view ?? tab);
    }
    await reader.select(reader.button("node-a"));
    await reader.panel.getByText("Allocatable").waitFor();
    await audit(page, "NodeInfo");

    await reader.press("Actions for node-a");
    await page.getByRole("menu").waitFor();
    await audit(page, "menu");
    await page.keyboard.press("Escape");

    await reader.press("Add a pod");
    await reader.button("Create pod").waitFor();
    for (const summary of await reader.dialog.locator("summary").all()) await summary.click();
    for (const add of await reader.dialog.getByRole("button", { name: /^Add a/ }).all()) {
      await add.click();
    }
    await reader.press("Create pod");
    await reader.dialog.getByRole("alert").waitFor();
    await audit(page, "form");
    await reader.press("Cancel");

    await reader.press("YAML");
    await reader.press("Add to this cluster");
    await reader.dialog.getByRole("alert").waitFor();
    await audit(page, "YAML dialog");
    await reader.press("Cancel");

    await reader.press("Examples");
    await reader.dialog.locator(".thumbnail svg").first().waitFor();
    await audit(page, "the examples");
    await reader.press("Close");

    for (const [example, sentence] of [
      ["Weight 100", /picks/],
      ["Four events", /change to the labels/],
      ["Preemption makes room", /moves to Unschedulable/],
      ["An event in the middle", /kept during/],
    ]) {
      await reader.openExample(example);
      await reader.stepTo(sentence);
      await reader.tab("Why");
      await audit(page, example);
    }
    await page.goto(new URL("docs/playground.html", page.url()).href);
    await audit(page, "the guide");
  });
}

test("the keyboard alone uncordons a node, steps, and moves between tabs", async (t) => {
  const reader = await open(t);
  const { keyboard } = reader.page;
  const hasFocus = (locator) => locator.evaluate((element) => element.matches(":focus"));
  const tabTo = async (locator, key = "Tab") => {
    for (let presses = 0; !(await hasFocus(locator)); presses++) {
      assert.ok(presses < 60, `${key} never reaches it`);
      await keyboard.press(key);
    }
  };
  await keyboard.press("ArrowLeft");
  await eventually(() => reader.caption(), /^No node fits/);
  await keyboard.press("ArrowRight");

  const menu = reader.button("Actions for node-c");
  await tabTo(reader.pod("train"));
  await tabTo(menu, "ArrowDown");
  assert.equal(await reader.stage.locator("sched-picture [tabindex='0']").count(), 1);
  await keyboard.press("Enter");
  await eventually(() => hasFocus(reader.page.getByRole("menuitem", { name: "Uncordon" })), true);
  await keyboard.press("Enter");
  await eventually(() => reader.podsIn("Node node-c"), ["train"]);
  assert.equal(await hasFocus(menu), true);

  await tabTo(reader.page.getByRole("tab", { name: "Why" }));
  await keyboard.press("ArrowRight");
  await eventually(() => reader.text(reader.panel), /train is bound to node-c/);
});

test("a pod keeps the focus as it moves", async (t) => {
  const reader = await open(t);
  await reader.button("train").focus();
  await reader.page.keyboard.press("ArrowLeft");
  await eventually(() => reader.podsIn("Scheduling cycle"), ["train"]);
  assert.equal(await reader.button("train").evaluate((chip) => chip.matches(":focus")), true);
});

for (const [reducedMotion, moves] of [
  ["reduce", false],
  ["no-preference", true],
]) {
  test(`with reduced motion set to ${reducedMotion}, things ${moves ? "move" : "stay"}`, async (t) => {
    const reader = await open(t, { reducedMotion });
    await reader.page.evaluate(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...keyframesAndTiming) {
        window.moved = true;
        return animate.apply(this, keyframesAndTiming);
      };
    });
    await reader.stepTo(/is bound/);
    assert.equal(await reader.page.evaluate(() => window.moved ?? false), moves);
  });
}

test("presenter mode has larger type, and follows a clicker", async (t) => {
  const reader = await open(t);
  const heading = reader.page.getByRole("heading", { level: 1 });
  const size = () => heading.evaluate((h1) => parseFloat(getComputedStyle(h1).fontSize));
  const usual = await size();
  await reader.press("Presenter mode");
  assert.ok((await size()) > 1.2 * usual);
  await reader.page.keyboard.press("PageDown");
  await eventually(() => reader.caption(), /^Uncordon node-c/);
  await reader.page.keyboard.press("PageUp");
  await eventually(() => reader.caption(), /train moves to Unschedulable/);
  await reader.page.keyboard.press("Escape");
  await eventually(size, usual);
});
