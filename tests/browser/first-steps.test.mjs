import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { audit } from "../support/audit.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

test("a pod made in the form is Pending, and placed once its node is uncordoned", async (t) => {
  const reader = await open(t);
  await reader.openEmpty();
  await reader.create("node", { Name: "alder", "Takes new pods": "No, cordoned" });
  await reader.create("pod", { Name: "web" });
  assert.deepEqual(await reader.podsIn("Unschedulable"), ["web"]);
  await eventually(() => reader.tab("Why"), /0\/1 nodes are available: 1 node\(s\) were unsched/);

  await reader.menu("alder", "Uncordon");
  await eventually(() => reader.podsIn("Node alder"), ["web"]);
  assert.deepEqual(await reader.podsIn("Unschedulable"), []);
});

test("the first screen has a waiting pod, and one button that places it", async (t) => {
  const reader = await open(t, { reducedMotion: "no-preference" });
  assert.deepEqual(await reader.podsIn("Unschedulable"), ["train"]);
  assert.equal(reader.page.workers().length, 1);
  await reader.press("Uncordon node-c");
  await eventually(() => reader.caption(), /cordon of node-c wakes train/);
  await eventually(() => reader.podsIn("Node node-c"), ["train"]);
});

test("every file in examples/ is offered, and plays without a warning", async (t) => {
  const reader = await open(t);
  const files = readdirSync(fromRoot("examples")).filter((name) => name.endsWith(".yaml"));
  assert.ok(files.length >= 6);
  for (const file of files) {
    const [, title] = /^title: (.*)$/m.exec(readFileSync(fromRoot("examples", file), "utf8"));
    await reader.openExample(title);
    await reader.toEnd();
    assert.deepEqual(await reader.podsIn("Unschedulable"), [], file);
    assert.equal(await reader.page.getByRole("region", { name: "Warnings" }).count(), 0, file);
  }
});

test("the release picker replays the scenario on another scheduler", async (t) => {
  const reader = await open(t);
  await reader.openExample("The message names only the first problem");
  await eventually(() => reader.tab("Why"), /untolerated taint\(s\)/);
  await reader.press("Kubernetes 1.36");
  await reader.choose("Release", "Kubernetes 1.32");
  await reader.dialog.getByText("From Kubernetes 1.32 to 1.36, nothing that matters").waitFor();
  await reader.dialog.getByText("PopFromBackoff").first().waitFor();
  await reader.dialog.getByText("Feature gates:").click();
  await reader.dialog.getByLabel("SchedulerQueueingHints").click();
  await reader.dialog.getByText("Feature gates: SchedulerQueueingHints off").waitFor();
  await audit(reader.page, "the release picker");
  await reader.press("Close");
  await reader.press("Undo: Turn SchedulerQueueingHints off");
  await eventually(() => reader.text(reader.panel), /untolerated taint \{gpu: \}/);
  await reader.press("Undo: Change the release");
  await reader.button("Kubernetes 1.36").waitFor();
});

test("the release picker keeps the release to go to, and names a gate that it leaves out", async (t) => {
  const reader = await open(t);
  const sees = (text) => reader.dialog.getByText(text).first().waitFor();
  await reader.press("Kubernetes 1.36");
  await reader.choose("Go to", "Kubernetes 1.35");
  await reader.choose("Release", "Kubernetes 1.32");
  await sees("From Kubernetes 1.32 to 1.35");
  await reader.dialog.getByText("Feature gates:").click();
  await reader.dialog.getByLabel("SchedulerQueueingHints").click();
  await sees("(SchedulerQueueingHints off) to 1.35");
  await reader.choose("Release", "Kubernetes 1.35");
  await sees("From Kubernetes 1.35 to 1.36");
  await sees("1.35 would not start with this setting of SchedulerQueueingHints");
  await reader.dialog.getByLabel("Release", { exact: true }).selectOption("1.37");
  await sees("1.37 is the newest release that is modelled");
  assert.equal(await reader.dialog.getByRole("alert").filter({ hasText: /./ }).count(), 0);
});

test("the release picker names a release that refuses the scenario", async (t) => {
  const reader = await open(t);
  await reader.openExample("A gang waits for its pods, and then for room");
  await reader.press("Kubernetes 1.36");
  await reader.choose("Release", "Kubernetes 1.33");
  await reader.dialog.getByText(/cannot move to Kubernetes 1.33: .*PodGroup/).waitFor();
});

test("with node-lifecycle turned on, a cordon brings its taint", async (t) => {
  const reader = await open(t);
  await reader.press("node-lifecycle off");
  await reader.page.getByRole("menuitem", { name: "Turn node-lifecycle on" }).click();
  await reader.select(reader.button("node-c"));
  await reader.view("Object", "The whole object");
  await eventually(() => reader.text(reader.panel), /key: node.kubernetes.io\/unschedulable/);
  await eventually(() => reader.tab("History"), /not the scheduler The node-lifecycle controller/);
  assert.doesNotMatch(await reader.text(reader.panel), /kubelet/);
});

test("the theme follows the system, until the reader picks the other", async (t) => {
  const reader = await open(t, { colorScheme: "dark" });
  const paper = () =>
    reader.page.locator("sched-playground").evaluate((p) => getComputedStyle(p).backgroundColor);
  assert.equal(await paper(), "rgb(21, 24, 29)");
  await reader.press("Switch between light and dark");
  await reader.page.reload();
  assert.equal(await paper(), "rgb(255, 255, 255)");
});
