import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fnv1a } from "../../web/src/base/hash.ts";
import { fragmentOf, paperAt, seedOf } from "../../web/src/model/exam/address.ts";
import { AREAS, LENGTHS, tasksOf } from "../../web/src/model/exam/paper.ts";
import { COURSE } from "../../web/src/model/examples/course.ts";
import { VARIANTS } from "./examiners.mjs";

const GIVEN = JSON.parse(readFileSync(new URL("fixtures/generator-1.json", import.meta.url)));

/** What a student's work is played on and marked by. The wording may change. */
const substance = ({ cluster, setup, goals, answer }) => ({
  ...{ cluster, setup, answer },
  goals: goals.map(({ points, expect, at, trial }) => ({ points, expect, at, trial })),
});
const digest = (questions) => fnv1a(JSON.stringify(questions.map(substance))).toString(16);

test("generator 1 gives what it has always given", () => {
  const papers = LENGTHS.map(({ tasks }) => [tasks, digest(tasksOf({ seed: "größe-7", tasks }))]);
  const variants = VARIANTS.map(({ name, withSeed }) => [
    name.split(": ")[1],
    digest([1, 2, 3].map(withSeed)),
  ]);
  assert.deepEqual(Object.fromEntries([...papers, ...variants]), GIVEN);
});

test("an exam repeats no topic, and even a short one covers every area", () => {
  for (const { tasks } of LENGTHS) {
    for (let seed = 0; seed < 10; seed++) {
      const topics = new Set(tasksOf({ seed: `${seed}`, tasks }).map(({ topic }) => topic));
      assert.equal(topics.size, tasks);
      assert.ok(AREAS.every((area) => area.some((topic) => topics.has(topic))));
    }
  }
});

test("each topic leads to a lesson of the course", () => {
  const names = COURSE.map(({ lesson }) => lesson.name);
  assert.deepEqual(
    AREAS.flat().flatMap(({ lesson }) => (names.includes(lesson) ? [] : [lesson])),
    [],
  );
});

test("a link carries any seed, however it was typed", () => {
  assert.deepEqual(paperAt("#v=1&tasks=10&seed=class-3b"), { seed: "class-3b", tasks: 10 });
  assert.equal(seedOf(" Class\u00a0３B\n"), "class-3b");
  const paper = { seed: seedOf("a&tasks=5#<b>+班"), tasks: 18 };
  assert.deepEqual(paperAt(fragmentOf(paper)), paper);
});

test("a link that is damaged or newer says so", () => {
  for (const fragment of ["#v=1&tasks=10&see", "#v=1&tasks=7&seed=a", "#tasks=5&seed=a", "#%"])
    assert.throws(() => paperAt(fragment), /names no exam/);
  assert.throws(() => paperAt("#v=2&tasks=5&seed=a"), /newer schedscope/);
});
