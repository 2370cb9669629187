import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { act, played } from "../support/store.mjs";
import { schedscope } from "./schedscope.mjs";

const node = (name, cpu) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  status: { allocatable: { cpu, memory: "8Gi", pods: 110 } },
});
const pod = (name, cpu, spec = {}, namespace = "default") => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name, namespace, labels: { app: name.split("-")[0] } },
  spec: { containers: [{ name: "c", image: "i", resources: { requests: { cpu } } }], ...spec },
});

/** Step 1 wakes and places big; huge sleeps on, and job stays gated. */
const story = (expect, clusterExpect) => ({
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  cluster: [
    node("a", 2),
    pod("web-1", 1),
    pod("web-2", 1, {}, "shop"),
    pod("big", 3),
    pod("huge", 9),
    pod("job", 1, { schedulingGates: [{ name: "quota" }] }),
  ],
  clusterExpect,
  steps: [{ apply: node("b", 4), expect }],
});
const web = { matchLabels: { app: "web" } };

const HOLDING = [
  { pod: "big", node: "b", bound: true, woken: true, wokenBy: "NodeAdd", attempts: 1 },
  { pod: "big", node: ["a", "b"], phase: "Running", terminating: false },
  { pod: "huge", queue: "Unschedulable", message: "Insufficient cpu", woken: false, attempts: 0 },
  { pod: "huge", rejectedBy: ["NodeResourcesFit"], bound: false },
  { pod: "job", queue: "Gated", message: "quota" },
  { pod: "shop/web-2", node: "a" },
  { pod: "web-2", namespace: "shop", count: 1 },
  { pod: "web-2", count: 0 },
  { selector: web, node: "a", count: 2 },
  { selector: web, namespace: "shop", count: 1 },
  { bound: false, count: { min: 1, max: 2 } },
];

const FAILING = [
  [{ pod: "big", node: "a" }, "expected pod default/big with node: a, but default/big has node: b"],
  [{ pod: "huge", node: "b" }, /but default\/huge has no node \(0\/1 nodes .*Insufficient cpu/],
  [{ pod: "huge", woken: true }, /with woken: true, but default\/huge has woken: false/],
  [{ pod: "big", wokenBy: "AssignedPodDelete" }, /has wokenBy: NodeAdd$/],
  [{ pod: "big", queue: ["Active", "Backoff"] }, /queue: Active or Backoff, but .* no queue$/],
  [{ pod: "huge", message: "taint" }, /message: "taint", but .* has message: "0\/1 nodes/],
  [{ pod: "huge", rejectedBy: ["NodeResourcesFit", "NodePorts"] }, /has rejectedBy: NodeRes/],
  [{ pod: "big", attempts: { min: 2 } }, /attempts: at least 2, but .* has attempts: 1$/],
  [{ pod: "nobody", bound: false }, /but there is no such pod$/],
  [{ selector: { matchLabels: { app: "x" } }, woken: false }, /but there is no such pod$/],
  [{ bound: true }, /^expected every pod with bound: true, but default\/huge has bound: false/],
  [{ selector: web, count: { max: 1 } }, "expected at most 1 pod {app=web}, but found 2"],
  [{ selector: web, node: "b", count: 2 }, /but found 0; default\/web-1 has node: a$/],
];

for (const trace of [true, false]) {
  test(`expectations are judged at the end of their step, with trace ${trace}`, async () => {
    const first = { pod: "big", queue: "Unschedulable", attempts: 1 };
    const { expectations } = await runScenario(story(HOLDING, first), { trace });
    assert.deepEqual(expectations, [
      { step: 0, passed: true },
      ...HOLDING.map((_, index) => ({ step: 1, index, passed: true })),
    ]);
  });
}

test("a failed expectation says what differed, and where it is written", async () => {
  const { expectations } = await runScenario(story(FAILING.map(([expectation]) => expectation)));
  for (const [index, [, message]] of FAILING.entries()) {
    assert.equal(expectations[index].passed, false, String(message));
    assert[message instanceof RegExp ? "match" : "equal"](expectations[index].message, message);
    assert.equal(expectations[index].place.field, `steps[0].expect[${index}]`);
  }
});

test("expectations do not change the run", async () => {
  const { expectations, ...report } = await runScenario(story(HOLDING));
  assert.equal(expectations.length, HOLDING.length);
  assert.deepEqual(report, await runScenario(story()));
});

test("a mistaken expectation is refused at its field", async () => {
  const mistakes = [
    [{ pod: "big", nodes: "a" }, /expect\.nodes: unknown field .*"node"/],
    [{ pod: "big" }, /expect: this expects nothing/],
    [{ pod: "big", node: null }, /bound: false/],
    [{ pod: "big", node: [] }, /expect\.node: this list is empty/],
    [{ pod: "big", selector: web, count: 1 }, /expect\.selector: .*not by both/],
    [{ pod: "a/b", namespace: "c", count: 1 }, /expect\.pod: /],
    [{ queue: "unschedulable" }, /expect\.queue: .*Unschedulable/],
    [{ woken: "yes" }, /expect\.woken: .*true or false/],
    [{ count: -1 }, /expect\.count: -1 is out of range/],
    [{ count: { min: 2, max: 1 } }, /expect\.count\.max: /],
    [{ count: {} }, /expect\.count: give a number/],
    [{ selector: { app: "web" }, count: 1 }, /expect\.selector\.app: .*matchLabels/],
    [["big"], /expect\[0\]: /],
  ];
  for (const [expect, message] of mistakes)
    await assert.rejects(runScenario(story(expect)), message);
  await assert.rejects(runScenario({ ...story(), expect: { count: 1 } }), /use `clusterExpect`/);
});

const text = (name) => `cluster: ${JSON.stringify([node("a", 2), pod("web", 1)])}
steps:
  - wait: 1s
    expect:
      - {pod: web, bound: true}
      - {pod: web, node: ${name}}
`;

for (const flags of [[], ["--json"], ["--no-trace"], ["--json", "--no-trace"]]) {
  test(`schedscope run ${flags.join(" ")} exits 1 on a failed expectation, and shows its line`, () => {
    const { status, stdout, stderr } = schedscope(["run", "-", ...flags], { input: text("b") });
    assert.equal(status, 1);
    assert.match(stderr, /<stdin>:6:9: steps\[0\]\.expect\[1\]: expected .* has node: a\n +6 \| /);
    if (flags.includes("--json")) assert.equal(JSON.parse(stdout).expectations[1].place.line, 6);
    else assert.match(stdout, /Expectations: 1 met, 1 failed/);
  });
}

test("schedscope run exits 0 when every expectation is met", () => {
  const { status, stderr } = schedscope(["run", "-"], { input: text("a") });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
});

test("acting in the middle of a step drops that step's expectations", async () => {
  const store = await played(story({ pod: "big", node: "b" }));
  assert.deepEqual(store.run.expectations, [{ step: 1, passed: true }]);
  await store.seek({ beat: store.run.endOfStep(0) + 1 });
  await act(store, "Delete big", { delete: { kind: "Pod", name: "big" } });
  assert.deepEqual(store.run.expectations, []);
});
