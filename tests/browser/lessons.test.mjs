import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { audit } from "../support/audit.mjs";
import { learnerOn } from "../support/learner.mjs";
import { eventually, Reader, useSite } from "../support/playground.mjs";

const visit = useSite();
const fixture = (name) => readFileSync(fromRoot("tests/lessons/fixtures", name), "utf8");

const learner = async (t, fragment = "", options = {}) =>
  learnerOn(await visit(t, `lessons.html${fragment}`, options));

test("a learner predicts, errs, fixes a manifest, and finds the progress saved", async (t) => {
  const reader = await learner(t);
  const { page } = reader;
  await reader.sees("Start here");
  const listed = await page.locator("sched-lessons ol a").count();
  assert.equal(listed, readdirSync(fromRoot("examples/lessons")).length);
  await audit(page, "the contents");
  await page.getByRole("link", { name: "Does a toleration attract a pod?" }).click();

  await reader.button("gpu-node").first().waitFor();
  assert.deepEqual(await reader.podsIn("Node node-a"), []);
  assert.equal(await reader.button("Add a node").isVisible(), false);
  const hidesVerdicts = () => page.locator("sched-stage").evaluate((stage) => stage.hidesVerdicts);
  assert.equal(await hidesVerdicts(), true);
  await page.getByRole("group", { name: "Where will train go?" }).getByText("gpu-node").click();
  await reader.sees("Now watch the figure.");
  assert.equal(await hidesVerdicts(), false);
  await reader.seesAtEnd("The answer: node-a.");
  await eventually(() => reader.podsIn("Node node-a"), ["train"]);
  await audit(page, "an explained prediction");
  await reader.press("Continue");

  await reader.rewrite("Manifest", (text) => `${text}  nodeSelectr: {pool: gpu}\n`);
  await reader.press("Try it");
  await reader.sees(/line \d+, column 3: spec\.nodeSelectr: .*nodeSelector/);
  await reader.rewrite("Manifest", (text) => text.replace(/nodeSelectr.*/, "nodeName: gpu-node"));
  await reader.press("Try it");
  await reader.seesAtEnd("You changed spec.nodeName of Pod train.");
  await reader.press("Hint");
  await reader.sees("What pulls a pod toward a label?");
  await reader.rewrite("Manifest", (text) =>
    text.replace(/nodeName.*/, "nodeSelector: {pool: gpu}"),
  );
  await reader.press("Try it");
  await reader.seesAtEnd("Solved.");
  await eventually(() => reader.podsIn("Node gpu-node"), ["notebook", "train"]);
  await audit(page, "a solved task");

  await page.reload();
  await reader.predict("It stays Pending", "Right.");
  await reader.goToPart("Fix it");
  await reader.sees("Solved.");
  await reader.sees("nodeSelector");
  await page.getByRole("main").getByRole("link", { name: "Lessons", exact: true }).click();
  await page.getByRole("link", { name: /Does a toleration attract.*Done/ }).waitFor();
});

test("on a phone, menus and kubectl solve a task, and Undo takes back a breach", async (t) => {
  const reader = await learner(t, "#first-problem", { viewport: { width: 320, height: 640 } });
  await reader.predict("It stays Pending", "Right.");
  await reader.press("Done. Read why");
  await reader.press("Continue");
  await reader.sees("Hint");
  assert.equal(await reader.button("Undo").isEnabled(), false);
  await reader.menu("gpu-node", "Cordon");
  await reader.seesAtEnd("You changed spec.unschedulable of Node gpu-node.");
  // On a short screen, the sticky bars cover a part of whatever is scrolling beneath them.
  await reader.page.setViewportSize({ width: 320, height: 2400 });
  await audit(reader.page, "a task on a phone");
  await reader.page.setViewportSize({ width: 320, height: 640 });
  await reader.press("Undo");
  await reader.page.getByText("You changed").waitFor({ state: "hidden" });

  await reader.tool("kubectl");
  await reader.panel.getByRole("textbox").fill("kubectl delete pod notebook");
  await reader.page.keyboard.press("Enter");
  await reader.seesAtEnd("Not yet.");
  await reader.panel.getByRole("textbox").fill("kubectl delete pod backup");
  await reader.page.keyboard.press("Enter");
  await reader.seesAtEnd("Solved.");
});

test("on a phone, a question's picture comes before its answers, and a track leads on", async (t) => {
  const reader = await learner(t, "#no-moving", { viewport: { width: 320, height: 640 } });
  await reader.goToPart("Variant");
  await reader.button("It is gone").waitFor();
  const top = async (locator) => (await locator.boundingBox()).y;
  const picture = reader.page.locator("sched-lesson-predict [data-pod='default/notebook']").first();
  assert.ok((await top(picture)) < (await top(reader.button("It is gone"))));
  await reader.predict("It is gone", "Right.");
  await reader.page.getByRole("link", { name: "Next lesson" }).click();
  await reader.sees("Placing workloads, 1 of");
});

test("a pod keeps its colour from one part to the next", async (t) => {
  const reader = await learner(t, "#requests");
  const idle = reader.pod("idle").locator("rect:not(.target)").first();
  const colour = () => idle.evaluate((chip) => globalThis.getComputedStyle(chip).fill);
  const before = await colour();
  await reader.goToPart("Fix it");
  await eventually(() => reader.podsIn("Unschedulable"), ["report"]);
  await eventually(colour, before);
  await reader.page.reload();
  await reader.goToPart("Fix it");
  await eventually(() => reader.podsIn("Unschedulable"), ["report"]);
  await eventually(colour, before);
});

test("two releases are set side by side, and the Profile form solves the task", async (t) => {
  const reader = await learner(t, "#backoff", { colorScheme: "dark" });
  await reader.predict("10 seconds", "Right.");
  await reader.page
    .getByRole("heading", { name: "Kubernetes 1.32 beside Kubernetes 1.36" })
    .waitFor();
  await audit(reader.page, "a comparison");
  await reader.press("Continue");
  await reader.sees("Hint");
  await reader.panel.getByLabel(/Longest backoff/).fill("2");
  await reader.page.keyboard.press("Enter");
  await reader.seesAtEnd("Solved.");
});

test("a learner writes a plugin, strands a pod with it, and fixes it", async (t) => {
  const reader = await learner(t, "#plugin");
  await reader.sees("Hint");
  // Only a goal's trial has this pod.
  const loop = 'while (pod.metadata.name === "api");';
  await reader.rewrite("Plugin code", (code) => code.replace("return true", `${loop} $&`));
  await reader.press("Run the plugin");
  await reader.sees("Trying your code on the goals");
  await reader.press("Stop");
  await reader.sees("Look for a loop that never ends");
  assert.equal(await reader.page.getByText("The engine stopped").count(), 0);
  await reader.rewrite("Plugin code", (code) =>
    code.replace(`${loop} return true`, "return !node.metadata.labels.maintenance"),
  );
  await reader.press("Run the plugin");
  await reader.seesAtEnd("Solved.");
  await reader.press("Continue");
  await reader.predict("It stays Pending", "until the five-minute flush");
  await reader.press("Continue");
  await reader.sees("Hint");
  await reader.rewrite("Plugin code", (code) => code.replace('"Add"', '"Update"'));
  await reader.press("Run the plugin");
  await reader.seesAtEnd("Solved.");
});

test("a lesson from a link keeps its markup as text, and its code waits for consent", async (t) => {
  const reader = await learner(t, fixture("link-1.txt").trim());
  await reader.sees("<img src=x onerror=alert(1)> is <b>text</b>.");
  await reader.page
    .getByRole("group", { name: "Where will web go?" })
    .getByText("a", { exact: true })
    .click();
  await reader.seesAtEnd("Several nodes tie");
  await reader.sees("Right.");
  await reader.goToPart("Variant");
  await reader.dialog.getByText("const filter = () => false;").waitFor();
  await reader.page.keyboard.press("Escape");
  await reader.sees("The code was not run");
  await reader.press("Try again");
  await reader.dialog.getByRole("button", { name: /^Run/ }).click();
  await eventually(() => reader.podsIn("Unschedulable"), ["web"]);
});

test("an instructor's file shows its mistake in place, is checked, and becomes a link", async (t) => {
  const reader = await learner(t, "#lesson=1.AAAA");
  const { page } = reader;
  await reader.sees("This link is damaged or cut short");
  const [, text] = /```yaml\n(.*?)```/s.exec(readFileSync(fromRoot("docs/lessons.md"), "utf8"));
  const buffer = Buffer.from(text.replace("rule:", "rules:"));
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "mine.yaml", mimeType: "text/yaml", buffer });
  await reader.sees(/line \d+, column 7: parts\[1\]\.fix\.rules: unknown field/);
  await reader.rewrite("Lesson", (typed) => typed.replace("rules:", "rule:"));
  await reader.press("Check it");
  await reader.sees("The lesson holds.");
  await reader.press("Open this lesson");
  await page.getByRole("heading", { level: 1, name: "What does a taint do?" }).waitFor();
  assert.match(page.url(), /#lesson=1\./);
  await reader.predict("It stays Pending", "Right.");
  await reader.press("Open in the playground");
  await page.locator("sched-playground").waitFor();
  await eventually(() => reader.podsIn("Unschedulable"), ["web"]);
});

test("the playground shows a failed expectation", async (t) => {
  const reader = new Reader(await visit(t, "playground.html"));
  const scenario = readFileSync(fromRoot("examples/cordon.yaml"), "utf8");
  await reader.paste(scenario.replace("node: node-c}", "node: node-a}"), "Start a new cluster");
  const failed = reader.page.getByRole("region", { name: "Failed expectations" });
  assert.match(await reader.text(failed), /^Step 1 expected pod .* has node: node-c$/);
});

test("an answer is kept before its end is seen, and a lesson does not warn of its point", async (t) => {
  const reader = await learner(t, "#first-pod");
  await reader.press("It stays Pending");
  await reader.sees("Now watch the figure.");
  await reader.page.reload();
  await reader.sees("The answer: node-c.");
  await reader.button("Done: Predict").waitFor();

  await reader.goToPart("Variant");
  await reader.predict("It stays Pending", "Right.");
  assert.equal(await reader.page.getByRole("region", { name: "Warnings" }).count(), 0);
});
