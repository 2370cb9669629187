import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { audit } from "../support/audit.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();
const manifests = readFileSync(fromRoot("tests/sharing/fixtures/private.yaml"), "utf8");
const stored = (page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));

test("pasted work loses its secrets, survives a reload, and replays from a link", async (t) => {
  const sender = await open(t);
  const { page } = sender;
  const address = page.url();
  await sender.paste(manifests, "Start a new cluster");
  await page.getByText("Removed for privacy").waitFor();
  const pods = await sender.podsIn("Node node-a");
  assert.equal(pods.length, 2);
  await page.reload();
  await eventually(() => sender.podsIn("Node node-a"), pods);
  assert.match(await stored(page), /Deployment/);
  assert.doesNotMatch(await stored(page), /hush/);

  await sender.press("Share");
  for (const button of ["Download scenario", "Download manifests"]) {
    const [file] = await Promise.all([page.waitForEvent("download"), sender.press(button)]);
    const text = readFileSync(await file.path(), "utf8");
    assert.match(text, /memory: 9007199254740993\n/);
    assert.doesNotMatch(text, /hush/);
  }
  const [picture] = await Promise.all([
    page.waitForEvent("download"),
    sender.press("Download picture"),
  ]);
  assert.match(picture.suggestedFilename(), /\.svg$/);
  assert.match(
    readFileSync(await picture.path(), "utf8"),
    /^<svg .*>node-a<.*>Kubernetes 1\.\d+</s,
  );
  await sender.press("Copy link");
  const link = await sender.dialog.getByRole("textbox", { name: "Link" }).inputValue();
  assert.equal(page.url(), address);
  await audit(page, "Share");

  const receiver = await open(t, { colorScheme: "dark", viewport: { width: 320, height: 2400 } });
  await receiver.page.goto(link);
  await eventually(() => receiver.podsIn("Node node-a"), pods);
  assert.equal(await receiver.page.getByRole("alert").count(), 0);

  const saved = await page.evaluate(() => JSON.stringify(localStorage));
  await sender.press("Close");
  await page.goto(link.slice(0, -9));
  await eventually(() => sender.text(page.getByRole("alert")), /link is damaged or cut short/);
  assert.deepEqual(await sender.podsIn("Node node-a"), pods);
  assert.equal(await page.evaluate(() => JSON.stringify(localStorage)), saved);

  await receiver.page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {
        // The next is half the size.
      }
    }
  });
  await receiver.menu("node-a", "Cordon");
  await eventually(() => receiver.text(receiver.page.getByRole("alert")), /storage is full/);
  await receiver.press("Share");
  await receiver.dialog.waitFor();
  await audit(receiver.page, "Share on a phone");
});
