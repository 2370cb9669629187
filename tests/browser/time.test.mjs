import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

test("stepping stops at each plugin, cycle or event, in both directions", async (t) => {
  const reader = await open(t);
  await reader.choose("Step by", "by event");
  await reader.step();
  assert.match(await reader.caption(), /^A change to the taints or cordon of node-c/);
  await reader.choose("Step by", "by cycle");
  await reader.step("back");
  assert.match(await reader.caption(), /^No node fits train/);
  await reader.choose("Step by", "by plugin");
  await reader.step("back");
  assert.equal(await reader.caption(), "NodeResourcesFit rejects node-a and node-b.");
  await reader.step("back");
  assert.equal(await reader.caption(), "TaintToleration passes 2 nodes.");
  assert.doesNotMatch(await reader.text(reader.panel), /needs 3 cpu/);
});

test("during its cycle a pod is in one place, and its node is still as the filters saw it", async (t) => {
  const reader = await open(t);
  await reader.stepTo(/picks node-c/);
  assert.deepEqual(await reader.podsIn("Scheduling cycle"), ["train"]);
  assert.deepEqual(await reader.podsIn("Node node-c"), []);
  assert.match(await reader.text(reader.place("Node node-c")), /cpu 0 \/ 8 .*chosen/);
});

test("scrubbing back shows the past as it was", async (t) => {
  const reader = await open(t);
  const stage = () => reader.picture();
  const [beat, past] = [await reader.timeline.inputValue(), await stage()];
  await reader.toEnd();
  assert.notEqual(await stage(), past);
  await reader.seek(beat);
  assert.equal(await stage(), past);
});

test("acting in the past starts a branch, and keeps the old future", async (t) => {
  const reader = await open(t);
  await reader.button("db").click({ button: "right" });
  await reader.page.getByRole("menuitem", { name: "Force delete" }).click();
  await reader.acted("Delete db");
  assert.deepEqual(await reader.podsIn("Node node-a"), ["train", "web-1"]);
  await reader.choose("Branch", "Branch 1: Original");
  await eventually(() => reader.podsIn("Unschedulable"), ["train"]);
  await reader.toEnd();
  assert.deepEqual(await reader.podsIn("Node node-c"), ["train"]);
  assert.deepEqual(await reader.podsIn("Node node-a"), ["db", "web-1"]);
});

test("undo and redo work for actions and for opening an example", async (t) => {
  const reader = await open(t);
  await reader.create("node", { Name: "extra" });
  await reader.openEmpty();
  await reader.page.keyboard.press("Control+z");
  await eventually(() => reader.podsIn("Node extra"), ["train"]);
  await reader.press("Undo: Create extra");
  await eventually(() => reader.podsIn("Unschedulable"), ["train"]);
  await reader.press("Redo: Create extra");
  await eventually(() => reader.podsIn("Node extra"), ["train"]);
});

test("with no future left, skipping to the timer waits for the five-minute flush", async (t) => {
  const reader = await open(t);
  await reader.openEmpty();
  await reader.create("node", { CPU: "1" });
  await reader.create("pod", { Name: "big", CPU: "2" });
  await reader.page.getByRole("button", { name: /Skip to the next timer, in 5m/ }).click();
  await reader.acted("Wait for the next timer");
  await eventually(() => reader.tab("Object"), /reason: Unschedulable/);
  await eventually(() => reader.tab("History"), /five-minute flush wakes big/);
  await eventually(() => reader.tab("Why"), /Attempt 2, at 05:/);
});
