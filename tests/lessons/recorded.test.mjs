// tests/recordings/replay.test.mjs holds the engine to each recording. This holds the lessons to them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { recordables } from "./recordable.mjs";

/** Generated names do not matter, so a pod is known by its labels. */
const placesOf = (pods) =>
  pods
    .map(({ labels: { app, version = "" }, node = "nowhere" }) => `${app}${version} ${node}`)
    .sort();

function podsAfter({ cluster, steps }, outcomes) {
  const pods = new Map();
  const add = ({ kind, metadata: { name, labels }, spec }) =>
    kind === "Pod" && pods.set(`default/${name}`, { labels, node: spec.nodeName });
  cluster.forEach(add);
  for (const [index, step] of steps.entries()) {
    if (step.apply) add(step.apply);
    if (step.delete?.kind === "Pod") pods.delete(`default/${step.delete.name}`);
    for (const [key, { node }] of Object.entries(outcomes[index])) {
      if (node) pods.get(key).node = node;
    }
  }
  return [...pods.values()];
}

for await (const { name, lane, pods } of recordables()) {
  test(`the real scheduler ends ${name} as the lesson does`, () => {
    const file = fromRoot("tests/recordings/lessons", `${name}.json`);
    const { scenario, lanes } = JSON.parse(readFileSync(file, "utf8"));
    assert.equal(lanes[lane].length, scenario.steps.length, "the recording holds every step");
    assert.deepEqual(placesOf(podsAfter(scenario, lanes[lane])), placesOf(pods));
  });
}
