import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { node, pod } from "../diagnosis/clusters.mjs";
import { audit } from "../support/audit.mjs";
import { Engineer, file } from "../support/engineer.mjs";
import { useSite } from "../support/playground.mjs";

const visit = useSite();
const list = (...items) => JSON.stringify({ apiVersion: "v1", kind: "List", items });
const large = (name) => pod(name, { cpu: "3" });

test("the findings follow what is given, refused, replaced and removed", async (t) => {
  const engineer = await Engineer.arrive(visit, t, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const { page } = engineer;
  const [box, alert] = [page.getByRole("textbox"), page.getByRole("alert")];
  const pasteInBox = async (text) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await box.press("ControlOrMeta+v");
  };

  await engineer.paste("NAME   READY\nweb    0/1\n");
  await alert.waitFor();
  await pasteInBox(list(node("a")));
  await engineer.sees("Add the cluster's pods");
  await page.getByText("kubectl get pods -A").first().waitFor();

  await engineer.press("Add more input");
  assert.equal(await box.inputValue(), "");
  await box.fill("not: [yaml");
  await box.selectText();
  await pasteInBox(list(large("web"), large("db")) + " ".repeat(50_000));
  await engineer.sees("2 pods are Pending");

  await engineer.press("Add more input");
  await engineer.give(file("cut.json", list(node("a")).slice(0, -9)));
  await alert.waitFor();
  await audit(page, "a refused file");
  await engineer.give(file("later.json", list(node("a"), large("web"))));
  await engineer.sees("1 pod is Pending");
  await page.getByText("Replaced by a newer dump: Paste 1 and Paste 2.").waitFor();

  await engineer.press("Remove later.json");
  await engineer.sees("Why is my pod Pending?");
  assert.equal(await page.getByRole("navigation", { name: "Findings" }).count(), 0);
});

test("a folder is read without its logs, chosen or dropped", async (t) => {
  const folder = join(mkdtempSync(join(tmpdir(), "schedscope-")), "dump");
  t.after(() => rmSync(join(folder, ".."), { recursive: true }));
  mkdirSync(join(folder, "shop"), { recursive: true });
  writeFileSync(join(folder, "nodes.json"), list(node("a")));
  writeFileSync(join(folder, "shop/pods.json"), list(large("web")));
  writeFileSync(join(folder, "shop/logs.txt"), "not: [yaml");
  const engineer = await Engineer.arrive(visit, t);
  const { page } = engineer;

  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    engineer.press("Choose a folder…"),
  ]);
  await chooser.setFiles(folder);
  await engineer.sees("1 pod is Pending");
  await engineer.press("Remove dump/");
  await engineer.sees("Why is my pod Pending?");

  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  await engineer.sees("1 pod is Pending");
  await page.getByText("2 files").waitFor();
});

test("a fix in a large cluster is shown before and after, with a way back", async (t) => {
  const engineer = await Engineer.arrive(visit, t);
  const nodes = Array.from({ length: 501 }, (_, n) => node(`n${n}`, { unschedulable: true }));
  await engineer.give(file("dump.json", list(...nodes, pod("web"))));
  const [tab] = await Promise.all([
    engineer.page.context().waitForEvent("page"),
    engineer.press("Watch it in the playground: Uncordon n0"),
  ]);
  const watcher = new Engineer(tab);
  const inspector = tab.locator("sched-large-inspector");
  await watcher.press("Before the fix");
  await inspector.getByText("501 node(s) were unschedulable").first().waitFor();
  await watcher.press("After the fix");
  await inspector
    .getByText(/\bn0\b/)
    .first()
    .waitFor();
  assert.doesNotMatch(await watcher.kept(), /n500/);
  await Promise.all([
    tab.waitForEvent("close"),
    watcher.button("Close, and go back to the diagnosis").dispatchEvent("click"),
  ]);
});
