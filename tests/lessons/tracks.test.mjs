import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { CourseProgress } from "../../web/src/model/examples/course-progress.ts";
import { COURSE, placeOf, TRACKS } from "../../web/src/model/examples/course.ts";
import { optionsFor } from "../../web/src/model/lessons/prediction.ts";
import { Progress } from "../../web/src/model/lessons/progress.ts";
import { Task } from "../../web/src/model/lessons/task.ts";
import { COURSE as FILES, fixture, runnerOf } from "./course.mjs";

const named = (name) => COURSE.find(({ lesson }) => lesson.name === name);

function newStorage() {
  const entries = new Map();
  const storage = { getItem: (key) => entries.get(key), setItem: (...one) => entries.set(...one) };
  return () => storage;
}

test("each lesson is in one track, and its file has its name", () => {
  assert.deepEqual(
    COURSE.map(({ lesson }) => `${lesson.name}.yaml`).sort(),
    FILES.map(({ name }) => name),
  );
  assert.equal(placeOf(TRACKS[1].files[0]), `Placing workloads, 1 of ${TRACKS[1].files.length}`);
});

test("the manual lists the tracks as they are", () => {
  const manual = readFileSync(fromRoot("docs/lessons.md"), "utf8");
  assert.ok(manual.includes(`has ${COURSE.length} lessons`));
  for (const { title, files } of TRACKS) {
    const row = `| ${title} | ${files.map(({ lesson }) => `\`${lesson.name}\``).join(", ")} |`;
    assert.ok(manual.includes(row), row);
  }
});

test("the next lesson follows the furthest one, and skipped ones come last", () => {
  const storage = newStorage();
  const next = () => new CourseProgress(storage).next;
  const finish = ({ lesson, exercises }, parts = [...exercises.keys()]) =>
    parts.forEach((part) => new Progress(lesson.name, storage).update(part, { done: true }));
  assert.equal(next(), TRACKS[0].files[0]);
  finish(TRACKS[0].files.at(-1), [0]);
  assert.equal(next(), TRACKS[0].files.at(-1));
  finish(TRACKS[0].files.at(-1));
  assert.equal(next(), TRACKS[1].files[0]);
  finish(COURSE.at(-1));
  assert.equal(next(), TRACKS[0].files[0]);
  COURSE.forEach((file) => finish(file));
  assert.equal(next(), undefined);
});

// Each lesson of release aae730c: what is stored once it is finished with the lesson's own
// solutions, and the wrong answers that a learner may have stored instead.
for (const line of fixture("course-aae730c.jsonl").trim().split("\n")) {
  const { name, stored, wrong } = JSON.parse(line);
  test(`${name}: progress from aae730c keeps its meaning`, async () => {
    const file = named(name);
    const storage = newStorage();
    storage().setItem(`schedscope.lesson.${name}`, JSON.stringify(stored));
    assert.ok(new CourseProgress(storage).isDone(file));
    for (const [part, { answer, work }] of Object.entries(stored.parts)) {
      const { start, predict, fix } = file.exercises[part];
      if (work) {
        const task = await Task.prepare(runnerOf(file), start, fix);
        assert.ok((await task.judge(task.historyOf(work).at(-1).scenario)).solved, `part ${part}`);
      } else {
        const options = await optionsFor(runnerOf(file), start, predict);
        const isRight = (text) => options.find((option) => option.text === text)?.right;
        assert.equal(isRight(answer), true, answer);
        for (const text of wrong[part]) assert.equal(isRight(text), false, text);
      }
    }
  });
}
