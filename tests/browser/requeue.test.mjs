import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

const stoppedAt = (reader) => reader.text(reader.place("Unschedulable").locator(".stopped"));

test("each reason for not waking stops the event at a hurdle of its own", async (t) => {
  const reader = await open(t);
  await reader.openExample("Four events");
  for (const [told, event, hurdle] of [
    [/change to the annotations/, /NodeUpdateNodeAnnotation/, /^No plugin subscribes/],
    [/change to the labels/, /NodeUpdateNodeLabel/, /^None rejected this pod/],
    [/arrival of node-b/, /NodeAdd/, /^Its hint says Skip/],
  ]) {
    await reader.stepTo(told);
    assert.match(await stoppedAt(reader), hurdle);
    assert.match(await reader.text(reader.page.locator(".signal")), event);
  }
  assert.match(await reader.text(reader.place("Unschedulable")), /NodeResourcesFit says Skip: \w/);

  await reader.stepTo(/departure of pod batch/);
  assert.match(await reader.text(reader.place("Unschedulable")), /report.*Woken\./);
  await reader.step();
  assert.deepEqual(await reader.podsIn("Unschedulable"), []);

  await reader.openExample("Before hints");
  await reader.stepTo(/arrival of node-b/);
  assert.match(await stoppedAt(reader), /^preCheck drops it/);
});

test("an event's wire runs from the node that changed to the Pending pod", async (t) => {
  const reader = await open(t);
  await reader.stepTo(/wakes train/);
  const [node, pool] = await Promise.all(
    ["Node node-c", "Unschedulable"].map((name) => reader.place(name).boundingBox()),
  );
  const wire = await reader.page.locator(".way").boundingBox();
  const within = (x, box) => x > box.x && x < box.x + box.width;
  assert.ok(within(wire.x + wire.width, node));
  assert.ok(within(wire.x, pool));
});

test("What wakes it lists the rejectors' subscriptions, and the table lists everyone's", async (t) => {
  const reader = await open(t);
  const wakeUps = await reader.view("Why", "What wakes it");
  assert.match(wakeUps, /NodeUnschedulable Node: Add, UpdateNodeTaint/);
  assert.doesNotMatch(wakeUps, /NodeAffinity/);
  await eventually(() => reader.tool("Subscriptions"), /NodeAffinity.*Node UpdateNodeLabel/);
  await reader.toEnd();
  await eventually(
    () => reader.tab("History"),
    /is bound.*wakes train.*NodeUpdateNodeTaint.*No node fits train/,
  );
  await eventually(() => reader.tab("Object"), /nodeName: node-c/);
});

test("backoff counts down, and the timer button skips to its end", async (t) => {
  const reader = await open(t);
  await reader.openExample("Each failure doubles");
  await reader.stepTo(/render moves to Backoff/);
  await reader.stepTo(/render moves to Backoff/);
  const left = async () =>
    Number(/([\d.]+)s/.exec(await reader.text(reader.place("Backoff")))?.[1]);
  const start = await left();
  assert.ok(start >= 2, `${start}`);
  await reader.choose("Speed", "0.5×");
  await reader.press("Play");
  await eventually(async () => (await left()) < start, true);
  await reader.page.getByRole("button", { name: "Skip to the next timer" }).click();
  await eventually(() => reader.podsIn("Active"), ["render"]);
});

test("an event in mid-attempt is kept, and judged when the attempt fails", async (t) => {
  const reader = await open(t);
  await reader.openExample("An event in the middle");
  await reader.stepTo(/is kept for web/);
  assert.deepEqual(await reader.podsIn("Scheduling cycle"), ["web"]);
  assert.match(await reader.text(reader.place("In-flight events")), /NodeUpdateNodeTaint/);
  await reader.stepTo(/kept during the attempt, wakes web/);
  assert.match(await reader.text(reader.place("In-flight events")), /Woken\./);
});

test("victims, nominations and assumed pods show on their node", async (t) => {
  const reader = await open(t);
  await reader.openExample("Preemption makes room");
  await reader.choose("Speed", "16×");
  await reader.press("Apply api");
  await reader.button("Delete report").waitFor();
  assert.match(
    await reader.text(reader.place("Node node-b")),
    /report victim.* api.* evicts report/,
  );
  await eventually(() => reader.tab("Why"), /Preemption Victims.* node-b report 0 nominated/);

  await reader.openExample("An empty zone");
  await reader.stepTo(/picks/);
  await reader.step();
  assert.equal(await reader.page.getByRole("button", { name: /^web-.* assumed/ }).count(), 1);
});
