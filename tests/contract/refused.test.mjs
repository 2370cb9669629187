// A step may say that the API server should refuse it. The run then goes on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { budget, deployment, node, pod, priority, set } from "../controllers/builders.mjs";
import { played } from "../support/store.mjs";
import { schedscope } from "./schedscope.mjs";

const story = (...steps) => ({
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  cluster: [node("a", 8), pod("old"), budget("old", { minAvailable: 1 })],
  steps,
});
const vip = pod("vip", { priorityClassName: "high" });
const refusalsIn = ({ trace }) => trace.filter(({ type }) => type === "refusal");
const inBrief = ({ actor, verb, object, field }) => [actor, verb, object.kind, object.name, field];

test("a refusal is an error unless the step expects it", async () => {
  for (const refused of [undefined, false])
    await assert.rejects(runScenario(story({ apply: vip, refused })), /priorityClassName/);
  const { status } = schedscope(["run", "-"], { input: JSON.stringify(story({ apply: vip })) });
  assert.equal(status, 2);
});

test("an expected refusal is recorded with its object, field and reason", async () => {
  const report = await runScenario(
    story(
      { apply: vip, refused: true },
      set("Pod", "old", { schedulerName: "other" }, { refused: "spec" }),
      { evict: { name: "old" }, refused: "allows no disruption" },
    ),
  );
  const refusals = refusalsIn(report);
  assert.deepEqual(refusals.map(inBrief), [
    ["user", "create", "Pod", "vip", "spec.priorityClassName"],
    ["user", "update", "Pod", "old", "spec.schedulerName"],
    ["user", "evict", "Pod", "old", undefined],
  ]);
  assert.equal(refusals[0].object.namespace, "default");
  assert.match(refusals[0].message, /high/);
  assert.equal(refusals[2].messageCode, "Eviction.BudgetAllowsNone");
  assert.deepEqual(
    report.expectations,
    [1, 2, 3].map((step) => ({ step, refused: true, passed: true })),
  );
  assert.deepEqual(report.warnings, []);
});

test("a refused step changes nothing, not even a namespace or a later generated name", async () => {
  const later = { apply: deployment("web", { replicas: 2 }) };
  const elsewhere = { ...vip, metadata: { generateName: "vip-", namespace: "shop" } };
  const [refused, plain] = await Promise.all(
    [{ apply: elsewhere, refused: true }, {}].map((step) => runScenario(story(step, later))),
  );
  const rest = ({ trace }) => trace.filter(({ type }) => type !== "refusal" && type !== "step");
  assert.deepEqual(rest(refused), rest(plain));
  assert.deepEqual(refused.pods, plain.pods);
  const gone = { delete: { kind: "Namespace", name: "shop" } };
  await assert.rejects(
    runScenario(story({ apply: elsewhere, refused: true }, gone)),
    /there is no Namespace/,
  );
});

test("each object of a list is a request of its own, however broken it is", async () => {
  const nameless = { apiVersion: "v1", kind: "Pod", metadata: { name: 7 } };
  const report = await runScenario(
    story({ apply: [nameless, vip, pod("fine")], refused: "priorityClassName" }),
  );
  assert.deepEqual(Object.keys(report.pods), ["default/fine", "default/old"]);
  assert.equal(refusalsIn(report).length, 2);
  assert.equal(report.expectations[0].passed, true);
});

for (const trace of [true, false]) {
  test(`a step that is accepted, or refused otherwise, fails, with trace ${trace}`, async () => {
    const { expectations, pods } = await runScenario(
      story({ apply: pod("fine"), refused: true }, { apply: vip, refused: "quota" }),
      { trace },
    );
    assert.deepEqual(
      expectations.map(({ messageCode, place }) => [messageCode, place.field]),
      [
        ["Expect.NotRefused", "steps[0].refused"],
        ["Expect.OtherRefusal", "steps[1].refused"],
      ],
    );
    assert.match(expectations[1].message, /"quota", but it was: spec\.priorityClassName: /);
    assert.equal(pods["default/fine"].node, "a");
  });
}

test("a mistake in the step itself stays an error", async () => {
  const mistakes = [
    [{ wait: "1s", refused: true }, /refused: the API server can refuse only/],
    [{ delete: { kind: "Pod", name: "old" }, refused: true }, /can refuse only/],
    [{ apply: vip, refused: 403 }, /refused: give true, or/],
    [{ apply: vip, refused: "" }, /steps\[0\]\.refused: /],
    [{ apply: vip, expect: { refused: true } }, /move it out of `expect`/],
    [set("Pod", "olf", {}, { refused: true }), /there is no Pod default\/olf/],
  ];
  for (const [step, message] of mistakes) await assert.rejects(runScenario(story(step)), message);
  const huge = ["x", "y"].map((name) => deployment(name, { replicas: 400_000 }));
  await assert.rejects(runScenario(story({ apply: huge, refused: true })), /limit of 500000/);
});

test("a controller's refused create has the same record, once, and is tried again", async () => {
  const web = deployment("web", { replicas: 2 }, { priorityClassName: "high" });
  const report = await runScenario(story({ apply: web }, { apply: priority("high", 10) }));
  const [refusal, ...others] = refusalsIn(report);
  assert.match(
    inBrief(refusal).join(" "),
    /^workloads create Pod web-\w+- spec\.priorityClassName$/,
  );
  assert.deepEqual(others, []);
  assert.ok(report.warnings[0].endsWith(`: its pods are refused: ${refusal.message}`));
  assert.equal(Object.keys(report.pods).length, 3);
});

test("schedscope run tells a refusal, and exits 1 only if it did not come", () => {
  const run = (apply) =>
    schedscope(["run", "-"], { input: JSON.stringify(story({ apply, refused: true })) });
  const { status, stdout } = run(vip);
  assert.equal(status, 0);
  assert.match(stdout, /The API server refuses to create pod vip: spec\.priorityClassName: /);
  const accepted = run(pod("fine"));
  assert.equal(accepted.status, 1);
  assert.match(accepted.stderr, /steps\[0\]\.refused: expected the API server to refuse/);
});

test("playback stops at a refusal", async () => {
  const { run } = await played(story({ apply: vip, refused: true, note: "Try it." }));
  assert.equal(run.beats.at(-1).lead.type, "refusal");
});
