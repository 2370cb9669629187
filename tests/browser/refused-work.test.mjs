// What was stored before the engine refused it still reaches its owner.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { audit } from "../support/audit.mjs";
import { learnerOn } from "../support/learner.mjs";
import { eventually, Reader, useSite } from "../support/playground.mjs";

const visit = useSite();
const fixture = (area, name) =>
  readFileSync(fromRoot("tests", area, "fixtures", name), "utf8").trim();
const packed = (text) => deflateSync(text).toString("base64url");

async function downloaded(reader, button) {
  const [file] = await Promise.all([reader.page.waitForEvent("download"), reader.press(button)]);
  return readFileSync(await file.path(), "utf8");
}

test("a link with refused parts opens, and its whole branch can be fixed or saved", async (t) => {
  const page = await visit(t, `playground.html${fixture("sharing", "link-1-refused.txt")}`);
  const reader = new Reader(page);
  await eventually(() => reader.text(page.getByRole("alert")), /without 3 parts.*spec\.ports/);
  await audit(page, "refused parts");
  const whole = await downloaded(reader, "Download the whole branch");
  assert.match(whole, /kind: Service[^]*name: db/);
  await reader.press("Fix it in the YAML editor");
  await reader.press("Start a new cluster");
  await eventually(() => reader.text(reader.dialog.getByRole("alert")), /^line \d+.*spec\.ports/);
  await reader.press("Cancel");

  const work = JSON.parse(fixture("sharing", "saved-work-1-refused.json"));
  work.branches[1].scenario.kubernetes = "1.99";
  const link = `#share=1.${packed(JSON.stringify({ ...work, beat: 0, digest: "" }))}`;
  await page.evaluate((hash) => (location.hash = hash), link);
  assert.match(await downloaded(reader, "Download the branch “Original”"), /type: Recreate/);
});

test("a refused lesson link gives its fault and its text", async (t) => {
  const link = fixture("lessons", "link-1-refused.txt");
  const text = inflateSync(Buffer.from(link.split(".")[1], "base64url")).toString();
  const reader = learnerOn(await visit(t, `lessons.html${link}`));
  await reader.sees(/line 16.*spec\.ports/);
  assert.equal(await downloaded(reader, "Download"), text);

  const misshapen = text.replace("parts:", "prats:");
  await reader.page.evaluate((hash) => (location.hash = hash), `#lesson=1.${packed(misshapen)}`);
  assert.equal(await downloaded(reader, "Download the lesson to fix it"), misshapen);
});

test("a learner's saved action that is refused is told, and offered as a file", async (t) => {
  const reader = learnerOn(await visit(t, "lessons.html"));
  const service = { apiVersion: "v1", kind: "Service", metadata: { name: "mine" }, spec: {} };
  const work = { steps: [{ note: "Apply mine", apply: service }] };
  const progress = JSON.stringify({ version: 1, parts: { 0: { done: true }, 1: { work } } });
  await reader.page.evaluate((text) => {
    localStorage.setItem("schedscope.lesson.tolerations", text);
    location.hash = "#tolerations";
  }, progress);
  await reader.sees(/now refused: .*spec\.ports/);
  assert.match(await downloaded(reader, "Download all of your work"), /name: mine/);
});
