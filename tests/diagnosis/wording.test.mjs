import assert from "node:assert/strict";
import { test } from "node:test";
import { marked } from "marked";
import { explain } from "schedscope";
import { diagnosisAsMarkdown } from "../../web/src/model/diagnosis/markdown.ts";
import { readableMarkdown } from "../../web/src/base/escape.ts";
import { Random } from "../oracle/generate/random.mjs";
import { node, object, pod, taint, WEB } from "./clusters.mjs";

const asking = (requests) => ({ container: { resources: { requests } } });
const detailOn = ({ groups }) => groups[0].nodes[0].blockers[0].detail;

test("amounts that are compared share a unit", async () => {
  for (const [resource, has, used, wanted, expected] of [
    ["cpu", "2", "112m", "1900m", "needs 1900m cpu, 1888m of 2000m free"],
    ["cpu", "4", "3", "2", "needs 2 cpu, 1 of 4 free"],
    ["cpu", "128", "127999m", "500m", "needs 0.5 cpu, 0.001 of 128 free"],
    ["memory", "18242267924", "0", "20Gi", "needs 20Gi memory, 16.98Gi of 16.98Gi free"],
    ["memory", "8Gi", "7680Mi", "1Gi", "needs 1024Mi memory, 512Mi of 8192Mi free"],
    ["memory", "8G", "7G", "2G", "needs 2G memory, 1G of 8G free"],
    ["memory", "4Gi", "0", "4294967297", "needs 4.0000000009Gi memory, 4Gi of 4Gi free"],
    ["memory", "4Gi", "4Gi", "1", "needs 0.0000009Mi memory, 0Mi of 4096Mi free"],
  ]) {
    const { pods } = await explain([
      node("a", { more: { [resource]: has } }),
      pod("old", { nodeName: "a", ...asking({ [resource]: used }) }),
      pod("web", asking({ [resource]: wanted })),
    ]);
    assert.equal(detailOn(pods[WEB]), expected);
  }
});

test("a larger node is told in the units of the node that it is like", async () => {
  for (const [more, wanted, expected] of [
    [{ memory: "16777215Ki" }, { memory: "16Gi" }, "(2 cpu, 15.99Gi memory), but with 16Gi memory"],
    [{ memory: "256Mi" }, { memory: "1Gi" }, "(2 cpu, 256Mi memory), but with 1024Mi memory"],
    [{ cpu: "2800m" }, { cpu: "3" }, "(2800m cpu, 8Gi memory), but with 3000m cpu"],
  ]) {
    const { pods } = await explain([node("a", { more }), pod("web", asking(wanted))]);
    const { summary } = pods[WEB].fixes.find(({ node }) => node === "new-node-1");
    assert.equal(summary, `Add a node like a ${expected}`);
  }
});

test("a pod that is larger than each node is not put down to fragmentation", async () => {
  const { pods } = await explain([node("a"), node("b"), pod("web", { cpu: "3" })]);
  assert.deepEqual(pods[WEB].fragmentation, []);
  assert.match(pods[WEB].summary, /asks for more than any node has, even if empty/);
});

test("waiting pods that were given room first are named where they count", async () => {
  const { pods } = await explain([
    node("a", { cpu: "4" }),
    node("b", { cpu: "4" }),
    node("small", { cpu: "2" }),
    ...["one", "two", "web"].map((name) => pod(name, { cpu: "3" })),
  ]);
  assert.equal(pods[WEB].groups[0].title, "Insufficient cpu");
  assert.match(detailOn(pods[WEB]), /1 of 4 free \(counting shop\/(one|two), not placed yet\)$/);
  assert.match(pods[WEB].summary, /judged after 2 other Pending pods that would fit now/);
});

test("room that is kept for a nominated pod brings a node no nearer", async () => {
  const leaving = { deletionTimestamp: "2026-01-01T00:00:20Z" };
  const { pods } = await explain([
    node("a", { cpu: "4" }),
    node("b", { cpu: "4" }),
    pod("victim", { cpu: "2", nodeName: "a", metadata: leaving }),
    pod("peer", { cpu: "3", nodeName: "b", priority: 10 }),
    pod("vip", { cpu: "4", priority: 10, status: { nominatedNodeName: "a" } }),
    pod("web", { cpu: "2500m" }),
  ]);
  assert.match(pods[WEB].summary, /nearest miss is b: needs 2500m cpu, 1000m of 4000m free/);
  assert.deepEqual(pods[WEB].fragmentation, []);
});

test("only a message that the input holds is called the cluster's", async () => {
  const labels = { app: "big" };
  const template = { metadata: { labels }, spec: pod("big", { cpu: "3" }).spec };
  const spec = { selector: { matchLabels: labels }, template };
  const conditions = [{ type: "PodScheduled", status: "False", message: "as dumped" }];
  const { pods } = await explain([
    node("a"),
    object("apps/v1", "Deployment", "big", { spec }, { uid: undefined }),
    pod("web", { cpu: "3", status: { conditions } }),
  ]);
  assert.deepEqual(
    Object.values(pods).map(({ reported }) => reported),
    [undefined, "as dumped"],
  );
});

test("an input without pods gets the command that fetches them", async () => {
  const diagnosis = await explain([node("a")]);
  assert.match(diagnosisAsMarkdown(diagnosis), /no pods to diagnose[^]*kubectl get pods -A/);
});

test("Markdown can be read as it is written", async () => {
  const nodes = [node("a", { taints: [taint("gpu", "present")] })];
  const markdown = diagnosisAsMarkdown(await explain([...nodes, pod("web", { cpu: "3" })]));
  assert.match(markdown, /gpu=present:NoSchedule[^]*\(`spec\.containers\[\*\]\.resources/);
  assert.doesNotMatch(markdown.replace(/^ {4}.*$/gm, ""), /&#|\\/);
});

test("any text stays text in that Markdown", () => {
  const pieces = [..."*_~`\\[]()<>!#-+=|&$ ", "a", "1.", "&lt;", "http://a.b", "www.a.b", "a@b.cd"];
  const entities = { amp: "&", lt: "<", gt: ">" };
  const random = new Random("markdown");
  for (let round = 0; round < 2000; round++) {
    const written = random.times(1, 8, () => random.pick(pieces)).join("");
    const text = written.replace(/ +/g, " ").trim();
    const shown = marked
      .parse(readableMarkdown(text))
      .replace(/^<p>|<\/p>\n$/g, "")
      .replace(/&(amp|lt|gt);/g, (_, name) => entities[name]);
    assert.equal(shown, text);
  }
});
