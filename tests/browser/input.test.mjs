import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();

const pod = (name, cpu) => `apiVersion: v1
kind: Pod
metadata: {name: ${name}}
spec:
  containers:
    - {name: main, image: app, resources: {requests: {cpu: ${cpu}}}}
`;

const node = (name) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  status: { allocatable: { cpu: "16", memory: "64Gi", pods: "110" } },
});

const deployment = (replicas) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "shop" },
  spec: {
    replicas,
    selector: { matchLabels: { app: "shop" } },
    template: {
      metadata: { labels: { app: "shop" } },
      spec: { containers: [{ name: "main", image: "shop", resources: { requests: { cpu: 1 } } }] },
    },
  },
});

test("pasted manifests join the cluster, or start a new one", async (t) => {
  const reader = await open(t);
  await reader.paste(pod("small", "100m"));
  assert.deepEqual(await reader.census(), { nodes: 3, placed: 5 });
  await reader.paste(JSON.stringify([node("a"), deployment(3)]), "Start a new cluster");
  assert.deepEqual(await reader.census(), { nodes: 1, placed: 3 });
});

for (const [fault, text, message] of [
  ["that does not parse", "kind: Pod\nmetadata: {name: [}\n", /line 2, column \d+/],
  ["that the API server refuses", `${pod("good", 1)}---\n${pod("bad", "2x")}`, /line 13.*cpu.*2x/],
  ["that is empty", "", /\w/],
]) {
  test(`YAML ${fault} changes neither the cluster nor the editor`, async (t) => {
    const reader = await open(t);
    const before = await reader.picture();
    await reader.press("YAML");
    await reader.dialog.getByRole("textbox").fill(text);
    for (const button of ["Add to this cluster", "Start a new cluster"]) {
      await reader.press(button);
      assert.match(await reader.dialog.getByRole("alert").innerText(), message);
    }
    assert.equal(await reader.dialog.locator("sched-code").evaluate(({ value }) => value), text);
    await reader.press("Cancel");
    assert.equal(await reader.picture(), before);
    assert.equal(await reader.button("Undo").isDisabled(), true);
  });
}

test("a file dropped on the page is read, and its errors name it", async (t) => {
  const reader = await open(t);
  const drop = (name, text) =>
    reader.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, text],
    );
  await drop("bad.yaml", pod("bad", "lots"));
  await reader.button("Remove bad.yaml").waitFor();
  await reader.press("Add to this cluster");
  assert.match(await reader.dialog.getByRole("alert").innerText(), /^bad\.yaml:6:/);
  await reader.press("Remove bad.yaml");
  await drop("good.yaml", pod("good", "100m"));
  await reader.button("Remove good.yaml").waitFor();
  await reader.submit("Add to this cluster");
  assert.deepEqual(await reader.census(), { nodes: 3, placed: 5 });
});

test("what is not modelled is warned of, and users' text stays text", async (t) => {
  const reader = await open(t);
  const title = "<img src=x onerror=alert(1)>";
  const scheduler = { extenders: [{ urlPrefix: "http://extender.invalid", filterVerb: "filter" }] };
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", title, scheduler };
  await reader.paste(JSON.stringify(scenario));
  assert.equal(await reader.page.getByRole("heading", { level: 1 }).innerText(), title);
  assert.match(
    await reader.page.getByRole("region", { name: "Warnings" }).innerText(),
    /extender/i,
  );
});

test("a large cluster is drawn in groups, and any node in it can be found", async (t) => {
  const reader = await open(t);
  const nodes = Array.from({ length: 300 }, (_, index) => node(`worker-${index}`));
  await reader.paste(JSON.stringify([...nodes, deployment(2000)]), "Start a new cluster");
  assert.deepEqual(await reader.census(), { nodes: 300, placed: 2000 });
  assert.ok((await reader.page.locator("sched-stage *").count()) < 1000);
  await eventually(() => reader.view("Why", "Every filter and score"), /Score.*worker-\d+.*chosen/);
  await reader.page.getByRole("searchbox").fill("worker-299");
  await eventually(async () => (await reader.podsIn("Node worker-299")).length > 0, true);
});
