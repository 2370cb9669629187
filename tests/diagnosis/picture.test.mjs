// The picture that opens a finding of Why Pending.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { readKeptFields } from "../../web/src/input/read-any-size.ts";
import { Case } from "../../web/src/tools/diagnosis/case.ts";
import { draw } from "../../web/src/views/picture/draw.ts";
import { clusterDump } from "../bench/dump.mjs";
import { flawsOf, read } from "../figures/pictures.mjs";
import { newEngine } from "../support/engines.mjs";
import { claim, csiNode, mounting, node, pod, taint, volume, WEB, ZONE } from "./clusters.mjs";

const engine = newEngine();
const WIDTH = 1400;
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const zoned = (index, more) =>
  node(`n${index}`, { labels: { [ZONE]: "abc"[index % 3], rack: `r${index % 50}` }, ...more });

async function opened(input) {
  const content = Array.isArray(input) ? JSON.stringify(input) : input;
  const { scenario } = await readKeptFields([{ content }]);
  return new Case(engine, "dump", await engine.request("openCase", { case: "dump", scenario }));
}

async function sceneOf(cluster, key = WEB) {
  await cluster.diagnose(key);
  return cluster.scene(key);
}

async function pictureOf(input) {
  return draw(await sceneOf(await opened(input)), { width: WIDTH });
}

/** Those that are drawn, and those that they are said to stand for. */
function nodesCounted(picture, id) {
  const text = read(picture, id);
  const alike = [...text.matchAll(/and (\d+) (?:more )?nodes?/g)].map(([, n]) => Number(n));
  return text.match(/\bn(ode-)?\d+\b/g).length + alike.reduce((a, b) => a + b, 0);
}

test("a pod that fits nowhere is laid on each node, and one that is not judged has no picture", async () => {
  const cluster = await opened(readFileSync(fromRoot("web/src/apps/why/sample.yaml")));
  const picture = draw(await sceneOf(cluster, "data/analytics-8f6c5d7b4-x4l8q"), { width: WIDTH });
  assert.match(read(picture), /^Pending analytics-x4l8q requests .* cpu short/);
  assert.doesNotMatch(read(picture), /fit|Also Pending/);
  assert.equal(await sceneOf(cluster, "data/orders-0"), undefined);
  assert.equal(cluster.diagnosed.get("data/orders-0").status, "unjudged");
});

test("a pod that only the diagnosis has placed is not drawn as running", async () => {
  const picture = await pictureOf([
    node("a"),
    pod("first", { cpu: "1" }),
    pod("web", { cpu: "2" }),
  ]);
  assert.match(read(picture, "node a"), /first not placed yet.*1 cpu short/);
});

test("a large dump gives a small sample with true counts, and nothing private", async () => {
  const cluster = await opened(clusterDump("json", { nodes: 210, pods: 450, pending: 10 }));
  let pictured = 0;
  for (const key of cluster.waiting) {
    const scene = await sceneOf(cluster, key);
    if (!scene) continue;
    pictured++;
    assert.ok(scene.view.nodes.length <= 12, key);
    assert.doesNotMatch(JSON.stringify(scene), /hush|\(removed|node-00209/, key);
    const picture = draw(scene, { width: WIDTH });
    assert.equal(nodesCounted(picture), 210, key);
    assert.deepEqual(flawsOf(draw(scene, { width: 280 }), 280), [], key);
  }
  assert.ok(pictured >= 7);
});

test("a sample shows each zone with its own nodes, and a pod that repels from any of them", async () => {
  const apart = (topologyKey) => ({
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { labelSelector: { matchLabels: { app: "db" } }, topologyKey },
      ],
    },
  });
  const dbs = (count) =>
    times(count, (n) =>
      pod(`db-${n}`, { nodeName: `n${150 + n}`, metadata: { labels: { app: "db" } } }),
    );
  const byZone = await pictureOf([
    ...times(210, zoned),
    ...dbs(3),
    pod("web", { affinity: apart(ZONE) }),
  ]);
  for (const [index, zone] of ["a", "b", "c"].entries()) {
    assert.equal(nodesCounted(byZone, `domain ${ZONE}=${zone}`), 70);
    assert.match(read(byZone, `domain ${ZONE}=${zone}`), new RegExp(`has db-${index}$`));
  }
  // The few racks of the sample are not all racks, so none gets a box with the others' nodes in it.
  const byRack = await pictureOf([
    ...times(210, zoned),
    ...dbs(50),
    pod("web", { affinity: apart("rack") }),
  ]);
  assert.equal(read(byRack, "domain rack=r0"), undefined);
  assert.equal(nodesCounted(byRack), 210);
  assert.doesNotMatch(read(byRack), /has no app=db pod/);
});

test("a sample keeps a disk in its zone, and stays small where every node differs", async () => {
  const nodes = times(210, (n) => zoned(n, { taints: n % 3 ? [] : [taint(`own-${n}`)] }));
  const storage = [csiNode("n0"), volume("disk", "a"), claim("data", { volumeName: "disk" })];
  const scene = await sceneOf(
    await opened([...nodes, ...storage, pod("web", { volumes: mounting("data") })]),
  );
  assert.equal(scene.view.nodes.length, 3);
  const picture = draw(scene, { width: WIDTH });
  assert.match(read(picture, `domain ${ZONE}=a`), /and 69 nodes like it.*disk of claim data/);
  assert.match(read(picture, `domain ${ZONE}=b`), /and 69 nodes like it.*cannot reach/);
});
