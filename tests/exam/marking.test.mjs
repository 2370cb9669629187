import assert from "node:assert/strict";
import { test } from "node:test";
import { resultOf } from "../../web/src/model/exam/result.ts";
import { examinerOf, questionOf } from "./examiners.mjs";

async function markOf(question, ...commands) {
  const examiner = examinerOf(question);
  return examiner.mark((await examiner.perform(commands)).work);
}

test("part of a task earns part of its points, and what is missed says why", async () => {
  const question = questionOf("labelAndSelect");
  const { points, checks } = await markOf(question, question.solution[0]);
  assert.equal(points, 1);
  assert.deepEqual(
    checks.map(({ missed }) => !!missed),
    [false, true, true],
  );
});

test("an object in the wrong namespace is named as such, for a goal with a trial too", async () => {
  const question = questionOf("onControlPlane");
  const solution = question.solution.map((line) => line.replace(/^ *namespace: .*\n/m, ""));
  const { checks } = await markOf(question, ...solution);
  assert.equal(checks.length, 2);
  for (const { missed } of checks)
    assert.match(
      missed,
      /^There is no Deployment `\w+` in the namespace `\w+`. There is one in `default`.$/,
    );
});

test("experiments cost nothing, but a broken rule or requirement costs all", async () => {
  const question = questionOf("tightBudget");
  const experiments = ["k run try --image=nginx", "k create ns mine", "k delete pod try $now"];
  assert.equal((await markOf(question, ...experiments, ...question.solution)).points, 7);
  const broken = await markOf(question, ...question.solution, "k label no control-plane a=b");
  assert.deepEqual([broken.points, broken.checks.some(({ missed }) => missed)], [0, false]);
  assert.match(broken.breach, /control-plane/);
  const forced = await markOf(question, ...question.traps["Use `--disable-eviction`"]);
  assert.deepEqual([forced.points, forced.breach], [0, undefined]);
});

test("a Deployment may be replaced from a file", async () => {
  const question = questionOf("twoLabels");
  const { name, namespace } = question.cluster.at(-1).metadata;
  const replace = `k get deploy ${name} -n ${namespace} -o yaml | k replace --force -f -`;
  assert.equal((await markOf(question, ...question.solution, replace)).points, 4);
});

test("an answer file counts by its words", async () => {
  const question = questionOf("taintedNodes");
  const { words } = question.answer;
  const missed = async (answer) => (await examinerOf(question).mark({ answer })).checks[1].missed;
  assert.equal(await missed(`\ufeff${words.toReversed().join(",\r\n")}\r\n`), undefined);
  assert.equal(await missed(undefined), "There is no such file.");
  assert.equal(await missed("\n"), "It is empty.");
  assert.equal(await missed(`NAME\n${words[0]}`), `It holds \`NAME ${words[0]}\`.`);
});

test("a task is not proved if it is met at the start, or its solution fails or falls short", async () => {
  const question = questionOf("labelAndSelect");
  const prove = (change) => examinerOf({ ...question, ...change }).prove();
  const always = { text: "A node exists", expect: { kind: "Node" } };
  await assert.rejects(prove({ goals: [{ ...always, points: 1 }] }), /this is met: A node exists/);
  await assert.rejects(prove({ goals: [{ ...question.goals[0], points: 0 }] }), /this is not met/);
  await assert.rejects(prove({ solution: ["kubectl get nonsense"] }), /solution fails at/);
  await assert.rejects(prove({ solution: question.solution.slice(0, 1) }), /loses points/);
});

test("work that cannot be played scores nothing, and a task without a proof does not count", async () => {
  const question = questionOf("labelAndSelect");
  const examiner = examinerOf(question);
  const proof = await examiner.prove();
  const tasks = [proof, proof, proof, undefined].map((proof) => ({ ...question, examiner, proof }));
  const work = [proof.work, proof.work, { steps: [{ delete: { kind: "Pod", name: "none" } }] }, {}];
  const { marks, ...score } = await resultOf(tasks, { task: (index) => work[index] });
  assert.deepEqual(score, { points: 8, possible: 12, percent: 66 });
  assert.match(marks[2].checks[0].missed, /none/);
});
