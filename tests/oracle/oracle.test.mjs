// The differential test's own logic, on made-up runs: it must not excuse a real difference.
import assert from "node:assert/strict";
import { test } from "node:test";
import { verdict } from "./compare.mjs";
import { ALL_FAMILIES, generate } from "./generate/generate.mjs";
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
const failed = (message) => ({ type: "attempt", step: 1, pod: "default/db", message });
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
  assert.deepEqual(await judged(ours, secondOn("b"), secondOn("b")), ["unexplained", 1]);
});

test("an outcome that some real run shares is right", async () => {
  assert.deepEqual(await judged(ours, secondOn("b"), secondOn("a")), ["other run", 2]);
});

test("real runs that differ from each other do not excuse an outcome that none gave", async () => {
  assert.deepEqual(await judged(ours, secondOn("b"), secondOn("c")), ["unexplained", 1]);
});

test("two races may each end our way in another run, if the same pods were in place", async () => {
  const engine = () => [failed("ours"), bound(2, "a")];
  const rightFirst = run([failed("ours"), bound(2, "b")]);
  const rightSecond = (...first) => run([...first, bound(2, "a")]);
  const alike = rightSecond(failed("other"));
  assert.deepEqual(await judged(engine, alike, rightFirst), ["other run", 2]);
  assert.deepEqual(await judged(engine, rightFirst, alike), ["other run", 2]);
  const evicted = { type: "preempt", step: 1, pod: "default/db", victim: "default/old" };
  for (const effect of [bound(1, "b"), evicted]) {
    const unlike = rightSecond(failed("other"), effect);
    assert.deepEqual(await judged(engine, rightFirst, unlike), ["unexplained", 1]);
  }
});

test("a difference is timing if other latencies give the real outcome", async () => {
  const whenBindsAreSlow =
    (node) =>
    ({ steps }) =>
      steps[1]?.fault?.type === "SlowBind"
        ? [bound(1, "a"), { ...bound(2, node), step: 3 }]
        : ours();
  assert.deepEqual(await judged(whenBindsAreSlow("b"), secondOn("b")), ["timing", 1]);
  assert.deepEqual(await judged(whenBindsAreSlow("c"), secondOn("b")), ["unexplained", 1]);
});

test("a preemption among several pods excuses no difference", async () => {
  const preempting = (message) => [
    bound(1, "a"),
    { type: "preempt", step: 1, pod: "default/p1", victim: "default/old" },
    failed(message),
  ];
  const real = run(preempting("no room"));
  assert.deepEqual(await judged(() => preempting("no ports"), real, real), ["unexplained", 0]);
});

test("the comparison follows the real run through a tie", async () => {
  const engine = ({ seed }) => [bound(1, seed === 3 ? "b" : "a", TIED), bound(2, "a")];
  assert.deepEqual(await judged(engine, run([bound(1, "b", TIED), bound(2, "a")])), ["agrees", 2]);
  assert.deepEqual(await judged(engine, run([bound(1, "b", TIED), bound(2, "b")])), [
    "unexplained",
    1,
  ]);
});

test("from 1.35, with one worker, a tie has one right answer", async () => {
  const engine = async ({ seed }) => ({ trace: [bound(1, seed === 3 ? "b" : "a", TIED)] });
  const real = [run([bound(1, "b", TIED)])];
  const endWith = async (parallelism) =>
    (await verdict(engine, { ...scenario, scheduler: { parallelism } }, "1.35", (i) => real[i]))
      .end;
  assert.equal(await endWith(1), "unexplained");
  assert.equal(await endWith(16), "agrees");
});

test("a tie does not excuse other scores", async () => {
  const engine = () => [bound(1, "a", { a: { Fit: 6 }, b: { Fit: 6 } })];
  assert.deepEqual(await judged(engine, run([bound(1, "b", TIED)])), ["unexplained", 0]);
});

test("a step that the API server refused must be refused", async () => {
  const real = run([bound(1, "a")], { "steps.1": "invalid" });
  const strict = ({ steps }) => (steps[1]?.apply ? assert.fail("refused") : [bound(1, "a")]);
  assert.deepEqual(await judged(strict, real), ["agrees", 1]);
  assert.deepEqual(await judged(() => [bound(1, "a")], real), ["unexplained", 1]);
});

test("an endless error is timing only if the real scheduler gave ours too", async () => {
  const real = { trace: ["on a", "on b"].map(failed), settledSteps: 0, refused: {} };
  assert.deepEqual(await judged(() => [failed("on a")], real), ["timing", 0]);
  assert.deepEqual(await judged(() => [failed("on c")], real), ["unexplained", 0]);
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

for (const family of Object.keys(ALL_FAMILIES)) {
  test(`the seed alone decides a ${family} scenario`, () => {
    assert.deepEqual(generate(family, 1, "1.36"), generate(family, 1, "1.36"));
    assert.notDeepEqual(generate(family, 1, "1.36").steps, generate(family, 2, "1.36").steps);
  });
}
