// What a reader sees of a pod group, and is told.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sentence } from "../../web/src/base/reason.ts";
import { caption } from "../../web/src/model/narration/caption.ts";
import { whyNotThere } from "../../web/src/model/narration/why-not-there.ts";
import { viewModelAt } from "../../web/src/model/store/view-model.ts";
import { draw } from "../../web/src/views/picture/draw.ts";
import { placesIn } from "../../web/src/views/picture/pieces.ts";
import { gang, gangScenario, member, rackNode } from "../support/gangs.mjs";
import { example } from "../support/store.mjs";
import { flawsOf, play, read, stillOf } from "./pictures.mjs";

const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const nodesOf = (picture) =>
  [...placesIn(picture)].filter(({ piece }) => piece.about?.node).map(({ piece }) => piece);
const standing = (piece) => [...placesIn(piece)].flatMap((one) => one.piece.about?.pod ?? []);

test("a gang that does not fit shows its undone trial, and what the next member lacks", async () => {
  const picture = await stillOf(example("gallery/gang"));
  assert.match(read(picture, "group default/train"), /minCount 4 .* only 3 of 4 fit/);
  assert.match(read(picture, "node node-a"), /1 gpu short$/);
  assert.match(read(picture, "node node-c"), /gpu 0\+4 \/ 4 .* 2 gpu short$/);
  assert.deepEqual(nodesOf(picture).flatMap(standing), ["default/render", "default/chat"]);
});

test("members take their nodes one by one, and give them back", async () => {
  const run = await play(example("gallery/gang"));
  const cycle = [...run.beats.keys()].filter((beat) => run.beats[beat].lead.type === "groupCycle");
  const seen = [];
  for (const beat of cycle.slice(0, 6)) {
    const viewModel = await viewModelAt(run, { beat });
    const onNodes = nodesOf(draw(viewModel.scene, { width: 700 })).flatMap(standing);
    seen.push([onNodes.filter((key) => key.includes("train")).length, caption(viewModel)]);
  }
  assert.deepEqual(
    seen.map(([count]) => count),
    [0, 1, 2, 3, 3, 0],
  );
  assert.match(seen[2][1], /^On trial, train-\d takes node-.\. That makes 2, and the gang needs 4/);
  assert.match(seen[4][1], /finds no node/);
  assert.match(seen[5][1], /The trial is undone, and no pod is bound/);
});

test("a gang shows the members or the PodGroup that it lacks", async () => {
  const cluster = [rackNode("a"), member("w-0"), member("w-1")];
  const short = await stillOf(gangScenario([...cluster, gang(3)]));
  assert.match(read(short), /w-0 w-1 missing only 2 of 3 pods exist/);
  assert.match(read(await stillOf(gangScenario(cluster))), /no PodGroup has this name/);
});

test("each rack shows how many fit, and the winner its score", async () => {
  const picture = await stillOf(example("gallery/gang-racks"));
  const [a, b, c] = ["a", "b", "c"].map((rack) => read(picture, `domain rack=${rack}`));
  assert.match(a, /only 2 of 3 fit$/);
  assert.match(b, /chosen: 3 of 3 fit score \d+ = /);
  const [won, lost] = [b, c].map((text) => Number(/score (\d+)/.exec(text)[1]));
  assert.ok(won > lost);
});

test("a victim that goes only with its group is told from one whose room is needed", async () => {
  const picture = await stillOf(example("gallery/gang-preemption"));
  assert.match(read(picture, "node node-a"), /evicts batch-1 then takes train-\d$/);
  assert.match(read(picture, "node node-c"), /batch-3 must go too: batch is evicted whole$/);
});

test("a gang that waits for its victims keeps the picture of its preemption", async () => {
  const run = await play(example("gallery/gang-preemption"));
  const { scene } = await viewModelAt(run, { beat: run.endOfStep(0) });
  const words = read(draw(scene, { width: 900 }));
  assert.match(words, /requests 3 cpu.*cpu 2 \/ 4.*evicts batch-1/);
  assert.doesNotMatch(words, /PreEnqueue/);
});

test("other layers see the members that are on trial", async () => {
  const ports = [{ containerPort: 80, hostPort: 80 }];
  const members = numbered(3, (n) => member(`w-${n}`, { container: { ports } }));
  for (const release of ["1.36", "1.37"]) {
    const cluster = [rackNode("a"), rackNode("b"), gang(3, {}, release), ...members];
    const scenario = gangScenario(cluster, release);
    assert.match(read(await stillOf(scenario), "node a"), /port 80.* the port is taken$/);

    const run = await play(scenario);
    const viewModel = await viewModelAt(run, { beat: run.lastBeat });
    const answer = await whyNotThere(viewModel, viewModel.scene.focus.pod.key, "a");
    assert.match(sentence(answer), /on their trial nodes, a rejected w-\d: .*NodePorts/);
  }
});

test("64 members with long names, in many racks or in none, never overlap", async () => {
  const long = (text) => `${"distributed-training-".repeat(2)}${text}`;
  const nodes = numbered(18, (n) => rackNode(long(`node-${n}`), long(`rack-${n % 9}`), 8 + n));
  const members = numbered(64, (n) => member(long(`w-${n}`), { group: long("job") }));
  const inOneRack = { schedulingConstraints: { topology: [{ key: "rack" }] } };
  for (const [minCount, spec] of [[64], [70], [64, inOneRack], [30, inOneRack]]) {
    const group = gang(minCount, spec);
    group.metadata.name = long("job");
    const scenario = gangScenario([...nodes, group, ...members]);
    for (const width of [280, 688]) {
      const picture = await stillOf(scenario, 0, { width });
      assert.deepEqual(flawsOf(picture, width), [], `minCount ${minCount}, ${width} px`);
      assert.match(read(picture), /64 of (64|70)|at most 42 of 64|\d\d of 64 fit/);
    }
  }
});
