import assert from "node:assert/strict";
import { test } from "node:test";
import {
  courseOf,
  draftOf,
  storedDraft,
  storedForm,
} from "../../web/src/model/teaching/course-draft.ts";
import { CourseFile, isBuiltIn } from "../../web/src/model/teaching/course-file.ts";
import { offlinePage } from "../../web/src/model/teaching/offline-page.ts";
import { COURSE, fixture, OWN } from "./classroom.mjs";

test("version 1's course opens from its file and from its link", async () => {
  for (const name of ["course-1.yaml", "course-link-1.txt"]) {
    const { course, lessons } = await CourseFile.read(fixture(name));
    assert.equal(course.title, "Week 1");
    assert.deepEqual(
      lessons.map((file) => [file.lesson.name, isBuiltIn(file)]),
      [
        ["requests", true],
        ["more-web", false],
      ],
    );
  }
});

test("a fault in a course is named with its line", () => {
  const faults = [
    ["[requests,", "[reqests,", /^c:6:11: lessons\[0\]: there is no lesson "reqests".*tolerations/],
    ["[requests,", "[more-web,", /^c:6:21: .*listed twice/],
    [", more-web]", "]", /^c:10:1: name: the lesson more-web is not in the course/],
    ["title: Week 1", "titel: Week 1", /^c:4:\d+: titel: unknown field/],
    ["question: How", "questoin: How", /^c:45:\d+: parts\[0\].predict.questoin: unknown field/],
    [/$/, `---\n${OWN.text}`, /two lessons named more-web/],
    [/^[^]*?---\n/, "", /this is a Lesson, not a course/],
  ];
  for (const [right, wrong, message] of faults)
    assert.throws(() => new CourseFile(COURSE.text.replace(right, wrong), "c"), { message });
});

test("a course that is opened and written again keeps its name, and its lessons' text", () => {
  const draft = storedDraft(
    storedForm({ ...draftOf(COURSE), opened: { name: "w", title: "Week 1" } }),
  );
  const again = courseOf(draft);
  assert.deepEqual(again.course, { ...COURSE.course, name: "w" });
  assert.equal(again.lessons[1].text, OWN.text);
  const nameOf = (title) => courseOf({ ...draft, title }).course.name;
  assert.equal(nameOf("Semana 2: básico"), "semana-2-basico");
  assert.notEqual(nameOf("第1周"), nameOf("第1课"));
});

test("an offline page holds only its latest course, as no markup", async () => {
  const other = CourseFile.of({ title: '"></head><script>$1' }, COURSE.lessons);
  const blank = '<!doctype html>\n<head><meta charset="utf-8"></head>';
  const page = await offlinePage(await offlinePage(blank, COURSE), other);
  assert.equal(page.match(/</g).length, blank.match(/</g).length + 1);
  assert.equal((await CourseFile.read(page)).text, other.text);
});
