// The differential test's own logic, on made-up runs: it must not excuse a real difference.
import assert from "node:assert/strict";
import { test } from "node:test";
import { verdict } from "./compare.mjs";
import { FAMILIES } from "./generate/families.mjs";
import { generate } from "./generate/generate.mjs";
import { alternatesBetweenErrors, outranStorage } from "./races.mjs";
import { shrink } from "./shrink.mjs";

const scenario = { cluster: [], steps: [{ apply: "first" }, { apply: "second" }] };
const bound = (step, node, scores) => ({
  type: "attempt",
  step,
  pod: `default/p${step}`,
  node,
  scores,
});
const run = (trace, refused = {}) => ({ trace, settledSteps: 2, refused });
const TIED = { a: { Fit: 5 }, b: { Fit: 5 } };

async function judged(engine, ...runs) {
  const runScenario = async (input) => ({ trace: engine(input) });
  const { end, decisions } = await verdict(runScenario, scenario, "1.34", (index) => runs[index]);
  return [end, decisions];
}

const ours = () => [bound(1, "a"), bound(2, "a")];
const secondOn = (node) => run([bound(1, "a"), bound(2, node)]);

test("equal runs agree", async () => {
  assert.deepEqual(await judged(ours, secondOn("a")), ["agrees", 2]);
});

test("a difference that the real runs repeat is a difference", async () => {
  assert.deepEqual(await judged(ours, secondOn("b"), secondOn("b")), ["differs", 1]);
});

test("an outcome that some real run shares is right", async () => {
  assert.deepEqual(await judged(ours, secondOn("b"), secondOn("a")), ["other run", 2]);
});

test("a step on which real runs part ways is not counted", async () => {
  assert.deepEqual(await judged(ours, secondOn("b"), secondOn("c")), ["race", 1]);
});

test("the comparison follows the real run through a tie", async () => {
  const engine = ({ seed }) => [bound(1, seed === 3 ? "b" : "a", TIED), bound(2, "a")];
  assert.deepEqual(await judged(engine, run([bound(1, "b", TIED), bound(2, "a")])), ["agrees", 2]);
  assert.deepEqual(await judged(engine, run([bound(1, "b", TIED), bound(2, "b")])), ["differs", 1]);
});

test("a tie does not excuse other scores", async () => {
  const engine = () => [bound(1, "a", { a: { Fit: 6 }, b: { Fit: 6 } })];
  assert.deepEqual(await judged(engine, run([bound(1, "b", TIED)])), ["differs", 0]);
});

test("a step that the API server refused must be refused", async () => {
  const real = run([bound(1, "a")], { "steps.1": "invalid" });
  const strict = ({ steps }) => (steps[1]?.apply ? assert.fail("refused") : [bound(1, "a")]);
  assert.deepEqual(await judged(strict, real), ["agrees", 1]);
  assert.deepEqual(await judged(() => [bound(1, "a")], real), ["differs", 1]);
});

const failed = (message) => ({ type: "attempt", step: 1, pod: "default/db", message });

test("a claim that is not found is a race only in the step that makes it", () => {
  const real = run([failed('could not find v1.PersistentVolumeClaim "default/data"')]);
  const making = (kind) => ({ controllers: [], steps: [{ apply: { kind } }] });
  assert.equal(outranStorage(making("PersistentVolumeClaim"), real, 0), true);
  assert.equal(outranStorage(making("Pod"), real, 0), false);
  assert.equal(outranStorage(making("PersistentVolumeClaim"), run([failed("no room")]), 0), false);
});

test("an endless error is a race only if its words change", () => {
  const endless = (...messages) => ({ trace: messages.map(failed), settledSteps: 0 });
  assert.equal(alternatesBetweenErrors(endless("running on a", "running on b"), 0), true);
  assert.equal(alternatesBetweenErrors(endless("running on a", "running on a"), 0), false);
});

test("shrinking keeps only what the difference needs", async () => {
  const pod = { kind: "Pod", spec: { containers: [], affinity: {}, tolerations: [] } };
  const large = {
    scheduler: {},
    cluster: [1, 2, 3, 4, 5, 6, 7],
    steps: [{ wait: 1 }, { apply: pod }, { wait: 2 }],
  };
  const differs = async ({ cluster, steps }) =>
    (cluster.includes(2) || cluster.includes(6)) && steps.some(({ apply }) => apply?.spec.affinity);
  const steps = [{ apply: { kind: "Pod", spec: { containers: [], affinity: {} } } }];
  assert.deepEqual(await shrink(large, differs), { scheduler: {}, cluster: [6], steps });
});

for (const family of Object.keys(FAMILIES)) {
  test(`the seed alone decides a ${family} scenario`, () => {
    assert.deepEqual(generate(family, 1, "1.34"), generate(family, 1, "1.34"));
    assert.notDeepEqual(generate(family, 1, "1.34").steps, generate(family, 2, "1.34").steps);
  });
}
