// Each example makes a point. These tests hold it to that point.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { readInput } from "../../web/src/input/read.ts";

const POINTS = {
  async cordon({ attempts, answers, pods }) {
    assert.deepEqual(attempts[0].rejectedBy.toSorted(), ["NodeResourcesFit", "NodeUnschedulable"]);
    assert.equal(answers(1)[0].why, "HintSaidQueue");
    assert.equal(pods["default/train"].node, "node-c");
  },

  async "wake-ups"({ answers, attempts }) {
    const last = (step) => answers(step).find(({ woken }) => woken) ?? answers(step)[0];
    assert.deepEqual(
      [1, 2, 3, 4].map((step) => last(step).why),
      ["NoSubscriber", "OtherSubscribers", "HintSaidSkip", "HintSaidQueue"],
    );
    assert.deepEqual(
      attempts.map(({ node }) => node),
      [undefined, "node-a"],
    );
  },

  async "hints-off"({ answers, attempts }, play) {
    assert.equal(answers(2)[0].why, "PreCheck");
    assert.deepEqual(
      attempts.map(({ step }) => step),
      [0, 1, 3],
    );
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
    assert.equal(attempts[3].node, "node-a");
    const eager = await play({ kubernetes: "1.34" });
    assert.deepEqual(
      eager.attempts.map(({ from }) => from),
      ["Active", "Backoff", "Backoff", "Backoff"],
    );
  },

  async "in-flight"({ trace, attempts }) {
    assert.ok(trace.some(({ keptFor }) => keptFor?.includes("default/web")));
    assert.ok(trace.some(({ replayed, answers }) => replayed && answers[0].woken));
    assert.deepEqual(
      attempts.map(({ node }) => node),
      [undefined, "node-a"],
    );
  },

  async flush({ answers, attempts }) {
    assert.ok(answers(1).some(({ why }) => why === "HintSaidSkip"));
    assert.equal(attempts.length, 2);
    assert.ok(attempts[1].time > 300_000 && attempts[1].node === "node-a");
  },

  async gates({ attempts }) {
    assert.deepEqual(
      attempts.map(({ step, node }) => [step, !!node]),
      [[3, true]],
    );
  },

  async gang({ trace, pods }) {
    const stages = (step, stage) =>
      trace.filter((record) => record.step === step && record.stage === stage);
    assert.deepEqual([stages(0, "waiting").length, stages(1, "failed").length], [2, 2]);
    assert.deepEqual(
      [0, 1, 2].map((step) => stages(step, "bound").length),
      [0, 0, 3],
    );
    assert.equal(new Set(Object.values(pods).map(({ node }) => node)).size, 3);
  },

  async taints({ attempts }) {
    assert.deepEqual(
      attempts.map(({ rejectedBy, node }) => node ?? rejectedBy.join()),
      ["TaintToleration", "NodeResourcesFit", "gpu-node"],
    );
  },

  async scoring({ attempts: [first, second] }) {
    assert.equal(first.scores["node-a"].NodeAffinity, 200);
    assert.equal(
      first.scores["node-b"].TaintToleration - first.scores["node-a"].TaintToleration,
      300,
    );
    assert.deepEqual([first.node, second.node], ["node-b", "node-a"]);
  },

  async spread({ attempts }) {
    const placed = (step) => attempts.flatMap((a) => (a.step === step && a.node) || []).sort();
    assert.deepEqual([placed(1), placed(2)], [["node-a", "node-b"], ["node-c"]]);
    assert.ok(attempts.some(({ rejectedBy }) => rejectedBy?.includes("PodTopologySpread")));
  },

  async volumes({ attempts }) {
    assert.deepEqual(
      attempts.map(({ node, rejectedBy }) => node ?? rejectedBy.toSorted().join()),
      ["node-a", "NodeUnschedulable,VolumeBinding", "node-c"],
    );
  },

  async devices({ trace, attempts }) {
    assert.deepEqual(
      attempts.map(({ node, rejectedBy }) => node ?? rejectedBy.join()),
      ["node-a", "DynamicResources", "node-a"],
    );
    const { event } = trace.findLast(({ type }) => type === "requeue");
    assert.equal(event, "resource.k8s.io/ResourceClaimUpdate");
  },

  async permit({ attempts, trace, pods }) {
    const first = attempts.find(({ pod }) => pod === "default/solver");
    assert.equal(first.message, "0/1 nodes are available: 1 no licence yet.");
    const woken = trace.find(({ type, pod }) => type === "requeue" && pod === "default/solver");
    assert.deepEqual([woken.event, woken.queue], ["licences.v1.example.comAdd", "Active"]);
    assert.ok(trace.some(({ stage }) => stage === "waiting"));
    assert.equal(pods["default/solver"].node, "node-a");
  },

  async "failed-bind"({ attempts, pods }) {
    assert.match(attempts[0].message, /^running Bind plugin/);
    assert.equal(pods["default/second"].node, "node-a");
    assert.match(attempts.at(-2).message, /Insufficient cpu/);
    assert.equal(pods["default/first"].node, "node-b");
  },

  async preemption({ trace, attempts }) {
    const victims = trace.flatMap(({ victim }) => victim ?? []);
    assert.deepEqual(victims, ["default/report"]);
    const { step, node } = attempts.find((attempt) => attempt.node);
    assert.deepEqual({ step, node }, { step: 2, node: "node-b" });
  },
};

for (const file of readdirSync(fromRoot("examples")).filter((name) => name.endsWith(".yaml"))) {
  const { scenario } = readInput([{ content: readFileSync(fromRoot("examples", file)) }]);
  const play = async (changes) => {
    const { trace, pods, warnings } = await runScenario(
      { ...scenario, ...changes },
      { allowCode: true },
    );
    assert.deepEqual(warnings, []);
    const attempts = trace.filter(({ type }) => type === "attempt");
    const answers = (step) =>
      trace.flatMap((record) => (record.step === step && record.answers) || []);
    return { trace, pods, attempts, answers };
  };
  test(`${file}: ${scenario.title}`, async () => {
    const point = POINTS[file.replace(".yaml", "")];
    assert.ok(point, "every example needs a test of its point");
    await point(await play({}), play);
  });
}
