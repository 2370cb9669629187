import { LocalTransport } from "../../engine/local-transport.ts";
import type { InputError } from "../../input/input-error.ts";
import { checkLesson } from "../../model/lessons/check.ts";
import { LessonFile } from "../../model/lessons/lesson-file.ts";
import { LessonRunner } from "../../model/lessons/lesson-runner.ts";
import { Consent } from "../../model/store/consent.ts";
import { CourseFile, isBuiltIn, looksLikeCourse } from "../../model/teaching/course-file.ts";
import { type Command, UsageError } from "./arguments.ts";
import { type File, readSources } from "./files.ts";
import { mark } from "./mark.ts";
import type { Styles } from "./terminal.ts";

interface Outcome {
  summary: string;
  faults: InputError[];
  /** Some work could not be marked. */
  isIncomplete?: boolean;
}

/**
 * Checks lessons or a course, or marks a course's hand-ins. Rejects with an `InputError`. The
 * lessons' files are added to `sources`.
 */
export async function check(command: Command, sources: File[], styles: Styles): Promise<Outcome> {
  // Only the first can be the course, so that nothing a student sends is taken for it.
  const [first, ...others] = command.files;
  sources.push(...(await readSources([first])));
  const { name, content } = sources[0];
  const course =
    sources.length === 1 && looksLikeCourse(content) && (await CourseFile.read(content, name));
  if (course && others.length > 0) return mark(course, others, command, styles);
  if (command.out.length > 0)
    throw new UsageError("--out is for marks: give a course, and then hand-ins");
  if (course) return checkCourse(course, name, command, styles);
  sources.push(...(await readSources(others)));
  const release = command.kubernetes
    ? { name: command.kubernetes, field: "--kubernetes" }
    : undefined;
  const files = sources.map(({ name, content }) => ({
    name,
    file: new LessonFile(content, name, release),
  }));
  return checkLessons(files, command, styles);
}

async function checkCourse(course: CourseFile, name: string, command: Command, styles: Styles) {
  if (command.kubernetes) throw new UsageError("a course is played on its lessons' own releases");
  const own = course.lessons.filter((file) => !isBuiltIn(file));
  const files = own.map((file) => ({ name: file.lesson.name, file }));
  const { summary, faults } = await checkLessons(files, command, styles);
  const lines = [
    styles.strong(`${name}: ${course.course.title}`),
    ...course.lessons.map((file) =>
      styles.plain(`  ${file.lesson.name}: ${isBuiltIn(file) ? "built in" : "your own"}`),
    ),
  ];
  return { summary: `${lines.join("\n")}\n${summary}`, faults };
}

/** Plays each lesson, and tells what was found of each part. */
async function checkLessons(
  files: { name: string; file: LessonFile }[],
  { allowCode }: Command,
  styles: Styles,
): Promise<Outcome> {
  const engine = new LocalTransport();
  const consent = allowCode ? new Consent() : undefined;
  if (consent) consent.ask = () => Promise.resolve(true);
  const lines: string[] = [];
  const faults: InputError[] = [];
  for (const { name, file } of files) {
    const found = await checkLesson(new LessonRunner(file, engine, consent));
    faults.push(...found.faults);
    lines.push(
      styles.strong(`${name}: ${file.lesson.title}`),
      ...found.parts.map(({ title, summary }) => styles.plain(`  ${title}: ${summary}`)),
      ...found.releases.map((release) => styles.faint(`  ${release}`)),
      ...found.warnings.map((warning) => styles.notable(`  warning: ${warning}`)),
    );
  }
  return { summary: lines.map((line) => `${line}\n`).join(""), faults };
}
