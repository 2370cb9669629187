// The JSON Schemas of a course and of a hand-in. `model/lessons/shape.ts` checks files against them.
import { choice, fields, integer, list, text } from "./words.mjs";

const apiVersion = choice("The version of this format.", ["schedscope/v1"]);

export const COURSE = fields(
  "A schedscope course. Lessons of your own follow it in the same file, each after a --- line.",
  {
    apiVersion,
    kind: choice("What this file is.", ["Course"]),
    name: text("Lower-case letters, digits and dashes, such as week-1. Hand-ins carry it.", {
      pattern: "^[a-z0-9][a-z0-9-]*$",
    }),
    title: text("The course's heading.", { pattern: "\\S" }),
    description: text("What students read first, such as where to send their work."),
    lessons: list("The names of built-in lessons and of your own, in order.", text("A name."), {
      minItems: 1,
    }),
  },
  { required: ["apiVersion", "kind", "name", "title", "lessons"] },
);

/**
 * A hand-in may have other fields. They are never read.
 * @type {typeof fields}
 */
const open = (description, properties, more) =>
  fields(description, properties, { additionalProperties: true, ...more });

const part = open(
  "What the student did in one part.",
  {
    part: integer("Its number in the lesson, from 1.", { minimum: 1 }),
    answer: text("Of a question: the text of the answer that was picked."),
    steps: list("Of a task: the student's actions.", { type: "object" }),
    scheduler: { description: "The student's configuration.", type: "object" },
    plugins: list("The student's plugins.", { type: "object" }),
  },
  { required: ["part"] },
);

export const HAND_IN = open(
  "A student's work on a schedscope course.",
  {
    apiVersion,
    kind: choice("What this file is.", ["HandIn"]),
    course: text("The course's name."),
    student: text("The name that the student typed, of up to 100 characters.", {
      pattern: "^(?=[\\s\\S]*\\S)[\\s\\S]{1,100}$",
    }),
    lessons: list(
      "The lessons that the student has begun.",
      open(
        "A lesson.",
        {
          name: text("Its name."),
          digest: text("Tells whether the student had the same version of it."),
          parts: list("The parts that the student has begun.", part),
        },
        { required: ["name", "parts"] },
      ),
    ),
  },
  { required: ["apiVersion", "kind", "course", "student", "lessons"] },
);
