// The attributes, methods and events of `<sched-scope>`, and what a reader can do with one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { audit } from "../support/audit.mjs";
import { CORDON, runToEnd, SCRIPT, useEmbedPages } from "../support/embed-page.mjs";
import { HOSTILE, MARKUP, press, sentenceOf } from "../support/embed.mjs";
import { eventually } from "../support/playground.mjs";

const read = (path) => readFileSync(fromRoot("examples", path), "utf8");
const [NODES, POD] = ["nodes", "pod"].map((name) => read(`embedding/scenarios/${name}.yaml`));
/** Its template has a field that is not kept, and that would change its pods' names. */
const PRIVATE = readFileSync(fromRoot("tests/sharing/fixtures/private.yaml"), "utf8").replace(
  "args: [hush-7]",
  "workingDir: /hush",
);

const { open } = useEmbedPages({
  "nodes.yaml": NODES,
  "pod.yaml": POD,
  "bad.yaml": POD.replace("2Gi", "2GB"),
  "hostile.yaml": HOSTILE,
  "private.yaml": PRIVATE,
  "code.yaml": read("gang.yaml").replace("code: |\n", "$&      globalThis.ran = true;\n"),
});

const failure = (scope) =>
  scope.evaluate((element) => element.runToEnd().catch(({ message }) => message));

test("the scenario comes from a file, the element's content or a code block", async (t) => {
  const indented = `${NODES}---\n${POD}`.replace(/^/gm, "    ");
  const scopes = [
    '<sched-scope setup="nodes.yaml" src="pod.yaml"></sched-scope>',
    `<sched-scope><script type="text/yaml">\n${indented}</script></sched-scope>`,
    `<sched-scope>\n${indented}</sched-scope>`,
    `<sched-scope setup="nodes.yaml"><pre>${POD}</pre></sched-scope>`,
    `<div><pre id="pod"><code>${POD.replaceAll("\n", "<br>")}</code><button>Copy</button></pre></div>`,
    '<p><sched-scope setup="nodes.yaml"></sched-scope></p>',
    '<sched-scope setup="nodes.yaml" for="pod"></sched-scope>',
  ];
  const { page } = await open(t, SCRIPT + scopes.join(""));
  const reports = await Promise.all((await page.locator("sched-scope").all()).map(runToEnd));
  assert.deepEqual(reports, Array(6).fill(await runScenario(`${NODES}---\n${POD}`)));
});

test("a figure with private values reports the pods that it shows", async (t) => {
  const { scope } = await open(t, `${SCRIPT}<sched-scope src="private.yaml"></sched-scope>`);
  const { pods } = await runToEnd(scope);
  const shown = await scope.evaluate((element) => element.scenario);
  for (const input of [shown, PRIVATE])
    assert.deepEqual(Object.keys(pods), Object.keys((await runScenario(input)).pods));
});

test("bad input says what is wrong and where, and good input then runs", async (t) => {
  const { page, scope } = await open(t, `${SCRIPT}<sched-scope></sched-scope>`, { noisy: true });
  await page.evaluate(() =>
    addEventListener("schedscope-error", ({ detail }) => (globalThis.told = detail.message)),
  );
  assert.match(await failure(scope), /no scenario; give it a src/);
  for (const [properties, expected] of [
    [{ src: "bad.yaml" }, /^bad\.yaml:10:\d+: .*"2GB" is not a quantity/],
    [{ src: "missing.yaml" }, /missing\.yaml: HTTP 404/],
    [{ src: "embedding/plain/index.html" }, /is a web page/],
    [{ src: "cordon.yaml", release: "1.2" }, /^release: .*1\.34/],
    [{ release: null, step: "two" }, /^step: "two" is no step/],
  ]) {
    await scope.evaluate((element, changes) => void Object.assign(element, changes), properties);
    assert.match(await failure(scope), expected);
    await sentenceOf(scope, await page.evaluate("told"));
  }
  await scope.evaluate((element) => (element.step = "1"));
  await sentenceOf(scope, "train is bound to node-c.");
});

test("attributes choose the panels, the step and the release, and can change", async (t) => {
  const tag =
    '<sched-scope src="cordon.yaml" panels="kubectl" layers="resources" step="1" release="1.32">';
  const { scope } = await open(t, `${SCRIPT}${tag}</sched-scope>`);
  await sentenceOf(scope, "train is bound to node-c.");
  assert.equal(await scope.evaluate(({ scenario }) => scenario.kubernetes), "1.32");
  const queue = scope.getByRole("group", { name: "Unschedulable" });
  assert.equal(await queue.count(), 0);
  const prompt = scope.getByRole("textbox", { name: "kubectl command" });
  await prompt.fill("kubectl get pods -o wide");
  await prompt.press("Enter");
  await scope.getByRole("region", { name: "kubectl output" }).getByText("node-c").waitFor();

  await scope.evaluate((element) => void Object.assign(element, { panels: "queue", step: "0" }));
  await queue.getByRole("button", { name: "train" }).click();
  await scope.getByRole("tabpanel").getByText("0/3 nodes are available").waitFor();
  assert.equal(await prompt.count(), 0);
});

test("methods move it, events tell of it, and properties set early count", async (t) => {
  const { page, scope } = await open(t, "<sched-scope></sched-scope>");
  await scope.evaluate((element, source) => {
    Object.assign(element, { source, step: "start" });
    globalThis.moves = [];
    element.addEventListener("schedscope-move", ({ detail }) => globalThis.moves.push(detail));
  }, read("cordon.yaml"));
  await page.addScriptTag({ url: "embed/schedscope.js" });
  await sentenceOf(scope, "The scheduler starts");
  await scope.evaluate((element) => element.goTo(0));
  await runToEnd(scope);
  const moves = await page.evaluate("moves.map(({ step, text, last }) => [step, text, last])");
  assert.deepEqual(moves, [
    [0, "train moves to Unschedulable, and waits for an event that could help.", false],
    [1, "train is bound to node-c.", true],
  ]);
  await scope.evaluate((element) => element.play());
  await scope.getByRole("button", { name: "Pause" }).waitFor();
  await scope.evaluate((element) => element.pause());
  await scope.getByRole("button", { name: /^(Play|Replay)$/ }).waitFor();
});

test("a reader's edits are played, reported, and carried to the playground", async (t) => {
  const tag = '<sched-scope setup="nodes.yaml" src="pod.yaml" editable></sched-scope>';
  const { page, scope, fetched } = await open(t, SCRIPT + tag);
  await scope.getByRole("button", { name: "Edit YAML" }).waitFor();
  assert.ok(!fetched().some((response) => /codemirror|edit-tools|terminal/.test(response.url())));

  await press(scope, "Edit YAML");
  const editor = scope.locator(".cm-content");
  assert.doesNotMatch(await editor.innerText(), /kind: Node/);
  await editor.fill(POD.replace("cpu: 3", "cpu: many"));
  await press(scope, "Run");
  await scope.getByRole("alert").getByText("line 10").waitFor();
  assert.match(await editor.innerText(), /cpu: many/);
  await editor.fill(POD.replace("cpu: 3", "cpu: 30"));
  await press(scope, "Run");
  await sentenceOf(scope, "train moves to Unschedulable");

  await press(scope, "Actions for small");
  await scope.getByRole("menuitem", { name: /^Cordon/ }).click();
  await scope.getByText("cordoned", { exact: true }).first().waitFor();
  const { pods } = await runToEnd(scope);
  assert.match(pods["default/train"].message, /1 Insufficient cpu, 1 node\(s\) were unschedulable/);

  const link = scope.getByRole("link", { name: "Open in playground" });
  const [playground] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  await playground.getByText("30 cpu").first().waitFor();
  await playground.getByText("cordoned", { exact: true }).first().waitFor();
});

test("a lesson is fetched only when it is the source, and runs without a Worker", async (t) => {
  const { page, scope, fetched } = await open(t, SCRIPT + CORDON);
  await runToEnd(scope);
  assert.ok(!fetched().some((response) => /lesson/.test(response.url())));
  await scope.evaluate((element) => (element.src = "lessons/requests.yaml"));
  const { pods } = await runToEnd(scope);
  assert.ok("default/idle" in pods);
  await scope.getByRole("navigation", { name: "Parts of the lesson" }).waitFor();
  assert.deepEqual(page.workers(), []);
});

test("without editable, kubectl changes nothing", async (t) => {
  const tag = '<sched-scope src="cordon.yaml" panels="kubectl"></sched-scope>';
  const { scope } = await open(t, SCRIPT + tag);
  const prompt = scope.getByRole("textbox", { name: "kubectl command" });
  await prompt.fill("kubectl delete pod train");
  await prompt.press("Enter");
  await scope.getByRole("region").getByText("this figure cannot be changed").waitFor();
  assert.deepEqual(await runToEnd(scope), await runScenario(read("cordon.yaml")));
});

test("a plugin's code runs only once the reader has seen it and agreed", async (t) => {
  const tag = '<sched-scope src="code.yaml"></sched-scope>';
  const { page, scope } = await open(t, SCRIPT + tag, { policy: "" });
  assert.match(await failure(scope), /runs only if you agree/);
  await press(scope, "Review the code…");
  await page.getByRole("dialog").getByText("globalThis.ran").waitFor();
  await press(page, "Do not run");
  await press(scope, "Review the code…");
  assert.equal(await page.evaluate("globalThis.ran"), undefined);
  await press(page, "Run the code");
  const expected = await runScenario(read("gang.yaml"), { allowCode: true });
  assert.deepEqual(await runToEnd(scope), expected);
});

test("markup in a scenario stays text, and a link is never to a script", async (t) => {
  const tag = '<sched-scope src="hostile.yaml" playground="javascript:alert(1)//"></sched-scope>';
  const { scope } = await open(t, SCRIPT + tag);
  await press(scope, "Step forward");
  await sentenceOf(scope, MARKUP);
  assert.equal(await scope.locator("img, a").count(), 0);
});

test("it is accessible from 320 px up, and adds no heading or landmark", async (t) => {
  const full =
    '<sched-scope src="cordon.yaml" editable panels="title queue inspector" theme="dark">';
  const { page } = await open(t, `${SCRIPT}${CORDON}${full}</sched-scope>`);
  for (const scope of await page.locator("sched-scope").all()) {
    await scope.evaluate((element) => element.goTo(0));
  }
  await eventually(() => page.getByRole("heading").allInnerTexts(), ["A page"]);
  for (const width of [320, 900]) {
    await page.setViewportSize({ width, height: 900 });
    await audit(page, `at ${width} px`);
  }
});
