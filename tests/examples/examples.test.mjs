// Each example makes a point. Its own `expect`s hold it to that, and these tests add what they
// cannot say: reasons, scores, times, and the same story on another release.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { extremesOf, moved, workingControls } from "../../web/src/input/controls/controls.ts";
import { readInput } from "../../web/src/input/read.ts";
import { EXAMPLE_TEXTS } from "../../web/src/model/examples/scenarios.ts";
import { filesUnder } from "../support/files.mjs";

const FINER_POINTS = {
  async batching({ attempts }, play) {
    const hinted = ({ batchHint, scores }) => batchHint?.taken === true && !scores;
    assert.deepEqual(attempts.map(hinted), [false, true, true]);
    assert.ok(!(await play({ scheduler: {} })).attempts.some(hinted));
  },

  async nomination({ trace }, play) {
    const isAnnounced = (records) => records.some(({ forExpectation }) => forExpectation);
    assert.ok(isAnnounced(trace));
    assert.ok(!isAnnounced((await play({ kubernetes: "1.34" })).trace));
  },

  async "wake-ups"({ answers }) {
    const last = (step) => answers(step).find(({ woken }) => woken) ?? answers(step)[0];
    assert.deepEqual(
      [1, 2, 3, 4].map((step) => last(step).why),
      ["NoSubscriber", "OtherSubscribers", "HintSaidSkip", "HintSaidQueue"],
    );
  },

  async "hints-off"({ answers }, play) {
    assert.equal(answers(2)[0].why, "PreCheck");
    const hinted = await play({ featureGates: {} });
    assert.ok(hinted.attempts.every(({ step }) => step !== 1));
  },

  async "wasted-attempts"({ attempts }, play) {
    const unhinted = await play({
      kubernetes: "1.32",
      featureGates: { SchedulerQueueingHints: false },
    });
    assert.deepEqual([attempts.length, unhinted.attempts.length], [6, 18]);
  },

  async backoff({ attempts }, play) {
    for (const [index, seconds] of [1, 2, 4].entries()) {
      const gap = attempts[index + 1].time - attempts[index].time;
      assert.ok(gap >= seconds * 1000 && gap <= (seconds + 1) * 1000, `${gap} ms`);
    }
    const eager = await play({ kubernetes: "1.34" });
    assert.deepEqual(
      eager.attempts.map(({ from }) => from),
      ["Active", "Backoff", "Backoff", "Backoff"],
    );
  },

  async "in-flight"({ trace }) {
    assert.ok(trace.some(({ keptFor }) => keptFor?.includes("default/web")));
    assert.ok(trace.some(({ replayed, answers }) => replayed && answers[0].woken));
  },

  async flush({ answers }) {
    assert.ok(answers(1).some(({ why }) => why === "HintSaidSkip"));
  },

  async gang({ trace }) {
    const stages = (step, stage) =>
      trace.filter((record) => record.step === step && record.stage === stage);
    assert.deepEqual([stages(0, "waiting").length, stages(1, "failed").length], [2, 2]);
  },

  async scoring({ attempts: [{ scores }] }) {
    assert.equal(scores["node-a"].NodeAffinity, 200);
    assert.equal(scores["node-b"].TaintToleration - scores["node-a"].TaintToleration, 300);
  },

  async permit({ trace }) {
    assert.equal(trace.find(({ type }) => type === "requeue").queue, "Active");
    assert.ok(trace.some(({ stage }) => stage === "waiting"));
  },

  async "gallery/sampling"({ attempts: [{ node, scores }] }, play) {
    assert.deepEqual([node.split("-")[0], Object.keys(scores).length], ["small", 150]);
    const thorough = await play({ scheduler: { percentageOfNodesToScore: 100 } });
    assert.match(thorough.attempts[0].node, /^xlarge-/);
  },

  async "failed-bind"({ attempts }) {
    assert.match(attempts[0].message, /^running Bind plugin/);
  },
};

/** Who is where, who was tried in vain, and who is leaving. */
function outcomeOf({ pods, trace }) {
  const attempts = trace.filter(({ type }) => type === "attempt");
  const places = Object.entries(pods).map(([key, { node, terminating }]) => [
    key,
    node,
    terminating,
  ]);
  return JSON.stringify([places, attempts.map(({ step, rejectedBy }) => [step, rejectedBy])]);
}

const FILES = filesUnder("examples", /\.yaml$/).filter((file) =>
  /^examples\/(gallery\/)?[^/]+$/.test(file),
);

test("the playground offers every example", () => {
  const texts = FILES.map((file) => readFileSync(fromRoot(file), "utf8"));
  assert.deepEqual(EXAMPLE_TEXTS.toSorted(), texts.toSorted());
});

for (const file of FILES) {
  const { scenario } = readInput([{ content: readFileSync(fromRoot(file)) }]);
  const play = async (changes) => {
    const { trace, expectations, warnings } = await runScenario(
      { ...scenario, ...changes },
      { allowCode: true },
    );
    assert.deepEqual(warnings, []);
    const attempts = trace.filter(({ type }) => type === "attempt");
    const answers = (step) =>
      trace.flatMap((record) => (record.step === step && record.answers) || []);
    return { trace, expectations, attempts, answers };
  };
  test(`${file}: ${scenario.title}`, async () => {
    const played = await play({});
    assert.ok(played.expectations, "every example says what it expects");
    assert.deepEqual(
      played.expectations.filter(({ passed }) => !passed),
      [],
    );
    await FINER_POINTS[file.slice("examples/".length, -".yaml".length)]?.(played, play);
  });

  if (!scenario.controls && !file.includes("/gallery/")) continue;
  test(`${file}: its control changes the outcome`, async () => {
    const [control] = workingControls(scenario);
    const outcomes = new Set();
    for (const position of extremesOf(control)) {
      outcomes.add(outcomeOf(await runScenario(moved(scenario, control, position))));
    }
    assert.ok(outcomes.size > 1);
  });
}
