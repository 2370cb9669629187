import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "../../web/src/model/compare/comparison.ts";
import { checkLesson } from "../../web/src/model/lessons/check.ts";
import { storyOf } from "../../web/src/model/lessons/lesson.ts";
import { optionsFor } from "../../web/src/model/lessons/prediction.ts";
import { COURSE, runnerOf } from "./course.mjs";

const PENDING = "It stays Pending";

/** What each lesson's prose takes the right answers to be. */
const ANSWERS = {
  requests: ["node-b", PENDING],
  fragments: [PENDING, "Both"],
  tolerations: ["node-a", PENDING],
  terms: ["node-b", PENDING],
  weights: ["node-b", "node-a"],
  "node-name": ["It fails for good", "It runs on node-c"],
  "no-moving": ["Both", "It is gone"],
  surge: ["None", "All four"],
  skew: ["Both in east", "Nowhere"],
  volumes: [PENDING, PENDING],
  budgets: ["ledger is being evicted, and api waits", "node-b", "node-b"],
  "first-problem": [PENDING, "One"],
  sleep: ["Once", "Never"],
  hints: ["Wake and fail again", "It fails and is tried again"],
  backoff: ["10 seconds", "In Backoff"],
  priority: ["Wait and evict nobody", "node-a", "new"],
  plugin: [PENDING],
  exam: ["Only build", PENDING],
  "first-pod": ["node-c", "node-b", PENDING],
  labels: ["node-a", PENDING, PENDING],
  pending: [PENDING, "It starts on node-c"],
  "pod-affinity": ["node-b", PENDING],
  gangs: ["Three", "Three"],
  "bin-packing": ["Three", "node-b"],
  drain: ["It stays on node-a", "One"],
  quotas: ["Four pods and no others", "The API server refuses it"],
  autoscaling: ["One", "Three", "One"],
  "scale-down": ["Only general-3", "Two"],
  "zone-loss": ["About five minutes", PENDING],
  "extension-points": ["Back to the queue", "It is tried and does not fit"],
};

/** The lessons whose very point the engine warns of. */
const WARNINGS = {
  "first-pod": /no profile has the schedulerName/,
  quotas: /exceeded quota: team/,
};

for (const { name, file } of COURSE) {
  const runner = runnerOf(file);
  const { exercises, lesson } = file;

  test(`${name}: its expectations and its solutions hold, and its traps fail`, async () => {
    const { faults, warnings } = await checkLesson(runner);
    const unexpected = warnings.filter((warning) => !WARNINGS[lesson.name]?.test(warning));
    assert.deepEqual([...faults.map(({ message }) => message), ...unexpected], []);
    const tasks = exercises.flatMap(({ fix }) => fix ?? []);
    assert.ok(tasks.length > 0 && tasks.every(({ traps, hints }) => traps.length && hints.length));
    assert.equal(exercises.at(-1).title, "Variant");
  });

  test(`${name}: the answers are the prose's, however ties fall`, async () => {
    for (const seed of lesson.scenario.seed ? [lesson.scenario.seed] : [1, 2, 3]) {
      const right = [];
      for (const { start, predict } of exercises.filter((exercise) => exercise.predict)) {
        const options = await optionsFor(runner, { ...start, seed }, predict);
        right.push(...options.filter((option) => option.right).map(({ text }) => text));
      }
      assert.deepEqual(right, ANSWERS[lesson.name], `seed ${seed}`);
    }
  });
}

/** The first question of a lesson: its runner, its story, and the attempts that the story makes. */
async function opening(name) {
  const { file } = COURSE.find((one) => one.file.lesson.name === name);
  const [{ start, predict }] = file.exercises;
  const [runner, story] = [runnerOf(file), storyOf(start, predict)];
  const attempts = await runner.play(story, ({ beats }) =>
    beats.map(({ lead }) => lead).filter(({ type }) => type === "attempt"),
  );
  const beside = () => compare(runner.engine, [story, { ...story, ...predict.compare.with }]);
  return { attempts, beside };
}

test("the points that the lessons on tolerations and weights quote are the engine's", async () => {
  const points = async (name, plugin) =>
    Object.values((await opening(name)).attempts[0].scores).map((scores) => scores[plugin]);
  assert.deepEqual(await points("tolerations", "TaintToleration"), [300, 300]);
  assert.deepEqual(await points("weights", "NodeAffinity"), [200, 0]);
  assert.deepEqual(await points("weights", "TaintToleration"), [0, 300]);
});

test("hints save the three attempts that their lesson wastes", async () => {
  const { outcomes } = await (await opening("hints")).beside();
  assert.deepEqual(
    outcomes.map(({ wasted }) => wasted.length),
    [3, 0],
  );
});

test("the lesson on backoff waits 1, 2, 4, 8 and 10 seconds, and 1.36 does not wait", async () => {
  const { attempts, beside } = await opening("backoff");
  for (const [index, seconds] of [1, 2, 4, 8, 10].entries()) {
    const extra = attempts[index + 1].time - attempts[index].time - seconds * 1000;
    assert.ok(extra >= 0 && extra <= 1000, `${extra} ms more than ${seconds} s`);
  }
  const { outcomes } = await beside();
  assert.ok(outcomes[1].waiting.at(-1).value < 100);
});
