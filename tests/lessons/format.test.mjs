import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { checkLesson } from "../../web/src/model/lessons/check.ts";
import { exercisesOf } from "../../web/src/model/lessons/lesson.ts";
import { LessonFile } from "../../web/src/model/lessons/lesson-file.ts";
import { decodeLessonLink, encodeLessonLink } from "../../web/src/model/lessons/link.ts";
import { Progress } from "../../web/src/model/lessons/progress.ts";
import { Task } from "../../web/src/model/lessons/task.ts";
import { schedscope } from "../contract/schedscope.mjs";
import { fixture, runnerOf } from "./course.mjs";

const TEXT = fixture("lesson-1.yaml");
const check = async (text) => checkLesson(runnerOf(new LessonFile(text)));

/** The fixture with one change, and the line that the change is on. */
function mistyped(right, wrong) {
  assert.ok(TEXT.includes(right), right);
  const line = TEXT.slice(0, TEXT.indexOf(right)).split("\n").length;
  return { text: TEXT.replace(right, wrong), line };
}

test("a lesson of version 1 plays, and every tied node is a right answer", async () => {
  const { parts, faults } = await check(TEXT);
  assert.deepEqual(faults, []);
  assert.deepEqual(parts, [
    { title: "Predict", summary: 'right: "a" and "b"' },
    { title: "Two more", summary: 'right: "It is tried once"' },
    { title: "Fix it", summary: "the solution works; 1 of 1 trap caught" },
    { title: "Variant", summary: "the solution works; 1 of 1 trap caught" },
  ]);
});

test("the manual's lesson holds", async () => {
  const [, text] = /```yaml\n(.*?)```/s.exec(readFileSync(fromRoot("docs/lessons.md"), "utf8"));
  assert.deepEqual((await check(text)).faults, []);
});

test("a mistake is refused at its line, whether the format or the engine finds it", async () => {
  const mistakes = [
    ["schedscope/v1", "schedscope/v2", /must be schedscope\/v1/],
    ["name: fixture", "name: My Lesson", /Lower-case letters/],
    ["hints: [Node", "hint: [Node", /unknown field\. Known here: .*hints/],
    ["[Node c is empty.]", "Node c is empty.", /must be a list/],
    ["rule: Leave the taint.", "rule: 7", /must be text/],
    ["{text: db runs, expect: {pod: db, phase: Running}}", "{text: db runs}", /add `expect`/],
    ["at: always", "at: never", /after a step of the story, or always/],
    ["at: 3", "at: 9", /ends with step 4/],
    ["right: false", "at: 1", /either `expect` or `right`/],
    ["[New, Old]", "[New]", /at least 2 items/],
    ["pod: web\n      explain", "pod: webb\n      explain", /no pod default\/webb/],
    ["memory: 4Gi", "memory: 4GB", /not a quantity/],
    ["wait: 1m", "wait: soon", /soon/],
    ["phase: Running", "phaze: Running", /unknown field "phaze"/],
    ['kubernetes: "1.32"', 'kubernetes: "1.2"', /not modelled/],
    ["{kind: Node, name: c, merge", "{kind: Node, name: z, merge", /no Node z/],
    ["operator: Exists", "operator: exists", /Exists/],
    ["() => false;", "() => ;", /SyntaxError|Unexpected/],
  ];
  for (const [right, wrong, reason] of mistakes) {
    const { text, line } = mistyped(right, wrong);
    await assert.rejects(check(text), (error) => {
      assert.match(error.reason, reason);
      assert.deepEqual([error.place.line, error.place.column > 0], [line, true], error.message);
      return true;
    });
  }
});

test("what is no lesson at all is refused", () => {
  assert.throws(() => new LessonFile(""), /this is empty/);
  assert.throws(() => new LessonFile("[1]"), /must be a map/);
  assert.throws(
    () => new LessonFile("apiVersion: schedscope/v1\nkind: Scenario"),
    /must be Lesson/,
  );
  assert.throws(() => new LessonFile(`${TEXT}---\n${TEXT}`), /one document/);
});

test("a lesson that does not hold up is told where", async () => {
  const faults = [
    ["node: [a, b]", "node: c", /steps\[0\]\.expect: expected pod default\/web with node: c/],
    ["attempts: 1", "attempts: 2", /choices: no answer is right/],
    ["{pod: db, phase: Running}", "{pod: db, count: 1}", /goals: .*met with nothing changed/],
    ["[spec.tolerations]", "[spec.affinity]", /solution: .*You changed spec\.tolerations/],
    ["drain: true", "change: [spec.taints]", /traps\[0\]: this wrong answer meets the goals/],
  ];
  for (const [right, wrong, message] of faults) {
    const found = await check(mistyped(right, wrong).text);
    assert.match(found.faults.map((fault) => fault.message).join("\n"), message);
  }
});

test("[slow] schedscope check exits 0, 1 or 2, and runs code only when allowed", () => {
  const run = (input, ...flags) => schedscope(["check", "-", ...flags], { input });
  const good = run(TEXT, "--allow-code");
  assert.deepEqual([good.status, good.stderr], [0, ""]);
  assert.match(good.stdout, /Predict: right: "a" and "b"/);
  assert.match(good.stdout, /^ {2}Played on Kubernetes 1\.34/m);
  const { text, line } = mistyped("node: [a, b]", "node: c");
  const wrong = run(text, "--allow-code");
  assert.equal(wrong.status, 1);
  assert.match(wrong.stderr, new RegExp(`<stdin>:${line}:\\d+: .*\\n +${line} \\| `));
  const refused = run(TEXT);
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /--allow-code/);
  assert.match(schedscope(["run", "-"], { input: TEXT }).stderr, /schedscope check/);
});

test("a link of version 1 opens, and a damaged or newer one says so", async () => {
  const link = fixture("link-1.txt").trim();
  assert.equal(await decodeLessonLink(link), TEXT);
  assert.equal(await decodeLessonLink(await encodeLessonLink("é 🙂")), "é 🙂");
  await assert.rejects(decodeLessonLink(link.slice(0, -20)), /cut short.*lesson file/);
  await assert.rejects(decodeLessonLink(link.replace("=1.", "=2.")), /newer/);
});

const KEY = "schedscope.lesson.fixture";

function storageWith(text) {
  const entries = new Map(text ? [[KEY, text]] : []);
  const storage = {
    getItem: (key) => entries.get(key) ?? null,
    setItem: (...entry) => entries.set(...entry),
  };
  return () => storage;
}

test("progress of version 1 is read, and its work is judged again", async () => {
  const progress = new Progress("fixture", storageWith(fixture("progress-1.json")));
  assert.deepEqual([progress.of(0), progress.of(1)], [{ done: true, answer: "a" }, {}]);
  const file = new LessonFile(TEXT);
  const { start, fix } = file.exercises[2];
  const task = await Task.prepare(runnerOf(file), start, fix);
  assert.equal((await task.judge(task.scenarioOf(progress.of(2).work))).solved, true);
});

test("two tabs keep each other's progress", () => {
  const storage = storageWith();
  const tabs = [new Progress("fixture", storage), new Progress("fixture", storage)];
  for (const [part, tab] of tabs.entries()) tab.update(part, { done: true });
  assert.deepEqual(JSON.parse(storage().getItem(KEY)), {
    version: 1,
    parts: { 0: { done: true }, 1: { done: true } },
  });
});

test("damaged, newer or blocked storage never stops a lesson", () => {
  const newer = storageWith('{"version":2}');
  const blocked = () => assert.fail("blocked");
  const cases = [
    ...["{", "null", '{"parts":{"0":7}}'].map((text) => [storageWith(text), /^$/]),
    [newer, /newer/],
    [blocked, /full or blocked/],
  ];
  for (const [storage, problem] of cases) {
    const progress = new Progress("fixture", storage);
    progress.update(0, { done: true });
    progress.update(1, { answer: "a" });
    assert.deepEqual([progress.of(0), progress.of(1)], [{ done: true }, { answer: "a" }]);
    assert.match(progress.problem, problem);
  }
  assert.equal(newer().getItem(KEY), '{"version":2}');
});

test("a release that the caller names comes before the lesson's, and before a part's own", () => {
  const lesson = {
    scenario: { kubernetes: "1.33" },
    parts: [{ predict: {} }, { fix: { scenario: { kubernetes: "1.32" } } }],
  };
  const releases = (named) => exercisesOf(lesson, named).map(({ start }) => start.kubernetes);
  assert.deepEqual(releases(), ["1.33", "1.32"]);
  assert.deepEqual(releases("1.36"), ["1.36", "1.36"]);
});

test("a List in a cluster or a step stands for its objects, whose faults keep their lines", async () => {
  const text = `apiVersion: schedscope/v1
kind: Lesson
name: lists
title: Lists
scenario:
  cluster:
    - apiVersion: v1
      kind: NodeList
      items:
        - {metadata: {name: a}, status: {allocatable: {cpu: 1, pods: 9}}}
        - {metadata: {name: b}, status: {allocatable: {cpu: 4, pods: 9}}}
parts:
  - predict:
      text: A pod comes.
      steps:
        - apply:
            kind: List
            items:
              - apiVersion: v1
                kind: Pod
                metadata: {name: web}
                spec: {containers: [{name: main, image: web, resources: {requests: {cpu: 2}}}]}
      question: Where?
      pod: web
      explain: Only b has room.
`;
  assert.deepEqual((await check(text)).parts, [{ title: "Predict", summary: 'right: "b"' }]);
  for (const [right, line] of [
    ["cpu: 4", 11],
    ["cpu: 2", 22],
  ]) {
    await assert.rejects(check(text.replace(right, "cpu: lots")), (error) => {
      assert.equal(error.place.line, line);
      return true;
    });
  }
});
