// EXAM_SEEDS=100 tries each variant with that many seeds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pointsOf } from "../../web/src/model/exam/question.ts";
import { examinerOf, VARIANTS } from "./examiners.mjs";

const SEEDS = Number(process.env.EXAM_SEEDS ?? 1);
/** A wrong answer must be wrong in what it does, and not in how it is typed. */
const REFUSED_BY_KUBERNETES = ["Stop at the first error", "Taint the node first"];

async function checkAnswers(question) {
  const examiner = examinerOf(question);
  await examiner.prove();
  const markOf = async (commands, mayFail) => {
    const { transcript, work } = await examiner.perform(commands);
    const errors = transcript.flatMap(({ outputs }) => outputs.filter((o) => o.stream === "error"));
    if (!mayFail) assert.deepEqual(errors, [], commands.join("\n"));
    return examiner.score(work);
  };
  for (const commands of question.alternatives) {
    const mark = await markOf(commands);
    assert.equal(
      mark.points,
      pointsOf(question),
      `${commands.join("\n")}\n${JSON.stringify(mark)}`,
    );
  }
  for (const [trap, commands] of Object.entries(question.traps)) {
    const { points } = await markOf(commands, REFUSED_BY_KUBERNETES.includes(trap));
    assert.ok(points < pointsOf(question), `${trap} gets full marks`);
  }
}

for (const { name, withSeed } of VARIANTS) {
  test(`${name} is solvable`, () => examinerOf(withSeed(0)).prove());

  test(`[slow] ${name} takes other right answers, and no wrong one`, async () => {
    for (let seed = 1; seed <= SEEDS; seed++)
      await checkAnswers(withSeed(seed)).catch((error) =>
        assert.fail(`seed ${seed}: ${error.message}`),
      );
  });
}
