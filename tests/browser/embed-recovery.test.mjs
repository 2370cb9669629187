import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { audit } from "../support/audit.mjs";
import { CORDON, runToEnd, SCRIPT, useEmbedPages } from "../support/embed-page.mjs";
import { press, sentenceOf } from "../support/embed.mjs";
import { bugReport, probe, wreckEngine } from "../support/engine-probe.mjs";

const read = (path) => readFileSync(fromRoot("examples", path), "utf8");
const [NODES, POD] = ["nodes", "pod"].map((name) => read(`embedding/scenarios/${name}.yaml`));
const SECRET = "{apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {a: hunter2}}";
const { open } = useEmbedPages({ "nodes.yaml": `${NODES}---\n${SECRET}`, "pod.yaml": POD });

/** The lean engine hands over to the full one when it stops, and the reader is told nothing. */
async function wreckLeanEngine(page, scope) {
  await wreckEngine(page);
  await scope.evaluate((element) => element.goTo("start"));
  assert.equal(await page.evaluate("engineMemories.length"), 2);
  assert.equal(await scope.getByRole("alert").count(), 0);
}

test("a figure says that its engine stopped, and plays on with a new one", async (t) => {
  const { page, scope, fetched } = await open(t, SCRIPT + CORDON, { init: probe });
  await sentenceOf(scope, "train moves to Unschedulable");
  await wreckLeanEngine(page, scope);
  assert.ok(!fetched().some((response) => response.url().includes("crash-notice")));
  await wreckEngine(page);
  await scope.evaluate((element) => element.goTo("end"));
  await sentenceOf(scope, "train is bound to node-c.");
  await scope.getByText("Nothing of your work is lost.").waitFor();
  assert.match(await scope.getByRole("alert").innerText(), /^The engine stopped: /);
  await audit(page, "the notice of a trap");
  assert.deepEqual(await runToEnd(scope), await runScenario(read("cordon.yaml")));
  await press(scope, "Dismiss");
  await scope.getByRole("alert").waitFor({ state: "detached" });
});

test("edited YAML outlasts a trap, and the report has no secret of the set-up", async (t) => {
  const tag = '<sched-scope setup="nodes.yaml" src="pod.yaml" editable></sched-scope>';
  const { page, scope } = await open(t, SCRIPT + tag, { init: probe });
  await press(scope, "Edit YAML");
  await wreckLeanEngine(page, scope);
  const editor = scope.locator(".cm-content");
  await editor.fill(POD.replace("cpu: 3", "cpu: 30"));
  await wreckEngine(page);
  await press(scope, "Run");
  const report = await bugReport(page);
  assert.match(report, /"cpu":30/);
  assert.doesNotMatch(report, /hunter2/);
  assert.match(await editor.innerText(), /cpu: 30/);
  await press(scope, "Run");
  await sentenceOf(scope, "train moves to Unschedulable");
});

test("a figure whose first engine stops can be tried again", async (t) => {
  const init = `(${probe})(globalThis.probing = { trapsAt: '"op":"load"' })`;
  const { page, scope } = await open(t, SCRIPT + CORDON, { init });
  await sentenceOf(scope, "The live scheduler cannot start: the engine stopped");
  await audit(page, "a figure that cannot start");
  await page.evaluate(() => delete globalThis.probing.trapsAt);
  await press(scope, "Try again");
  await sentenceOf(scope, "train moves to Unschedulable");
});
