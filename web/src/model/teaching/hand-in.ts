// What a student hands in: a name, answers and actions. It says nothing of what they achieved.
import { sentence } from "../../base/reason.ts";
import type { Json } from "../../engine/scenario.ts";
import { decode } from "../../input/decode.ts";
import { type Document, textDocuments } from "../../input/documents.ts";
import { InputError } from "../../input/input-error.ts";
import { Text } from "../../input/text.ts";
import { fields } from "../../input/values.ts";
import type { LessonFile } from "../lessons/lesson-file.ts";
import type { Changes, Exercise } from "../lessons/lesson.ts";
import type { PartProgress } from "../lessons/progress.ts";
import { misfit } from "../lessons/shape.ts";
import { HAND_IN } from "../schema/course.mjs";
import { fingerprint } from "../sharing/digest.ts";
import { type CourseFile, progressIn } from "./course-file.ts";
import { decodeLink, HAND_IN_LINK, linksIn } from "./links.ts";
import { reason } from "./reasons.ts";
import { withPositions } from "./stand-in-numbers.ts";

export interface HandIn {
  course: string;
  student: string;
  lessons: { name: string; digest?: string; parts: PartWork[] }[];
}

export interface PartWork extends Changes {
  /** From 1. */
  part: number;
  answer?: string;
}

/** A hand-in, or why there is none. `source` names its file or link. */
export type Received = { source: string } & ({ handIn: HandIn } | { error: InputError });

const LONGEST = 1_000_000;
/** Of a text with the links of a whole class. */
const LONGEST_SOURCE = 16_000_000;

/** The file of the work that this browser has saved. Throws if it cannot be made. */
export function handInText(course: CourseFile, name: string, storage?: () => Storage): string {
  const student = name.trim();
  if (!student) throw new Error(sentence(reason("HandIn.NeedsName")));
  const lessons = course.lessons.flatMap((file) => {
    const progress = progressIn(file, storage);
    const parts = file.exercises.flatMap((exercise, index) => {
      const work = workIn(exercise, progress.of(index));
      return work ? { part: index + 1, ...work } : [];
    });
    return parts.length > 0 ? { name: file.lesson.name, digest: digestOf(file), parts } : [];
  });
  const handIn: HandIn = { course: course.course.name, student, lessons };
  const text = JSON.stringify({ apiVersion: "schedscope/v1", kind: "HandIn", ...handIn }, null, 1);
  if (text.length > LONGEST) throw new Error(sentence(reason("HandIn.WorkTooLarge")));
  return `${text}\n`;
}

/** What a hand-in would hold of a part. */
export function workIn(exercise: Exercise, { answer, work, solved = work }: PartProgress) {
  if ("fix" in exercise) return solved && withPositions(solved, exercise);
  return answer === undefined ? undefined : { answer };
}

/** Of all that decides a mark. Prose is left out, so that a typo can be fixed. */
export function digestOf({ exercises }: LessonFile): string {
  const deciding = exercises.map((exercise) => {
    const { title, description, figure, controls, ...start } = exercise.start;
    if ("predict" in exercise) {
      const { steps, pod, choices } = exercise.predict;
      return [start, steps, pod, choices];
    }
    const { edit, goals, allow } = exercise.fix;
    return [start, edit, goals.map(({ expect, at, trial }) => [expect, at, trial]), allow];
  });
  return fingerprint(JSON.stringify(deciding));
}

/** The hand-ins of a file, or of any text with their links. It does not reject for a bad one. */
export async function readHandIns(
  content: string | Uint8Array,
  source: string,
): Promise<Received[]> {
  if (content.length > LONGEST_SOURCE) return [unreadable(source, reason("HandIn.TooLarge"))];
  const text = decode(content);
  // A student's own words may hold anything, also another link.
  const links = /^\s*(?:\{|apiVersion:)/.test(text) ? [] : linksIn(HAND_IN_LINK, text);
  if (links.length === 0) return handInsOf(text, source);
  const received: Received[] = [];
  for (const [index, link] of links.entries()) {
    const name =
      links.length > 1
        ? sentence(reason("HandIn.LinkNumber", { source, number: index + 1 }))
        : source;
    const found = await decodeLink(HAND_IN_LINK, link, name).then(
      (unpacked) => handInsOf(unpacked, name),
      (error: InputError) => [{ source: name, error }],
    );
    received.push(...found);
  }
  return received;
}

export function unreadable(source: string, why: InputError["why"]): Received {
  return { source, error: new InputError(why, { source }) };
}

function handInsOf(text: string, source: string): Received[] {
  if (!text.trim()) return [unreadable(source, reason("HandIn.Empty"))];
  if (text.length > LONGEST) return [unreadable(source, reason("HandIn.TooLarge"))];
  if (!text.includes("HandIn")) return [unreadable(source, reason("HandIn.NotAHandIn"))];
  const damaged = (error: unknown): Received => {
    if (!(error instanceof InputError)) throw error;
    const why = reason("HandIn.Damaged", { fault: error.why });
    return { source, error: new InputError(why, { ...error.place, source }) };
  };
  try {
    const documents = textDocuments(new Text(source, text));
    if (documents.length === 0) return [unreadable(source, reason("HandIn.Empty"))];
    return documents.map((document) => {
      if (fields(document.value as Json).kind !== "HandIn")
        return unreadable(source, reason("HandIn.NotAHandIn"));
      const fault = faultIn(document);
      return fault ? damaged(fault) : { source, handIn: knownFields(document.value as HandIn) };
    });
  } catch (error) {
    return [damaged(error)];
  }
}

function faultIn(document: Document): InputError | undefined {
  const fault = misfit(document.value, HAND_IN);
  if (fault) return new InputError(fault.message, document.locate(fault.path).place);
  // Else one hand-in could give several answers to a question.
  const { lessons } = document.value as HandIn;
  const names = new Set<string>();
  for (const [index, { name, parts }] of lessons.entries()) {
    const place = () => document.locate(["lessons", index]).place;
    if (names.has(name)) return new InputError(reason("HandIn.SameLessonTwice"), place());
    if (new Set(parts.map(({ part }) => part)).size < parts.length)
      return new InputError(reason("HandIn.SamePartTwice"), place());
    names.add(name);
  }
  return undefined;
}

/** Nothing else in the file can reach the marking. */
function knownFields({ course, student, lessons }: HandIn): HandIn {
  return {
    course,
    student: student.trim().normalize(),
    lessons: lessons.map(({ name, digest, parts }) => ({
      name,
      digest,
      parts: parts.map(({ part, answer, steps, scheduler, plugins }) => ({
        part,
        answer,
        steps,
        scheduler,
        plugins,
      })),
    })),
  };
}
