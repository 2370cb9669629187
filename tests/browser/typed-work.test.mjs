// What the user typed or saved stays until they let go of it, and the keyboard keeps its place.
import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "../support/audit.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();
const node = (name) => `{apiVersion: v1, kind: Node, metadata: {name: ${name}}}`;
const isOnBody = (page) =>
  page.evaluate(() => globalThis.document.activeElement.localName === "body");
const stored = (page) => page.evaluate(() => JSON.stringify(sessionStorage));

function pasteOnPage(page, text) {
  return page.evaluate((pasted) => {
    const clipboardData = new globalThis.DataTransfer();
    clipboardData.setData("text", pasted);
    globalThis.document.dispatchEvent(new globalThis.ClipboardEvent("paste", { clipboardData }));
  }, text);
}

test("drafts survive a reload, and what is cancelled is gone unless it is asked back", async (t) => {
  const reader = await open(t);
  const { page, dialog } = reader;
  const asked = [];
  page.on("dialog", (question) => question.accept(void asked.push(question.type())));
  const cpu = dialog.getByLabel("CPU", { exact: true });
  await reader.press("Add a node");
  await cpu.fill("7");
  await page.reload();
  await reader.press("Add a node");
  assert.equal(await cpu.inputValue(), "7");
  await page.keyboard.press("Escape");
  await reader.press("Add a node");
  assert.equal(await cpu.inputValue(), "4");
  await reader.press("Bring back what you cancelled");
  assert.equal(await cpu.inputValue(), "7");
  await reader.press("Cancel");

  await pasteOnPage(page, node("unwanted"));
  await reader.press("Cancel");
  await pasteOnPage(page, node("wanted"));
  await eventually(() => stored(page), /name: wanted/);
  await page.reload();
  await reader.submit("Add to this cluster");
  await reader.place("Node wanted").waitFor();
  assert.deepEqual([await reader.place("Node unwanted").count(), asked], [0, []]);

  await pasteOnPage(page, `${node("commented")} # CANARY`);
  await eventually(() => stored(page), /commented/);
  assert.doesNotMatch(await stored(page), /CANARY/);
  await page.reload();
  await dialog.getByText("This is your draft from before the reload").waitFor();
  assert.deepEqual(asked, ["beforeunload"]);
  await reader.press("Cancel");
});

test("saved work can be named, and a double click does not delete it", async (t) => {
  const reader = await open(t);
  const { page } = reader;
  const saved = () => page.evaluate(() => localStorage.length);
  await reader.openEmpty();
  await reader.press("Share");
  await page.getByRole("button", { name: /^Rename: Your cluster/ }).click();
  await page.keyboard.type("Night shift\n");
  await audit(page, "saved work");
  const remove = page.getByRole("button", { name: /^Delete: Night shift/ });
  await remove.dblclick();
  await page.getByRole("alertdialog").getByRole("button", { name: "Cancel" }).click();
  await page.reload();
  await page.getByRole("heading", { level: 1, name: "Night shift" }).waitFor();
  await reader.press("Share");
  await remove.click();
  await reader.press("Delete permanently");
  await eventually(saved, 0);
  assert.equal(await isOnBody(page), false);
});

test("the focus stays in the page when its element goes, and hidden pods can be shown", async (t) => {
  const reader = await open(t);
  const { page } = reader;
  await reader.menu("train", "Delete");
  await reader.acted("Delete train");
  await page.getByLabel("Branch", { exact: true }).focus();
  await page.keyboard.press("ControlOrMeta+z");
  await reader.button("Actions for train").waitFor();
  await eventually(() => isOnBody(page), false);
  await reader.menu("train", "Delete");
  await reader.button("Actions for train").waitFor({ state: "detached" });
  await eventually(() => isOnBody(page), false);

  await reader.openEmpty();
  await reader.create("node", {});
  await reader.create("workload", { Replicas: "15", CPU: "10m", Memory: "1Mi" });
  assert.ok((await reader.podsIn("Node node-1")).length < 15);
  await reader.stage.getByRole("button", { name: /^and \d+ more$/ }).click();
  assert.equal((await reader.podsIn("Node node-1")).length, 15);
});

test("the browser's Back leaves the large view, also after a reload", async (t) => {
  const { page } = await open(t);
  const heading = page.getByRole("heading", { name: /^100 nodes and/ });
  await page.evaluate(() => (globalThis.location.hash = "large&nodes=100&podsPerNode=1"));
  await heading.waitFor();
  await page.reload();
  await heading.waitFor();
  await page.goBack();
  await page.locator("sched-stage").waitFor();
});
