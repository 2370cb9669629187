// A course's file: a `Course`, and then the teacher's own lessons, each a document of its own.
import { sentence } from "../../base/reason.ts";
import { decode } from "../../input/decode.ts";
import { type TextDocument, textDocuments } from "../../input/documents.ts";
import { InputError, type Why } from "../../input/input-error.ts";
import { type Path, Text } from "../../input/text.ts";
import { fields } from "../../input/values.ts";
import { toYaml } from "../actions/commands.ts";
import { COURSE as BUILT_IN } from "../examples/course.ts";
import { LessonFile } from "../lessons/lesson-file.ts";
import { Progress, progressKey } from "../lessons/progress.ts";
import { misfit } from "../lessons/shape.ts";
import { COURSE } from "../schema/course.mjs";
import { fingerprint } from "../sharing/digest.ts";
import { COURSE_LINK, decodeLink, linksIn } from "./links.ts";
import { reason } from "./reasons.ts";

export interface Course {
  name: string;
  title: string;
  description?: string;
  lessons: string[];
}

/** It is read on the page's own thread. */
const LONGEST = 4_000_000;
const COURSE_KIND = /^kind: *["']?Course\b|"kind" *: *"Course"/m;
const ANY_KIND = /^ *kind:|"kind" *:/m;

export class CourseFile {
  readonly text: string;
  readonly course: Course;
  readonly lessons: LessonFile[];

  /** Also takes a text with the course's link, such as its offline page. Rejects with `InputError`. */
  static async read(content: string | Uint8Array, source?: string): Promise<CourseFile> {
    const text = decode(content);
    const link = courseLinkIn(text);
    if (!link) return new CourseFile(text, source);
    // Its lines are not those of the source.
    const within = source && sentence(reason("CourseFile.Within", { source }));
    return new CourseFile(await decodeLink(COURSE_LINK, link, source), within);
  }

  /** Throws `InputError`. Without a name, one is made from the title. */
  static of(head: Partial<Omit<Course, "lessons">>, lessons: LessonFile[]): CourseFile {
    const { title = "", name = nameFor(title), description } = head;
    const course = {
      apiVersion: "schedscope/v1",
      kind: "Course",
      name,
      title,
      description: description || undefined,
      lessons: lessons.map(({ lesson }) => lesson.name),
    };
    const own = lessons.filter((file) => !isBuiltIn(file)).map(({ text }) => `${text.trimEnd()}\n`);
    return new CourseFile([toYaml(course), ...own].join("---\n"));
  }

  /** Throws `InputError`. */
  constructor(text: string, source?: string) {
    if (text.length > LONGEST)
      throw new InputError(reason("CourseFile.TooLarge", { megabytes: LONGEST / 1e6 }), { source });
    this.text = text;
    const documents = textDocuments(new Text(source, text)) as TextDocument[];
    const head = documents.find(({ value }) => fields(value).kind === "Course") ?? documents.at(0);
    if (!head) throw new InputError(reason("CourseFile.Empty"), { source });
    const errorAt = (path: Path, why: Why) => new InputError(why, head.locate(path).place);
    const { kind } = fields(head.value);
    if (kind === "Lesson" || kind === "HandIn")
      throw errorAt(["kind"], reason("CourseFile.NotACourse", { kind }));
    const fault = misfit(head.value, COURSE);
    if (fault) throw errorAt(fault.path, fault.message);
    this.course = head.value as unknown as Course;

    const names = this.course.lessons;
    const own = ownLessons(
      documents.filter((one) => one !== head),
      names,
    );
    this.lessons = names.map((name, index) => {
      if (names.indexOf(name) < index)
        throw errorAt(["lessons", index], reason("CourseFile.ListedTwice", { name }));
      const file = own.get(name) ?? builtInLesson(name);
      if (file) return file;
      const known = BUILT_IN.map(({ lesson }) => lesson.name);
      throw errorAt(["lessons", index], reason("CourseFile.NoSuchLesson", { name, names: known }));
    });
  }
}

/** Whether a file is meant as a course, even if it has a fault. */
export function looksLikeCourse(text: string): boolean {
  return COURSE_KIND.test(text) || !!courseLinkIn(text);
}

export function builtInLesson(name: string): LessonFile | undefined {
  return BUILT_IN.find(({ lesson }) => lesson.name === name);
}

export function isBuiltIn(file: LessonFile): boolean {
  return BUILT_IN.includes(file);
}

export function progressIn(file: LessonFile, storage?: () => Storage): Progress {
  return new Progress(progressKey(file, isBuiltIn(file)), storage);
}

/** A course's own text may mention a link too. A page holds lessons, but is no YAML. */
function courseLinkIn(text: string): string | undefined {
  const isYaml = ANY_KIND.test(text) && !/^\s*<!doctype html/i.test(text);
  return isYaml ? undefined : linksIn(COURSE_LINK, text).at(0);
}

function ownLessons(documents: TextDocument[], listed: string[]): Map<string, LessonFile> {
  const files = new Map<string, LessonFile>();
  for (const document of documents) {
    // Progress knows a lesson by its text, which must not depend on how the file was saved.
    const written = document.origin.slice(document.range).replace(/\r\n?/g, "\n");
    const file = new LessonFile({ text: `${written.replace(/^\s*\n/, "").trimEnd()}\n`, document });
    const { name } = file.lesson;
    const error = (why: Why) => new InputError(why, document.locate(["name"]).place);
    if (files.has(name)) throw error(reason("CourseFile.DefinedTwice", { name }));
    if (!listed.includes(name)) throw error(reason("CourseFile.NotListed", { name }));
    files.set(name, file);
  }
  return files;
}

/** Titles that differ only in letters that a name cannot have still get different names. */
function nameFor(title: string): string {
  const plain = title.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain.match(/[a-z0-9]+/g) ?? [];
  const losesLetters = words.length === 0 || /(?![a-z0-9])[\p{L}\p{N}]/u.test(plain);
  return [...words, ...(losesLetters ? [fingerprint(plain).slice(-6)] : [])].join("-");
}
