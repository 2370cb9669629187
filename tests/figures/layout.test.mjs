import assert from "node:assert/strict";
import { test } from "node:test";
import { LAYERS } from "../../web/src/engine/scenario.ts";
import { isWaiting } from "../../web/src/model/store/focus.ts";
import { sceneAt } from "../../web/src/model/store/scene.ts";
import { draw } from "../../web/src/views/picture/draw.ts";
import { at, framed, overlay, placesIn, rect } from "../../web/src/views/picture/pieces.ts";
import { label } from "../../web/src/views/picture/text.ts";
import { node, pod } from "../contract/cordon.mjs";
import { FAMILIES } from "../oracle/generate/families.mjs";
import { GANG_FAMILIES } from "../oracle/generate/gangs.mjs";
import { generate } from "../oracle/generate/generate.mjs";
import { example, scenarioIn } from "../support/store.mjs";
import { flawsOf, play, read, stillOf } from "./pictures.mjs";

const WIDTHS = [280, 520, 688, 1240];
const SEEDS = Number(process.env.SCHEDSCOPE_FIGURE_SEEDS ?? 1);

/** Every third beat, each at another width, and now and then with every layer at once. */
async function checkBeats(scenario, name) {
  const run = await play(scenario);
  for (let beat = 0; beat <= run.lastBeat; beat += 3) {
    const scene = await sceneAt(run, { beat });
    const width = WIDTHS[beat % WIDTHS.length];
    const layers = beat % 7 === 0 ? LAYERS : undefined;
    const picture = draw(scene, { width, layers, isEditable: beat % 5 === 0 });
    assert.deepEqual(flawsOf(picture, width), [], `${name}, beat ${beat}, ${width} px`);

    const drawn = [...placesIn(picture)].flatMap(({ piece }) => piece.about?.pod ?? []);
    assert.equal(new Set(drawn).size, drawn.length, `${name}, beat ${beat}: a pod stands twice`);
    const hidden = scene.view.pods.filter((one) => isWaiting(one) && !drawn.includes(one.key));
    if (hidden.length > 0) assert.match(read(picture), /and \d+ more/, `${name}, beat ${beat}`);
  }
  run.close();
}

/** The names that the generator makes, as long as Kubernetes allows. */
function withLongNames(scenario) {
  const objects = [...scenario.cluster, ...scenario.steps.flatMap(({ apply }) => apply ?? [])];
  const names = objects
    .filter(({ kind }) => kind === "Node" || kind === "Pod")
    .map(({ metadata }) => metadata.name);
  const longer = (_, text) =>
    names.includes(text)
      ? `${"www-production-europe-west-memory-optimised-".repeat(2).slice(0, 60 - text.length)}${text}`
      : text;
  return JSON.parse(JSON.stringify(scenario), longer);
}

// The API server is meant to refuse parts of the one that is left out.
const families = Object.entries({ ...FAMILIES, ...GANG_FAMILIES });
for (const [family, { since = "1.34" }] of families.filter(([name]) => name !== "validation")) {
  test(`nothing overlaps or spills in a generated scenario: ${family}`, async () => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const scenario = { ...generate(family, seed, since), kubernetes: since };
      const isLong = (seed + family.length) % 2 === 0;
      const input = scenarioIn(isLong ? withLongNames(scenario) : scenario);
      await checkBeats(input, `${family} ${seed}`);
    }
  });
}

const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const long = (text) => `${text}-${"w".repeat(40)}`;

test("30 labels, many taints and 100 pods on a node stay within it", async () => {
  const labels = Object.fromEntries(
    numbered(30, (n) => [`example.com/${long(`key${n}`)}`, long("value")]),
  );
  const taints = numbered(12, (n) => ({
    key: long(`taint${n}`),
    value: long("v"),
    effect: "NoSchedule",
  }));
  const nodes = numbered(3, (n) => ({
    ...node(long(`node${n}`)),
    spec: { taints: n ? taints : [] },
  }));
  Object.assign(nodes[0].metadata, { labels });
  const residents = numbered(100, (n) => pod(long(`resident${n}`), { cpu: "19m" }));
  for (const { spec } of residents) spec.nodeName = nodes[0].metadata.name;
  const picky = pod(long("picky"));
  picky.spec.nodeSelector = labels;
  const scenario = scenarioIn({ cluster: [...nodes, ...residents], steps: [{ apply: picky }] });
  for (const width of WIDTHS) {
    for (const step of [0, 1]) {
      const picture = await stillOf(scenario, step, { width });
      assert.deepEqual(flawsOf(picture, width), []);
      assert.match(read(picture), /and 92 more/);
    }
  }
});

test("from 10 to 500 nodes, like nodes are drawn once and all are counted", async () => {
  for (const count of [10, 60, 500]) {
    const nodes = numbered(count, (n) => node(`node-${n}`));
    for (const one of nodes.slice(0, count / 2))
      one.spec = { taints: [{ key: "gpu", effect: "NoSchedule" }] };
    const picture = await stillOf(scenarioIn([...nodes, pod("big", { cpu: "3" })]), 0, {
      width: 688,
    });
    assert.deepEqual(flawsOf(picture, 688), []);
    assert.ok(picture.height < 400, `${picture.height} px for ${count} nodes`);
    const others = [...read(picture).matchAll(/and (\d+) nodes like it/g)].map(([, n]) =>
      Number(n),
    );
    assert.deepEqual(others, [count / 2 - 1, count / 2 - 1]);
  }
});

test("the check finds text that overlaps, spills or is broken", () => {
  const box = rect(30, 20, { radius: 8 });
  assert.match(flawsOf(overlay(label("one"), at(5, 5, label("two"))), 100)[0], /overlaps/);
  assert.match(flawsOf(overlay(box, label("a long name")), 100)[0], /spills/);
  assert.match(flawsOf(framed(label("a long name"), {}), 30)[0], /leaves the picture/);
  assert.match(flawsOf(label("needs {amount}"), 300)[0], /no text for a reader/);
});

test("through a story, the nodes stay in rows or in cards, in one order and in the same boxes", async () => {
  const names = ["spread", "scoring", "devices", "gallery/anti-affinity"];
  for (const name of names) {
    const run = await play(example(name));
    const arrangements = new Set();
    for (let beat = 0; beat <= run.lastBeat; beat++) {
      const scene = await sceneAt(run, { beat });
      const places = [...placesIn(draw(scene, { width: 1000 }))].filter(({ piece }) =>
        /^(node|domain) /.test(piece.about?.id),
      );
      // A wire takes a few pixels from the side.
      const across = places.map(({ x, piece }) => `${piece.about.id} at ${Math.round(x / 100)}`);
      arrangements.add(across.join());
    }
    assert.equal(arrangements.size, 1, `${name}: ${[...arrangements].join(" | ")}`);
  }
});

test("zones have their boxes before the disk that makes them matter exists", async () => {
  const zone = "domain topology.kubernetes.io/zone=east";
  assert.match(read(await stillOf(example("volumes")), zone), /^zone=east node-a/);
  assert.equal(read(await stillOf(example("volumes"), 0, { layers: ["scores"] }), zone), undefined);
});
