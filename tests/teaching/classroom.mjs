// The fixture's course, and students' work on it.
import { readFileSync } from "node:fs";
import { CourseFile } from "../../web/src/model/teaching/course-file.ts";
import { digestOf } from "../../web/src/model/teaching/hand-in.ts";

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

export const COURSE = new CourseFile(fixture("course-1.yaml"), "course.yaml");
export const OWN = COURSE.lessons[1];
export const [, SCALING, PLUGIN] = OWN.exercises.map(({ fix }) => fix);

/** A hand-in with these parts of the teacher's own lesson. */
export const handIn = (student, parts, more) =>
  JSON.stringify({
    apiVersion: "schedscope/v1",
    kind: "HandIn",
    course: "week-1",
    student,
    lessons: [{ name: "more-web", digest: digestOf(OWN), parts }],
    ...more,
  });

export const withCode = (code) => [{ part: 3, plugins: [{ name: "Mine", code }] }];
