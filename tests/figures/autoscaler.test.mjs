// What a reader sees of node groups.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sentence } from "../../web/src/base/reason.ts";
import { sceneAt } from "../../web/src/model/store/scene.ts";
import { draw } from "../../web/src/views/picture/draw.ts";
import { wordsFor } from "../../web/src/views/render/words.ts";
import { node, pod } from "../contract/cordon.mjs";
import { example, scenarioIn } from "../support/store.mjs";
import { flawsOf, play, read, stillOf } from "./pictures.mjs";

const WIDTHS = [280, 520, 688, 1240];
const group = (name, spec) => ({
  apiVersion: "schedscope/v1",
  kind: "NodeGroup",
  metadata: { name },
  spec,
});

test("a scale-up shows the nodes that boot, and a pod that gets none shows why", async () => {
  const grown = read(await stillOf(example("autoscaler-scale-up"), 1), "node group general");
  assert.match(grown, /3 nodes, min 1, max 5 .*general-2 booting, ready in 1m general-3 booting/);
  assert.match(grown, /grows by 2 nodes for web-/);
  const refused = read(await stillOf(example("autoscaler-scale-up"), 2));
  assert.match(refused, /No new node for render .* would not help .*needs 4000m cpu, 3920m/);
});

test("each group has its own answer, and the expander's choice is told", async () => {
  const cluster = [
    group("small", { size: 1, max: 40, shape: "m5.large" }),
    group("medium", { size: 0, max: 4, shape: "m5.xlarge" }),
    group("large", { size: 0, max: 4, shape: "m5.2xlarge" }),
    group("full", { size: 0, max: 0, shape: "m5.4xlarge" }),
  ];
  const steps = [{ apply: pod("job", { cpu: "3" }) }];
  const picture = await stillOf(scenarioIn({ cluster, steps }), 1);
  assert.match(read(picture, "node group small"), /would not help/);
  assert.match(read(picture, "node group medium"), /grows by 1 node for job$/);
  assert.match(read(picture, "node group large"), /would have room$/);
  assert.match(read(picture, "node group full"), /at its max of 0$/);
  assert.match(read(picture), /least-waste prefers it to large/);
});

test("a scale-down shows why one node goes and the others cannot", async () => {
  const picture = await stillOf(example("autoscaler-scale-down"), 1);
  assert.match(read(picture, "node general-1"), /cannot go: debug has no controller/);
  assert.match(read(picture, "node general-2"), /removed now: pods request 39% of its cpu/);
  assert.doesNotMatch(read(picture), /ClusterAutoscaler/);
});

test("a lost zone is marked, with or without groups, and an upgrade says where it stalls", async () => {
  const zone = (name) => `domain topology.kubernetes.io/zone=${name}`;
  const lost = await stillOf(example("autoscaler-lost-zone"), 1);
  assert.match(read(lost, zone("a")), /lost: no node answers/);
  assert.doesNotMatch(read(lost, zone("b")), /lost/);

  const cluster = ["a", "b"].map((name) => node(name));
  for (const { metadata } of cluster)
    metadata.labels = { "topology.kubernetes.io/zone": metadata.name };
  const steps = [{ loseZone: { zone: "b" } }];
  assert.match(read(await stillOf(scenarioIn({ cluster, steps }), 1), zone("b")), /lost/);

  const stalled = await stillOf(example("autoscaler-upgrade"), 1);
  assert.match(read(stalled, "node group general"), /0 of 2 done stalled at general-1: web-/);
  assert.match(read(stalled, "node general-1"), /being replaced/);
});

test("the still's text alternative has the groups too", async () => {
  const scenario = example("autoscaler-scale-up");
  const run = await play({ ...scenario, steps: scenario.steps.slice(0, 2) });
  const words = wordsFor(await sceneAt(run, { beat: run.lastBeat })).map((one) => sentence(one));
  assert.match(words.join(" "), /general has 3 nodes \(min 1, max 5\)\. No new node for/);
});

test("nothing overlaps or spills at any decision, with many groups and long names too", async () => {
  const long = (n) => `pool-${n}-${"w".repeat(45)}`;
  const spec = { size: 2, min: 0, max: 300, zones: [long("a"), long("b")], shape: "g5.xlarge" };
  const crowded = scenarioIn({
    cluster: [0, 1, 2, 3, 4, 5, 6].map((n) => group(long(n), spec)),
    steps: [
      { apply: pod(long("pod"), { cpu: "9" }) },
      { patch: { kind: "NodeGroup", name: long(6), merge: { spec: { size: 9 } } }, wait: "5s" },
      { loseZone: { zone: long("a") }, wait: "1s" },
    ],
  });
  const names = ["scale-up", "scale-down", "lost-zone", "upgrade"];
  for (const scenario of [crowded, ...names.map((name) => example(`autoscaler-${name}`))]) {
    const run = await play(scenario);
    const beats = [...run.beats.keys()].filter(
      (beat) => run.beats[beat].lead.type === "nodeGroup" || run.endsStep(beat),
    );
    for (const beat of beats.slice(-8)) {
      const scene = await sceneAt(run, { beat });
      for (const width of WIDTHS)
        assert.deepEqual(flawsOf(draw(scene, { width }), width), [], `${beat}, ${width} px`);
    }
    run.close();
  }
});
