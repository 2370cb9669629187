import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "../support/audit.mjs";
import { usePlayground } from "../support/playground.mjs";
import { example } from "../support/store.mjs";

const open = usePlayground();

test("a group is made, loses a zone, and the summary tells how: dark, 320 px", async (t) => {
  const reader = await open(t, { colorScheme: "dark", viewport: { width: 320, height: 2600 } });
  const { page, dialog } = reader;
  const choose = async (name) => {
    await reader.press("Cluster");
    await page.getByRole("menuitem", { name }).click();
  };
  await reader.openEmpty();
  await choose("Add a node group…");
  await reader.submit("Create node group");
  await reader.create("workload", { Name: "web", Replicas: "3" });
  await choose("Lose zone a");
  await reader.acted("Lose zone a");
  assert.match(await reader.text(reader.place("node group general")), /3 nodes, min 3, max 10/);

  await reader.button("Summary").press("Enter");
  await dialog.getByRole("img", { name: /^Nodes over .*ready: 2 at the end, 3 at most/ }).waitFor();
  await dialog.getByRole("button", { name: "every workload kept a ready pod" }).waitFor();
  const web = dialog.getByRole("row", { name: /^web Deployment/ });
  assert.match(await reader.text(web), /Fewest ready: 2 of 3 Ready after: 3 of 3/);
  await audit(page, "Summary");
});

test("manifests without nodes are sized, and the prompt tells what a lost zone does", async (t) => {
  const reader = await open(t, { viewport: { width: 1280, height: 720 } });
  const { page, dialog } = reader;
  const topOf = async (name) => (await reader.button(name).boundingBox()).y;
  assert.equal(await topOf("Share"), await topOf("Examples"), "the header has one row");
  const [, web] = example("autoscaler-lost-zone").cluster;
  await reader.paste(JSON.stringify(web), "Start a new cluster");
  await reader.press("How many nodes do I need?");
  await reader.fill({ "Shape of a node": "m5.xlarge" });
  await reader.press("Count");
  await dialog.getByText("3 nodes of m5.xlarge hold the 6 pods").waitFor();
  await audit(page, "How many nodes");
  await reader.submit("Use these nodes");
  assert.deepEqual(await reader.census(), { nodes: 3, placed: 6 });

  await reader.press("Cluster");
  await page.getByRole("menuitem", { name: "Lose zone a" }).click();
  await reader.acted("Lose zone a");
  await page.getByText("1 workload ends short of ready pods.").waitFor();
  await reader.press("Summary");
  await dialog.getByText(/^2 pods are Pending: .*too little free cpu/).waitFor();
});
