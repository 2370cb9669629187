// `schedscope check COURSE HAND-IN...`
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { InputError } from "../../input/input-error.ts";
import { MAX_INPUT_BYTES } from "../../input/limits.ts";
import type { CourseFile } from "../../model/teaching/course-file.ts";
import { readHandIns, type Received, unreadable } from "../../model/teaching/hand-in.ts";
import { type ClassMarks, countOf, detailsOf, Marker } from "../../model/teaching/marking.ts";
import { marksCsv } from "../../model/teaching/marks-csv.ts";
import type { Mark } from "../../model/teaching/part-marker.ts";
import { type Command, UsageError } from "./arguments.ts";
import { readBytes, writeOutput } from "./files.ts";
import type { Styles } from "./terminal.ts";
import { threadTransport } from "./thread-transport.ts";

export async function mark(course: CourseFile, paths: string[], command: Command, styles: Styles) {
  if (command.kubernetes)
    throw new UsageError("hand-ins are marked on their lessons' own releases");
  if (command.out.some((path) => !/\.csv$/i.test(path)))
    throw new UsageError("check writes only a .csv file");
  const received: Received[] = [];
  for (const path of paths) received.push(...(await handInsAt(path)));
  const engine = threadTransport();
  const marker = new Marker(course, { engine, mayRun: () => command.allowCode });
  const marks = await marker.mark(received).finally(() => engine.restart());
  for (const path of command.out) await writeOutput(path, marksCsv(course, marks));
  const all = marks.students.flatMap(({ lessons }) => lessons.flat());
  return {
    summary: `${linesOf(course, marks, styles).join("\n")}\n`,
    faults: marks.leftOut,
    isIncomplete: countOf("unmarked", all) > 0,
  };
}

/** A link, a file, or every file in a folder: mail and course systems change their endings. */
async function handInsAt(path: string): Promise<Received[]> {
  if (path.includes("#handin=")) return readHandIns(path, `${path.slice(0, 60)}...`);
  const source = path === "-" ? "<stdin>" : path;
  try {
    if (path === "-" || !(await stat(path).catch(() => undefined))?.isDirectory())
      return await readHandIns(await readBytes(path, MAX_INPUT_BYTES), source);
    const entries = await readdir(path, { withFileTypes: true });
    const names = entries.filter((entry) => !entry.isSymbolicLink()).map(({ name }) => name);
    const received: Received[] = [];
    for (const name of names.filter((one) => !one.startsWith(".")).sort())
      received.push(...(await handInsAt(join(path, name))));
    return received;
  } catch (error) {
    const { why, message } = error as Partial<InputError> & Error;
    return [unreadable(source, why ?? message)];
  }
}

function linesOf(course: CourseFile, { students }: ClassMarks, styles: Styles): string[] {
  const score = (marks: Mark[]) =>
    `${countOf("right", marks)}/${marks.length}${countOf("unmarked", marks) ? "?" : ""}`;
  const head = ["Total", ...course.lessons.map(({ lesson }) => lesson.name)];
  const rows = students.map(({ lessons }) => [lessons.flat(), ...lessons].map(score));
  const widths = head.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column].length)),
  );
  // The name comes last, where letters of any width leave the columns straight.
  const line = (cells: string[], name: string) =>
    [...cells.map((cell, column) => cell.padStart(widths[column])), name].join("  ");
  const details = students.flatMap((student) => {
    const lines = [
      ...student.notes.map((note) => styles.notable(`  ${note}`)),
      ...detailsOf(student, course).map((detail) => styles.plain(`  ${detail}`)),
    ];
    return lines.length
      ? ["", styles.strong(`${student.student} (${student.source})`), ...lines]
      : [];
  });
  const all = students.flatMap(({ lessons }) => lessons.flat());
  const advice = [
    ...(countOf("unmarked", all) ? ["A ? means that a part could not be marked."] : []),
    ...(all.some(({ code }) => code)
      ? ["Read the plugins' code, and then add --allow-code. It runs with all of your rights."]
      : []),
  ];
  return [
    styles.strong(course.course.title),
    "",
    styles.faint(line(head, "Student")),
    ...rows.map((row, index) => styles.plain(line(row, students[index].student))),
    ...details,
    ...(advice.length ? ["", styles.notable(advice.join(" "))] : []),
  ];
}
