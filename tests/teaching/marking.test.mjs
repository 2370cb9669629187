import assert from "node:assert/strict";
import { test } from "node:test";
import Papa from "papaparse";
import { keepListed } from "../../web/src/input/privacy/filter-work.ts";
import { keepSecretKeyIn } from "../../web/src/input/privacy/stand-ins.ts";
import { CourseFile, progressIn } from "../../web/src/model/teaching/course-file.ts";
import { handInText, readHandIns } from "../../web/src/model/teaching/hand-in.ts";
import { Marker } from "../../web/src/model/teaching/marking.ts";
import { marksCsv } from "../../web/src/model/teaching/marks-csv.ts";
import { newEngine } from "../support/engines.mjs";
import { MemoryStorage } from "../support/tab.mjs";
import { COURSE, fixture, handIn, OWN, PLUGIN, SCALING, withCode } from "./classroom.mjs";

const engine = newEngine({ allowCode: true });

async function mark(texts, { course = COURSE, mayRun = () => false } = {}) {
  const received = await Promise.all(texts.map((text, at) => readHandIns(text, `file-${at}`)));
  return new Marker(course, { engine, mayRun }).mark(received.flat());
}

async function markOf(part, text, options) {
  const { students, leftOut } = await mark([text], options);
  assert.deepEqual(leftOut, []);
  return students[0].lessons[1][part - 1];
}

const resultsOf = ({ lessons }) => lessons.map((marks) => marks.map(({ result }) => result));
const [uncordon, scale] = SCALING.solution.steps;

test("version 1's hand-in and its link get their marks", async () => {
  const course = await CourseFile.read(fixture("course-link-1.txt"));
  const files = ["hand-in-1.json", "hand-in-link-1.txt"].map(fixture);
  const { students, leftOut } = await mark(files, { course, mayRun: () => true });
  assert.deepEqual(leftOut, []);
  assert.deepEqual(
    students.map((marks) => [marks.student, resultsOf(marks)[1]]),
    [
      ["Zoë", ["right", "right", "right"]],
      ["李雷", ["wrong", "wrong", "missing"]],
    ],
  );
  assert.match(students[1].lessons[1][0].why, /answered "Three"; the answer is "Two"/);
  assert.match(
    students[1].lessons[1][1].why,
    /"No pod is Pending": This goal expected pending.pods to be 0/,
  );
});

test("a link is found wherever a mail program has broken its line", async () => {
  const link = fixture("hand-in-link-1.txt").trim();
  const start = link.indexOf("#");
  for (let at = start; at < start + 14; at++) {
    const [found] = await readHandIns(`${link.slice(0, at)}\r\n${link.slice(at)}`, "mail");
    assert.equal(found.handIn?.student, "李雷", link.slice(0, at));
  }
});

test("nothing that a student can write in the file earns a mark without the work", async () => {
  const node = OWN.lesson.scenario.cluster[1];
  const task = (steps, more) => handIn("Eve", [{ part: 2, steps, ...more }], more);
  const easier = { cluster: [node], steps: [scale], kubernetes: "1.32", seed: 7, goals: [] };
  const status = { allocatable: { cpu: 9 } };
  const grow = { patch: { kind: "Node", name: "small", merge: { status } } };
  const fewer = { patch: { kind: "Deployment", name: "web", merge: { spec: { replicas: 2 } } } };
  const tricks = [
    [task([], { done: true, solved: true, marks: 3 }), /^missed the goal "[^"]+": (?!expected)/],
    [task([scale], { scenario: easier, lesson: easier, setup: [], cluster: [node] }), /Pending/],
    [task([{ apply: { ...node, metadata: { name: "mine" } } }, scale]), /You created Node mine/],
    [task([grow, scale]), /You changed status.allocatable.cpu/],
    [task([uncordon, scale, { fault: { type: "FailBind" } }]), /interfered/],
    [task([uncordon, scale], { scheduler: { podMaxBackoffSeconds: 1 } }), /the scheduler's config/],
    [task([fewer, { ...scale, wait: "0s" }]), /Pending/],
    [task([fewer, { ...scale, wait: "0s", moves: 0 }, { wait: "0s" }]), /Pending/],
    [task([{ ...scale, expect: [] }, { nonsense: 1 }]), /cannot be played.*nonsense/],
  ];
  const { students } = await mark(tricks.map(([text], at) => text.replace("Eve", at)));
  for (const [index, [, why]] of tricks.entries()) {
    const mark = students[index].lessons[1][1];
    assert.equal(mark.result, "wrong", String(why));
    assert.match(mark.why, why);
  }
  assert.equal((await markOf(1, handIn("Eve", [{ part: 1, answer: "Two " }]))).result, "wrong");
});

test("code runs only with consent, and never where the task forbids it", async (t) => {
  t.after(() => delete process.hasRun);
  const code = `process.hasRun = true;\n${PLUGIN.solution.plugins[0].code}`;
  const [plugin] = withCode(code);
  const waiting = await markOf(3, handIn("Al", [plugin]));
  assert.deepEqual([waiting.result, waiting.code], ["unmarked", plugin.plugins]);
  const mayRun = () => true;
  const misplaced = await markOf(2, handIn("Al", [{ ...plugin, part: 2 }]), { mayRun });
  assert.match(misplaced.why, /You changed the plugins/);
  assert.equal(process.hasRun, undefined);
  assert.equal((await markOf(3, handIn("Al", [plugin]), { mayRun })).result, "right");
  assert.equal(process.hasRun, true);
});

test("bad hand-ins are named with their cause, and the rest are marked", async () => {
  const answer = (text) => [{ part: 1, answer: text }];
  const good = handIn("Ana", answer("Two"));
  const { students, leftOut } = await mark([
    good.slice(0, -20),
    good,
    handIn(" ana", answer("Two")),
    handIn("ANA", answer("Three")),
    handIn("Bo", answer("Two"), { course: "week-2" }),
    handIn("Cy", [...answer("Three"), ...answer("Two")]),
    handIn("Di", [{ part: 2, steps: "all" }]),
    good.replace("schedscope/v1", "schedscope/v2"),
    fixture("course-1.yaml"),
    "",
    fixture("hand-in-link-1.txt").slice(0, 200),
  ]);
  const causes = [
    /^file-0.*is damaged/,
    /^file-2: this is a copy of file-1/,
    /^file-4: .*"Bo" on the course "week-2", not on "week-1"/,
    /^file-5.*this part is there twice/,
    /^file-6.*lessons\[0\].parts\[0\].steps: .*must be a list/,
    /^file-7.*apiVersion: .*must be schedscope\/v1/,
    /^file-8: this is not a hand-in/,
    /^file-9: this is empty/,
    /^file-10: This link is damaged or cut short/,
  ];
  assert.equal(leftOut.length, causes.length);
  for (const [index, cause] of causes.entries()) assert.match(leftOut[index].message, cause);
  assert.deepEqual(
    students.map((marks) => [resultsOf(marks)[1][0], marks.notes]),
    ["right", "wrong"].map((result) => [
      result,
      ["Another hand-in has this name. Both are marked."],
    ]),
  );
});

test("work on another version of a lesson is marked against the teacher's, with a note", async () => {
  const work = [handIn("Ana", [{ part: 2, steps: [uncordon, scale] }])];
  const after = async (before, now) => {
    const course = new CourseFile(COURSE.text.replace(before, now));
    const [marks] = (await mark(work, { course })).students;
    return [resultsOf(marks)[1][1], marks.notes.join()];
  };
  assert.deepEqual(await after("Get four replicas", "Have four replicas"), ["right", ""]);
  const [result, note] = await after("{min: 4}", "{min: 5}");
  assert.equal(result, "wrong");
  assert.match(note, /another version of more-web/);
});

test("work with private values is marked alike in another browser, also after a new start", async () => {
  const student = new MemoryStorage();
  keepSecretKeyIn(() => student);
  const apply = { ...SCALING.edit, spec: { ...SCALING.edit.spec, replicas: 4 } };
  const [work] = keepListed([{ steps: [{ apply }, uncordon] }]).clean;
  const progress = progressIn(OWN, () => student);
  for (const change of [
    { work },
    { done: true },
    { work: { steps: [scale] } },
    { work: undefined },
  ])
    progress.update(1, change);
  const text = handInText(COURSE, "Ana", () => student);
  assert.doesNotMatch(text, /shop|done/);
  const teacher = new MemoryStorage();
  keepSecretKeyIn(() => teacher);
  assert.deepEqual(await markOf(2, text), { result: "right" });
});

test("in the CSV a student's text is never a formula or a new row", async () => {
  const names = ["=1+1", "+1", "-1", "@A1", "\t=1", "＝1", "a\n=1", 'a";=1', "a,b", "Zoë 李"];
  const parts = [{ part: 1, answer: ";=cmd()\r\n=2" }];
  const marks = await mark([...names.map((name) => handIn(name, parts)), "{"]);
  const csv = marksCsv(COURSE, marks);
  assert.ok(csv.startsWith("\uFEFFStudent,Marks,Out of,"));
  const { data } = Papa.parse(csv.trim(), { header: true });
  assert.equal(data.length, names.length + 1);
  assert.equal(csv.trim().split(/[\r\n]+/).length, data.length + 1);
  assert.deepEqual(
    data.flatMap(Object.values).filter((cell) => /(^|;)[\s"]*[=+\-@＝]/.test(cell)),
    [],
  );
  const row = data.find(({ Student }) => Student === "Zoë 李");
  assert.deepEqual([row.Marks, row["more-web (of 3)"]], ["0", "0"]);
  assert.match(data.at(-1).Notes, /^Not marked: /);
});
