import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { explain, runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { clusterDump } from "../bench/dump.mjs";
import { audit } from "../support/audit.mjs";
import { Engineer, file } from "../support/engineer.mjs";
import { gang, gangScenario, member, rackNode } from "../support/gangs.mjs";
import { eventually, Reader, useSite } from "../support/playground.mjs";

const visit = useSite();
const SAMPLE = readFileSync(fromRoot("web/src/apps/why/sample.yaml"), "utf8");

const shows = (detail, text) => detail.getByText(text).first().waitFor();

test("the sample is triaged, and each pod gets what explain() says of it", async (t) => {
  const engineer = await Engineer.arrive(visit, t);
  await engineer.sees("Why is my pod Pending?");
  await audit(engineer.page, "the empty page");
  await engineer.press("Try a sample dump");
  await engineer.sees("6 pods are Pending");
  const triage = await engineer.page.locator("nav .eyebrow").allTextContents();
  assert.deepEqual(triage.slice(0, 3), ["Unschedulable · 4", "Cannot be judged · 1", "Gated · 1"]);

  const expected = await explain(SAMPLE);
  for (const [pod, { summary, message, fixes }] of Object.entries(expected.pods)) {
    const detail = await engineer.open(pod);
    for (const text of [summary, message, fixes[0]?.summary].filter(Boolean))
      await shows(detail, text);
  }
  const detail = await engineer.open("data/analytics");
  await shows(detail.getByRole("group", { name: "Node worker-1" }), "cpu short");
  await detail.getByText("All that blocks it").click();
  await shows(detail, "Enough cpu is free, but not in one place.");
  await shows(detail, "a node is added");
  await audit(engineer.page, "a diagnosis");

  const { pods } = await runScenario(await engineer.downloads("Download a small scenario"));
  assert.ok(Object.values(pods).some(({ message }) => /Insufficient cpu/.test(message)));
  assert.doesNotMatch(JSON.stringify(pods), /analytics|worker-1/);
  await engineer.open("Hand it all over");
  assert.deepEqual(JSON.parse(await engineer.downloads("Download JSON")), expected);
  assert.match(await engineer.downloads("Download Markdown"), /Insufficient cpu/);
});

test("capacity and drains are answered, on a phone in the dark", async (t) => {
  const engineer = await Engineer.arrive(visit, t, {
    viewport: { width: 320, height: 640 },
    colorScheme: "dark",
  });
  await engineer.paste(SAMPLE);
  await engineer.open("shop/cart");
  await audit(engineer.page, "a diagnosis");
  const ask = async (question, field, subject) => {
    const detail = await engineer.open(question);
    await detail.getByLabel(field).fill(subject);
    await engineer.page.keyboard.press("Enter");
    return detail;
  };
  // 2 cpu are free on two workers and 2.3 on the third.
  await shows(
    await ask("How many more fit?", "pod", "shop/frontend-6b4d9f8c7-j9s5d"),
    "3 more copies",
  );
  await audit(engineer.page, "capacity");
  await shows(await ask("What if I drain?", "Node or zone", "eu-b"), "Evicted, with nowhere to go");
  await audit(engineer.page, "a drain");
  await (await ask("What if I drain?", "Node or zone", "nowhere")).getByRole("alert").waitFor();
  await shows(await engineer.open("What changes if I upgrade?"), "From Kubernetes 1.34 to 1.36");
  await audit(engineer.page, "an upgrade");
});

test("the release can be chosen, and one that refuses the input takes nothing away", async (t) => {
  const engineer = await Engineer.arrive(visit, t);
  const { page } = engineer;
  const release = page.getByLabel("Release", { exact: true });
  const cluster = [rackNode("a"), gang(2, {}, "1.37"), member("w-0")];
  await engineer.paste(JSON.stringify({ ...gangScenario(cluster, "1.37"), kubernetes: "1.36" }));
  await shows(page, "v1beta1");
  await release.selectOption("1.37");
  await shows(page, "judged as Kubernetes 1.37");
  await shows(page.locator(".verdict p"), "not yet checked against a real one");
  await release.selectOption("1.33");
  await shows(page, "That release refuses this input");
  assert.equal(await release.inputValue(), "1.37");
  await engineer.sees("1 pod is Pending");
  await engineer.press("Start again");
  await engineer.paste(SAMPLE);
  await shows(page, "judged as Kubernetes 1.34, since");
  await release.selectOption("1.32");
  await shows(await engineer.open("What changes if I upgrade?"), "From Kubernetes 1.32 to 1.36");
});

test("a cordon is told once, and does not stand for a pod's own trouble", async (t) => {
  const engineer = await Engineer.arrive(visit, t);
  await engineer.paste(`
cluster:
  - apiVersion: v1
    kind: Node
    metadata: { name: old }
    spec: { unschedulable: true, taints: [{ key: node.kubernetes.io/unschedulable, effect: NoSchedule }] }
    status: { allocatable: { cpu: 4, pods: 9 } }
  - { apiVersion: v1, kind: Node, metadata: { name: small }, status: { allocatable: { cpu: 1, pods: 9 } } }
  - { apiVersion: v1, kind: Pod, metadata: { name: web }, spec: { containers: [{ name: web, image: web, resources: { requests: { cpu: 2 } } }] } }`);
  const detail = await engineer.open("web");
  await shows(detail, "Uncordon old");
  assert.equal(await detail.getByText("does not tolerate").count(), 0);
  assert.match(await engineer.page.locator("nav [aria-current=true]").innerText(), /Insufficient/);
});

test("what could not be judged can be added", async (t) => {
  const engineer = await Engineer.arrive(visit, t);
  await engineer.give(file("cluster.yaml", SAMPLE));
  const detail = await engineer.open("data/orders-0");
  await shows(detail, /kubectl get pvc/);
  assert.equal(await detail.getByText(/fits|Nothing blocks/).count(), 0);
  assert.equal(await detail.locator("sched-picture").count(), 0);
  await engineer.paste(`
kind: PersistentVolumeClaim
apiVersion: v1
metadata: { name: data-orders-0, namespace: data }
spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }`);
  await shows(detail, "unbound immediate PersistentVolumeClaims");
});

test("a refusal keeps what was given, and shows the place", async (t) => {
  const engineer = await Engineer.arrive(visit, t);
  const [box, alert] = [engineer.page.getByRole("textbox"), engineer.page.getByRole("alert")];
  await engineer.press("Diagnose");
  await eventually(() => alert.innerText(), /input is empty/);
  const typed = SAMPLE.replace("memory: 4Gi", "memory: 4GB");
  await box.fill(typed);
  await engineer.press("Diagnose");
  await eventually(() => alert.innerText(), /^line \d+.*4GB.*write 4G or 4Gi/);
  assert.equal(await box.inputValue(), typed);
  const selected = ({ value, selectionStart, selectionEnd }) =>
    value.slice(selectionStart, selectionEnd);
  await eventually(() => box.evaluate(selected), "memory: 4GB");

  await box.fill("");
  await engineer.give(file("good.yaml", SAMPLE), file("table.txt", "NAME   READY\nweb    0/1\n"));
  await eventually(() => alert.innerText(), /^table.txt:1:1: .*table output/);
  await engineer.press("Remove table.txt");
  await engineer.press("Diagnose");
  await engineer.sees("6 pods are Pending");
});

test("markup in a dump stays text, and a disagreement is flagged", async (t) => {
  const engineer = await Engineer.arrive(visit, t);
  const said = `{ type: PodScheduled, status: "False", reason: Unschedulable, message: "<img src=x>" }`;
  await engineer.paste(SAMPLE.replace("phase: Pending", `phase: Pending, conditions: [${said}]`));
  const detail = await engineer.open("data/analytics");
  await shows(detail, "<img src=x>");
  await shows(detail, "These differ.");
  assert.equal(await detail.locator("img").count(), 0);
});

test("a long paste stays out of the box, and can be cancelled and tried again", async (t) => {
  const engineer = await Engineer.arrive(visit, t);
  // A Worker that never loads keeps the reading under way.
  const { page } = engineer;
  await page.evaluate(() => {
    const Real = Worker;
    globalThis.Worker = function () {
      globalThis.Worker = Real;
      return { postMessage() {}, terminate() {} };
    };
  });
  await engineer.paste(String(clusterDump("json", { nodes: 10, pods: 100, pending: 60 })));
  await page.getByRole("progressbar", { name: "Reading…" }).waitFor();
  await engineer.press("Cancel");
  assert.equal(await page.getByRole("progressbar").count(), 0);
  assert.equal(await page.getByRole("textbox").inputValue(), "");
  await engineer.press("Diagnose");
  await engineer.sees("60 pods are Pending");
  await page.getByRole("searchbox").fill("stuck-59");
  await shows(await engineer.open("stuck-59"), "Gated");
});

test("a fix plays out in the playground, and nothing private is kept on the way", async (t) => {
  const engineer = await Engineer.arrive(visit, t, { viewport: { width: 1280, height: 800 } });
  const dump = clusterDump("yaml", { nodes: 10, pods: 30, pending: 3 });
  await engineer.give(file("cluster.yaml", dump));
  const [pod, { fixes }] = Object.entries((await explain(dump)).pods).at(-1);
  await engineer.open(pod);
  assert.doesNotMatch(await engineer.downloads("Download JSON"), /hush/);
  assert.doesNotMatch(await engineer.kept(), /stuck|node-0/);

  const [tab] = await Promise.all([
    engineer.page.context().waitForEvent("page"),
    engineer.press(`Watch it in the playground: ${fixes[0].summary}`),
  ]);
  const watcher = new Engineer(tab);
  await watcher.sees(`A fix for ${pod}`);
  await watcher.toEnd();
  assert.ok((await watcher.podsIn(`Node ${fixes[0].node}`)).includes(fixes[0].pod));
  const chip = watcher.place(`Node ${fixes[0].node}`).locator(`[data-pod="${fixes[0].pod}"]`);
  const isInSight = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
  };
  await eventually(() => chip.evaluate(isInSight), true);
  assert.doesNotMatch(await watcher.kept(), /stuck|node-0/);
  assert.deepEqual(await tab.evaluate(() => indexedDB.databases()), []);
  const saysSaved = async () => {
    await watcher.press("YAML");
    const said = await watcher.text(watcher.dialog);
    await watcher.press("Cancel");
    return said.includes("saved in this browser");
  };
  assert.equal(await saysSaved(), false);
  await tab.reload();
  await watcher.press("Save the dump in this browser");
  assert.equal(await saysSaved(), true);
  await eventually(() => watcher.kept(), /node-0/);
  assert.match(tab.url(), /playground\.html$/);
  assert.doesNotMatch(await watcher.kept(), /hush/);

  const stranger = await tab.context().newPage();
  await stranger.goto(new URL("playground.html#fix", tab.url()).href);
  await stranger.getByText("No fix was waiting").waitFor();
});

test("the playground diagnoses a waiting pod from its menu, and applies a fix", async (t) => {
  const reader = new Reader(await visit(t, "playground.html"));
  await reader.press("YAML");
  await reader.dialog.getByRole("textbox").fill(`
cluster:
  - { apiVersion: v1, kind: Node, metadata: { name: a }, spec: { unschedulable: true }, status: { allocatable: { pods: 9 } } }
  - { apiVersion: v1, kind: Pod, metadata: { name: web }, spec: { containers: [{ name: web, image: web }] } }`);
  await reader.submit("Start a new cluster");
  await reader.menu("web", "Why Pending");
  await reader.button("Apply: Uncordon a").waitFor();
  assert.equal(await reader.page.locator("sched-picture").count(), 1);
  await audit(reader.page, "the tab");
  await reader.press("Apply: Uncordon a");
  await reader.acted("Uncordon a");
  assert.deepEqual(await reader.podsIn("Node a"), ["web"]);
  await reader.panel.getByText("The scheduler picks a for web").waitFor();
});

test("[slow] a fix whose steps are too long to list is still shown, and can be watched", async (t) => {
  const engineer = await Engineer.arrive(visit, t);
  const containers = [{ name: "app", image: "app:1", resources: { requests: { cpu: "2100m" } } }];
  const template = { metadata: { labels: { app: "web" } }, spec: { containers } };
  const spec = { replicas: 300, selector: { matchLabels: { app: "web" } }, template };
  const status = { allocatable: { cpu: "2", memory: "8Gi", pods: "10" } };
  await engineer.paste(
    JSON.stringify([
      { apiVersion: "v1", kind: "Node", metadata: { name: "a" }, status },
      { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web" }, spec },
    ]),
  );
  const watch = engineer.page.getByRole("button", { name: /^Watch it in the playground/ }).first();
  const [tab] = await Promise.all([engineer.page.context().waitForEvent("page"), watch.click()]);
  await new Engineer(tab).sees("A fix for default/web-");
});
