import assert from "node:assert/strict";
import { test } from "node:test";
import { explain, runScenario } from "schedscope";
import { schedscope } from "../contract/schedscope.mjs";
import { sceneOfPlaced } from "../../web/src/model/diagnosis/placed-scene.ts";
import { draw } from "../../web/src/views/picture/draw.ts";
import { read } from "../figures/pictures.mjs";
import { newEngine } from "../support/engines.mjs";
import { mounting, node, ownedBy, pod, taint, WEB } from "./clusters.mjs";

const NODES = [node("alder"), node("birch"), node("cedar", { taints: [taint("team", "db")] })];
const LOAD = pod("load", { nodeName: "birch", cpu: "1" });
const why = async (...objects) => (await explain(objects, { pod: WEB })).placed[WEB];

test("the scores are those of a run in which the pod is scheduled", async () => {
  const found = await why(...NODES, LOAD, pod("web", { nodeName: "alder" }));
  const { trace } = await runScenario([...NODES, LOAD, pod("web")]);
  const { scores } = trace.find(({ type }) => type === "attempt");
  assert.deepEqual(Object.fromEntries(found.ranking.map((one) => [one.node, one.scores])), scores);
  assert.deepEqual([found.verdict, found.feasible], ["best", 2]);
  assert.match(found.summary, /alder would win again, ahead of birch.*NodeResourcesFit/);
  assert.deepEqual(found.refusing[0].nodes, ["cedar"]);
  assert.match(found.caveats[0], /This is a reconstruction/);
});

test("each way in which its node can stand today", async () => {
  const verdictOf = async (spec, ...others) =>
    (await why(...NODES, ...others, pod("web", spec))).verdict;
  assert.equal(await verdictOf({ nodeName: "birch" }), "tied");
  assert.equal(await verdictOf({ nodeName: "birch" }, LOAD), "outscored");
  // Its own request does not count against it.
  assert.equal(await verdictOf({ nodeName: "alder", cpu: "2" }, LOAD), "only");
  assert.equal(await verdictOf({ nodeName: "cedar" }), "refused");
  const metadata = ownedBy("Node", "alder", {}, "v1");
  assert.equal(await verdictOf({ nodeName: "alder", metadata }), "bypassed");
  assert.equal(await verdictOf({ nodeName: "alder", volumes: mounting("unseen") }), "unjudged");
  assert.equal(await verdictOf({ nodeName: "unseen" }), "unjudged");
});

test("nodes with different taints are told apart, although the message is the same", async () => {
  const other = node("dogwood", { taints: [taint("gpu", "yes")] });
  const { refusing } = await why(...NODES, other, pod("web", { nodeName: "alder" }));
  assert.deepEqual(
    refusing.map(({ nodes }) => nodes),
    [["cedar"], ["dogwood"]],
  );
});

test("the command line labels it as a reconstruction", () => {
  const input = JSON.stringify([...NODES, LOAD, pod("web", { nodeName: "birch" })]);
  const { status, stdout } = schedscope(["explain", "-", "--pod", WEB], { input });
  assert.equal(status, 0);
  assert.match(stdout, /shop\/web is on birch: a reconstruction[^]*birch \(its own\): \d+/);
});

test("the picture of a tie names no tie-break, since none was played", async () => {
  const engine = newEngine();
  const cluster = [...NODES, pod("web", { nodeName: "birch" })];
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", cluster };
  await engine.request("openCase", { case: "tie", scenario });
  const found = await engine.request("reconstruct", { case: "tie", pod: WEB, illustrated: true });
  const picture = draw(sceneOfPlaced(found), { width: 1400 });
  assert.match(read(picture, "node birch"), /ties for the highest score$/);
});
