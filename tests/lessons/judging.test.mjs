import assert from "node:assert/strict";
import { test } from "node:test";
import { checkLesson } from "../../web/src/model/lessons/check.ts";
import { LessonFile } from "../../web/src/model/lessons/lesson-file.ts";
import { LessonRunner } from "../../web/src/model/lessons/lesson-runner.ts";
import { Task } from "../../web/src/model/lessons/task.ts";
import { Consent } from "../../web/src/model/store/consent.ts";
import { newEngine } from "../support/engines.mjs";
import { COURSE, fixture, runnerOf } from "./course.mjs";

const file = new LessonFile(fixture("lesson-1.yaml"));
const { start, fix } = file.exercises[2];
const prepare = (changes) => Task.prepare(runnerOf(file), start, { ...fix, ...changes });

const tolerations = [{ key: "old", operator: "Exists" }];
const tolerate = { patch: { kind: "Pod", name: "db", merge: { spec: { tolerations } } } };
const withContainer = (more, spec) => ({
  ...fix.edit,
  spec: { containers: [{ ...fix.edit.spec.containers[0], ...more }], ...spec },
});

test("checking a lesson asks for consent once, and shows all of its code", async () => {
  const asked = [];
  const consent = Object.assign(new Consent(), { ask: async (plugins) => !!asked.push(plugins) });
  const lesson = COURSE.find(({ name }) => name.includes("plugin")).file;
  await checkLesson(new LessonRunner(lesson, newEngine({ allowCode: true }), consent));
  assert.equal(asked.length, 1);
  assert.ok(asked[0].some(({ code }) => code.includes("hint:")));
});

test("what a learner may create, they may also change", async () => {
  const task = await prepare({
    allow: { objects: [...fix.allow.objects, { kind: "PriorityClass", create: true }] },
  });
  const own = {
    apiVersion: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    metadata: { name: "a" },
  };
  const steps = [
    { apply: { ...own, value: 1 } },
    { delete: { kind: "PriorityClass", name: "a" } },
    { apply: { ...own, value: 2 } },
    tolerate,
  ];
  assert.equal((await task.judge(task.scenarioOf({ steps }))).solved, true);
});

test("saved work whose private values have stand-ins is still right", async () => {
  const task = await prepare({ edit: withContainer({ env: [{ name: "MODE", value: "fast" }] }) });
  const edit = withContainer({ env: [{ name: "MODE", value: "(removed 1)" }] }, { tolerations });
  assert.equal((await task.judge(task.scenarioOf({ edit }))).solved, true);
  const added = withContainer({ env: edit.spec.containers[0].env, args: ["x"] }, { tolerations });
  assert.match((await task.judge(task.scenarioOf({ edit: added }))).breach, /containers\.args/);
});

test("a trial in which the learner's steps are refused is a missed goal", async () => {
  const trial = { before: [{ delete: { kind: "Pod", name: "db" } }] };
  const task = await prepare({ goals: [{ ...fix.goals[0], trial }] });
  const { differences } = await task.judge(task.scenarioOf({ steps: [tolerate] }));
  assert.match(differences[0], /^could not be tried: .*db/);
});

test("a missed goal says how its pods stand, or else what the engine found", async () => {
  const expectations = [
    { pod: "db", phase: "Running" },
    { pod: "cache", bound: true },
    { selector: { matchLabels: { app: "none" } }, bound: true },
    { pod: "db", message: "no such words" },
    { pod: "web", bound: true },
    { pod: "db", fields: { "spec.schedulerName": "mine" } },
    { kind: "Pod", name: "db", fields: { "spec.priorityClassName": "high" } },
    { pod: "db", phase: "Running", fields: { "spec.schedulerName": "default-scheduler" } },
  ];
  const task = await prepare({ goals: expectations.map((expect) => ({ text: "A goal", expect })) });
  const { reasons } = await task.judge(task.scenarioOf({ steps: [{ wait: "1s" }] }));
  assert.deepEqual(reasons.toSpliced(3, 1), [
    "db is Pending, rejected by NodeResourcesFit and TaintToleration.",
    "There is no pod cache.",
    "There is no such pod.",
    undefined,
    "In db, `spec.schedulerName` is default-scheduler.",
    "In db, `spec.priorityClassName` is not set.",
    "db is Pending, rejected by NodeResourcesFit and TaintToleration.",
  ]);
  assert.match(reasons[3], /^This goal expected pod default\/db with .*no such words.*, but /);
});

test("a request is expected by its amount, and the difference names both", async () => {
  const claims = ["2000m", { min: 1, max: 2 }, { min: "2001m" }, { max: 0.5 }].map((cpu) => ({
    expect: { pod: "web", requests: { cpu } },
  }));
  const found = "but default/web has a cpu request of 2";
  assert.deepEqual(await runnerOf(file).differences(start, claims), [
    undefined,
    undefined,
    `expected pod default/web with a cpu request of at least 2001m, ${found}`,
    `expected pod default/web with a cpu request of at most 500m, ${found}`,
  ]);
});

test("saved work comes back action by action", async () => {
  const steps = [{ note: "One", wait: "1s" }, { wait: "1s" }, { note: "Two", ...tolerate }];
  const history = (await prepare()).historyOf({ steps });
  assert.deepEqual(
    history.map(({ label, scenario }) => [label, scenario.steps.slice(start.steps.length)]),
    [
      ["One", steps.slice(0, 2)],
      ["Two", steps],
    ],
  );
});
