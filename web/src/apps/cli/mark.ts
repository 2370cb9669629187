// `schedscope check COURSE HAND-IN...`
import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { InputError } from "../../input/input-error.ts";
import { MAX_INPUT_BYTES } from "../../input/limits.ts";
import type { CourseFile } from "../../model/teaching/course-file.ts";
import { readHandIns, type Received, unreadable } from "../../model/teaching/hand-in.ts";
import { HAND_IN_LINK } from "../../model/teaching/links.ts";
import { type ClassMarks, countOf, detailsOf, Marker } from "../../model/teaching/marking.ts";
import { marksCsv } from "../../model/teaching/marks-csv.ts";
import type { Mark } from "../../model/teaching/part-marker.ts";
import { reason } from "../../model/teaching/reasons.ts";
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
  for (const given of paths) {
    const isLink = given.includes(HAND_IN_LINK.prefix);
    const reading = isLink
      ? readHandIns(given, `${given.slice(0, 60)}...`)
      : handInsAt(given, command.out);
    received.push(...(await reading));
  }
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

/** A file, or every file in a folder but our `outputs`: mail and course systems change endings. */
async function handInsAt(path: string, outputs: string[]): Promise<Received[]> {
  const source = path === "-" ? "<stdin>" : path;
  try {
    if (path === "-" || !(await stat(path).catch(() => undefined))?.isDirectory())
      return await readHandIns(await readBytes(path, MAX_INPUT_BYTES), source);
    const entries = await readdir(path, { withFileTypes: true });
    const received: Received[] = [];
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const inner = join(path, entry.name);
      if (entry.name.startsWith(".") || outputs.some((out) => resolve(out) === resolve(inner)))
        continue;
      // A student's archive may hold a link to any file of the teacher's, or a pipe that never ends.
      if (entry.isFile() || entry.isDirectory())
        received.push(...(await handInsAt(inner, outputs)));
      else received.push(unreadable(inner, reason("HandIn.NotAFile")));
    }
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
