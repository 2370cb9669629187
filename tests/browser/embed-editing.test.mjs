import assert from "node:assert/strict";
import { test } from "node:test";
import { retype } from "../support/browser.mjs";
import { runToEnd, SCRIPT, useEmbedPages } from "../support/embed-page.mjs";
import { press } from "../support/embed.mjs";
import { learnerOn } from "../support/learner.mjs";
import { eventually } from "../support/playground.mjs";

const cluster = (node, pod) => `
{apiVersion: v1, kind: Node, metadata: {name: ${node}}, status: {allocatable: {cpu: 1, pods: 9}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: ${pod}}, spec: {containers: [{name: a, image: a, resources: {requests: {cpu: 2}}}]}}
`;

const { open } = useEmbedPages({ "cluster.yaml": cluster("small", "web") });

test("running the YAML keeps what the reader did with forms, as far as it can", async (t) => {
  const tag = '<sched-scope src="cluster.yaml" editable></sched-scope>';
  const { scope } = await open(t, SCRIPT + tag);
  const nodeOf = async (pod) => (await runToEnd(scope)).pods[`default/${pod}`]?.node;
  await press(scope, "Actions for small");
  await scope.getByRole("menuitem", { name: /^Cordon/ }).click();
  await scope.getByText("cordoned", { exact: true }).first().waitFor();
  await press(scope, "Add a node");
  await scope.getByLabel("Name", { exact: true }).fill("added");
  await press(scope, "Create node");
  await eventually(() => nodeOf("web"), "added");

  await press(scope, "Edit YAML");
  for (const [node, pod] of [
    ["small", "api"],
    ["renamed", "db"],
  ]) {
    await retype(scope.locator(".cm-content"), cluster(node, pod));
    await press(scope, "Run");
    await eventually(() => nodeOf(pod), "added");
  }
  await scope.getByText("“Cordon small” is left out.").waitFor();
  await press(scope, "Restore the original");
  await eventually(() => scope.evaluate(({ scenario }) => scenario.steps), undefined);
});

test("an embedded lesson keeps a draft between its parts, and stores none", async (t) => {
  const tag = '<sched-scope src="lessons/tolerations.yaml"></sched-scope>';
  const { page } = await open(t, SCRIPT + tag);
  const reader = learnerOn(page);
  await reader.goToPart("Fix it");
  await reader.rewrite("Manifest", (text) => `# my note\n${text}`);
  await reader.goToPart("Variant");
  await reader.goToPart("Fix it");
  await reader.sees("# my note");
  assert.equal(await page.evaluate("sessionStorage.length + localStorage.length"), 0);
});
