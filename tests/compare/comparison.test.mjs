import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "../../web/src/compare/comparison.ts";
import { valueAt, wastedAttempts } from "../../web/src/compare/measures.ts";
import { namesOf, presetsFor, scenarioFor } from "../../web/src/compare/sides.ts";
import { narrate } from "../../web/src/narration/narrate.ts";
import { lanesOf } from "../../web/src/playground/lanes.ts";
import { act, example, played } from "../support/store.mjs";

async function compared(store, label) {
  const lanes = lanesOf(await store.engine.request("capabilities", {}));
  const { sides } = presetsFor(store.state, lanes).find((preset) => preset.label === label);
  const scenarios = sides.map((side) => scenarioFor(store.state, lanes, side));
  const { outcomes, difference } = await compare(store.engine, scenarios);
  return {
    outcomes,
    difference,
    names: namesOf(store.state, lanes, sides),
    said: difference?.lines.map((line) => line && narrate(line.record)),
    totals: (measure) => outcomes.map((outcome) => valueAt(outcome[measure])),
  };
}

test("without hints, each of four deletions costs each of three pods an attempt", async () => {
  const store = await played(example("wasted-attempts"));
  const { names, totals, difference, said, outcomes } = await compared(store, "Hints on and off");
  assert.deepEqual(names, ["Hints on", "Hints off"]);
  assert.deepEqual(
    [totals("attempts"), totals("wasted")],
    [
      [6, 18],
      [0, 12],
    ],
  );
  assert.deepEqual(totals("utilisation"), [3 / 8, 3 / 8]);
  // The wasted attempts also lengthen the last backoff past the end of its step.
  assert.deepEqual(
    totals("waiting").map((waited) => Math.round(waited / 1000)),
    [3 * 50, 3 * 51],
  );
  assert.equal(difference.step, 1);
  assert.deepEqual(
    difference.lines.map(({ record }) => record.answers[0].woken),
    [false, true],
  );
  for (const sentence of said) assert.match(sentence, /batch-1/);
  for (const { scenario, attempts } of outcomes) {
    const { trace } = await store.engine.request("report", { scenario, trace: true });
    assert.equal(attempts.length, trace.filter(({ type }) => type === "attempt").length);
  }
});

test("releases that only word a message differently do not differ", async () => {
  const { difference } = await compared(await played(example("wasted-attempts")), "Releases");
  assert.equal(difference, undefined);
});

test("the same attempt at another time is a difference", async () => {
  const { difference } = await compared(await played(example("backoff")), "Releases");
  const [newer, older] = difference.lines.map(({ record }) => record);
  assert.deepEqual([newer.type, older.type], ["attempt", "attempt"]);
  assert.ok(newer.time < older.time);
});

test("bin-packing doubles the utilisation of two half-used nodes", async () => {
  const object = (kind, name, rest) => ({ apiVersion: "v1", kind, metadata: { name }, ...rest });
  const status = { allocatable: { cpu: 4, memory: "4Gi", pods: 9 } };
  const containers = [
    { name: "c", image: "c", resources: { requests: { cpu: 1, memory: "1Gi" } } },
  ];
  const cluster = ["a", "b"].flatMap((name) => [
    object("Node", name, { status }),
    object("Pod", name, { spec: { containers } }),
  ]);
  const store = await played({ apiVersion: "schedscope/v1", kind: "Scenario", cluster });
  const { totals, difference } = await compared(store, "Profiles");
  assert.deepEqual(totals("utilisation"), [0.25, 0.5]);
  assert.equal(difference.lines[0].record.pod, "default/b");
});

test("branches part at the step that differs, or that one of them lacks", async () => {
  const store = await played(example("cordon"));
  await store.seek({ beat: store.run.endOfStep(0) });
  await act(store, "Delete train", { delete: { kind: "Pod", name: "train" } });
  const { names, said, difference } = await compared(store, "Branches");
  assert.deepEqual(
    [names, difference.step, said[1]],
    [["Original", "Delete train"], 1, "Delete train"],
  );

  const shorter = await compare(store.engine, [{ ...store.scenario, steps: [] }, store.scenario]);
  assert.deepEqual(
    shorter.difference.lines.map((line) => line?.record.type),
    [undefined, "step"],
  );
});

test("a retry that finds victims is not wasted", () => {
  const attempt = (pod) => ({ type: "attempt", pod, attempt: 2 });
  const records = [attempt("a"), attempt("b"), { type: "preempt", pod: "a" }];
  assert.deepEqual([...wastedAttempts({ beats: [{ records }] })], [records[1]]);
});
