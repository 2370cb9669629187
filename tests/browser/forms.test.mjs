import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

async function withOneNode(t) {
  const reader = await open(t);
  await reader.openEmpty();
  await reader.create("node", { Name: "a", Zone: "east" });
  return reader;
}

const unfold = (reader, title) => reader.dialog.getByText(title).click();

test("a refused field is marked, and nothing that was typed is lost", async (t) => {
  const reader = await open(t);
  await reader.press("Add a pod");
  await reader.fill({ Name: "mine", CPU: "2x" });
  await reader.press("Create pod");
  assert.match(await reader.dialog.getByRole("alert").innerText(), /2x/);
  assert.equal(await reader.dialog.getByLabel("CPU").getAttribute("aria-invalid"), "true");
  await reader.fill({ CPU: "2" });
  await reader.submit("Create pod");
  assert.ok((await reader.podsIn("Node node-b")).includes("mine"));
});

test("a menu outlasts the right click that opened it, and closes at a click elsewhere", async (t) => {
  const reader = await open(t);
  const { mouse } = reader.page;
  const menu = reader.page.getByRole("menu");
  await reader.button("db").hover();
  await mouse.down({ button: "right" });
  await menu.waitFor();
  await mouse.up({ button: "right" });
  assert.match(await reader.text(menu), /Delete kubectl delete pod db/);
  await mouse.click(5, 5);
  await menu.waitFor({ state: "hidden" });
});

test("a taint keeps a pod off until it tolerates it", async (t) => {
  const reader = await withOneNode(t);
  await reader.menu("a", "Taint");
  await reader.fill({ Key: "gpu", Value: "yes" });
  assert.match(await reader.text(reader.dialog), /kubectl taint node a gpu=yes:NoSchedule/);
  await reader.submit("Set taints");
  await reader.create("pod", { Name: "web" });
  await reader.showQueue();
  assert.match(await reader.text(reader.place("Unschedulable")), /web.*TaintToleration/);
  await reader.menu("web", "Tolerate");
  await reader.submit("Tolerate");
  assert.deepEqual(await reader.podsIn("Node a"), ["web"]);
});

test("a label satisfies a selector and a node rule", async (t) => {
  const reader = await withOneNode(t);
  await reader.press("Add a pod");
  await unfold(reader, "Which nodes");
  await reader.press("Add a node rule");
  await reader.fill({ "Node selector": "disk=ssd", Label: "rack", Operator: "Gt", Values: "3" });
  await reader.submit("Create pod");
  for (const [labels, placed] of [
    ["disk=ssd, rack=3", []],
    ["disk=ssd, rack=4", ["pod-1"]],
  ]) {
    await reader.menu("a", "Label");
    await reader.fill({ Labels: labels });
    await reader.submit("Set labels");
    assert.deepEqual(await reader.podsIn("Node a"), placed);
  }
});

test("a workload's replicas repel each other, scale, and leave a drained node", async (t) => {
  const reader = await withOneNode(t);
  await reader.press("Add a workload");
  await unfold(reader, "Beside which pods");
  await reader.press("Add a pod rule");
  await reader.fill({ Replicas: "2" });
  await reader.submit("Create workload");
  await reader.showQueue();
  assert.match(await reader.text(reader.place("Unschedulable")), /^\w+ 1 .*InterPodAffinity/);

  await reader.menu("the inspected pod", "Scale");
  await reader.fill({ Replicas: "1" });
  await reader.submit("Scale");
  assert.deepEqual(await reader.podsIn("Unschedulable"), []);

  await reader.create("node", { Name: "b" });
  await reader.menu("a", "Drain");
  await reader.acted("Drain a");
  assert.deepEqual(await reader.podsIn("Node a"), []);
  assert.equal((await reader.podsIn("Node b")).length, 1);
});

test("each kind of workload makes its pods, and a failed node loses them", async (t) => {
  const reader = await withOneNode(t);
  for (const Kind of ["StatefulSet", "DaemonSet", "Job"]) {
    await reader.create("workload", { Name: Kind.toLowerCase(), Kind, Replicas: "1" });
  }
  assert.match(String(await reader.podsIn("Node a")), /^daemonset-\w+,job-\w+,statefulset-0$/);
  assert.match(await reader.text(reader.place("Node a")), /job-\w+ succeeded/);
  await eventually(() => reader.view("History", "Whole run"), /not the scheduler The kubelet/);
  await reader.create("node", { Name: "b" });
  await reader.menu("a", "Fail");
  await reader.acted("Fail a");
  assert.match(await reader.text(reader.place("Node a")), /not ready.*terminating/);
});

test("priority, ports and gates reach the scheduler", async (t) => {
  const reader = await withOneNode(t);
  for (const fields of [
    { Name: "low", "Host ports": "80" },
    { Name: "high", "Host ports": "80", Priority: "10", "Scheduling gates": "example.com/hold" },
  ]) {
    await reader.press("Add a pod");
    await unfold(reader, "Priority, ports");
    await reader.fill(fields);
    await reader.submit("Create pod");
  }
  assert.deepEqual(await reader.podsIn("Gated"), ["high"]);
  await reader.menu("high", "Remove gates");
  await reader.acted("Remove the gates of high");
  await eventually(() => reader.tab("History"), /evicts low from a to make room for high/);
});

test("resizing a node, finishing a pod and deleting one each make room", async (t) => {
  const reader = await withOneNode(t);
  for (const Name of ["one", "two", "three", "four"])
    await reader.create("pod", { Name, CPU: "4" });
  await reader.menu("a", "Resize");
  await reader.fill({ CPU: "8" });
  await reader.submit("Resize");
  for (const [name, item] of [
    ["one", "Finish"],
    ["two", "Delete"],
  ]) {
    await reader.button(name).click({ button: "right" });
    await reader.page.getByRole("menuitem", { name: new RegExp(`^${item}`) }).click();
    await reader.acted(`${item} ${name}`);
  }
  assert.deepEqual(await reader.podsIn("Node a"), ["four", "one", "three"]);
  await reader.button("a").first().click();
  await eventually(() => reader.text(reader.panel), /cpu 8 8 0 8 .*Generation \d+.*three 4 512Mi/);
});
