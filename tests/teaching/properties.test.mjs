// Seeded random courses and hand-ins, as people save and send them, whole and damaged.
import assert from "node:assert/strict";
import { test } from "node:test";
import { COURSE as BUILT_IN } from "../../web/src/model/examples/course.ts";
import { CourseFile } from "../../web/src/model/teaching/course-file.ts";
import { readHandIns } from "../../web/src/model/teaching/hand-in.ts";
import { COURSE_LINK, encodeLink, HAND_IN_LINK } from "../../web/src/model/teaching/links.ts";
import { Random } from "../oracle/generate/random.mjs";
import { COURSE, fixture, handIn, OWN, SCALING } from "./classroom.mjs";

const ROUNDS = 60 * Number(process.env.SCHEDSCOPE_ROUNDS ?? 1);
const WORDS = [
  ..."a no 1e3 __proto__ </script> é😀 李 --- ``` $ # \" ' \\ =1 > kind: #handin=1.AAAA #course=1.AAAA".split(
    " ",
  ),
  "\n---\n",
  "\n$ kubectl get pods\n",
  "\u001b[2J",
  "\u2028",
];

const anyText = (random) => `a${random.times(0, 4, () => random.pick(WORDS)).join("")}z`;

const anyHandIn = (random) =>
  handIn(anyText(random), [
    { part: 1, answer: anyText(random) },
    { part: 2, steps: random.some(SCALING.solution.steps, 0, 2) },
    { part: 3, plugins: [{ name: "P", code: anyText(random) }] },
  ]);

function saved(random, text) {
  const lines = random.chance(0.5) ? text.replaceAll("\n", "\r\n") : text;
  const utf16 = () => Buffer.from(`\uFEFF${lines}`, "utf16le");
  return random.pick([
    () => Buffer.from(lines),
    () => Buffer.from(`\uFEFF${lines}`),
    utf16,
    () => utf16().swap16(),
  ])();
}

async function mailed(random, format, text) {
  const link = `https://example.com/page.html${await encodeLink(format, text)}`;
  const wrapped = (gap) => link.match(new RegExp(`.{1,${random.int(20, 90)}}`, "g")).join(gap);
  const body = random.pick([
    () => link,
    () => `<${wrapped("\n")}>`,
    () => wrapped("\n> > "),
    () => wrapped("=\n").replace(/=(?!\n)/g, "=3D"),
    () => `https://example.com/safe?url=${encodeURIComponent(link)}&id=1`,
  ])();
  return `Dear teacher,\n${body}${random.pick(["", ".", ")"])}\nThanks and goodbye\n`;
}

function damaged(random, text) {
  const at = random.int(0, text.length);
  const rest = text.slice(at + random.pick([0, 1, 1, 30, text.length]));
  return text.slice(0, at) + random.pick(["", "null", ...'A9"{[:-\n\0', ...WORDS]) + rest;
}

const plain = (value) => JSON.parse(JSON.stringify(value));

test("any hand-ins come back from their files and from mail", async () => {
  const random = new Random("hand-ins");
  for (let round = 0; round < ROUNDS; round++) {
    const texts = random.times(1, 3, () => anyHandIn(random));
    const parts = [];
    const byLink = random.chance(0.5);
    for (const text of texts) {
      const indented = JSON.stringify(JSON.parse(text), null, random.int(0, 2));
      parts.push(byLink ? await mailed(random, HAND_IN_LINK, text) : indented);
    }
    const received = await readHandIns(saved(random, parts.join("\n")), "file");
    assert.deepEqual(
      received.map(({ handIn, error }) => error?.message ?? plain(handIn)),
      texts
        .map((text) => JSON.parse(text))
        .map(({ course, student, lessons }) => ({ course, student, lessons })),
      parts.join("\n"),
    );
  }
});

test("any course comes back from its file and from mail, with its lessons' text", async () => {
  const random = new Random("courses");
  for (let round = 0; round < ROUNDS; round++) {
    const lessons = random.some([OWN, ...BUILT_IN.slice(0, 3)], 1, 4);
    const head = { title: anyText(random), description: anyText(random) };
    const { text } = CourseFile.of(head, lessons);
    const sent = random.chance(0.5) ? await mailed(random, COURSE_LINK, text) : text;
    const read = await CourseFile.read(saved(random, sent));
    assert.deepEqual([read.course.title, read.course.description], Object.values(head), text);
    assert.deepEqual(
      read.lessons.map(({ text }) => text),
      lessons.map(({ text }) => text),
    );
  }
});

test("a damaged file is read or refused by name, and a damaged link never gives other work", async () => {
  const random = new Random("damaged");
  const link = fixture("hand-in-link-1.txt");
  const [{ handIn: whole }] = await readHandIns(link, "file");
  let refusals = 0;
  const refused = (error) => {
    assert.equal(error.name, "InputError", error.stack);
    assert.match(error.message, /^file/);
    refusals++;
  };
  for (let round = 0; round < ROUNDS * 3; round++) {
    await CourseFile.read(damaged(random, COURSE.text), "file").catch(refused);
    const received = await readHandIns(damaged(random, fixture("hand-in-1.json")), "file");
    assert.ok(received.length > 0);
    for (const { error } of received) if (error) refused(error);
    for (const { handIn, error } of await readHandIns(damaged(random, link), "file")) {
      if (error) refused(error);
      else assert.deepEqual(handIn, whole);
    }
  }
  assert.ok(refusals > ROUNDS * 3);
});
