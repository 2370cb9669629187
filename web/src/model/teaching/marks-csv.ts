// A class's marks for a spreadsheet: a row for each hand-in, also for those that were not marked.
import Papa from "papaparse";
import { oneLine } from "../../base/escape.ts";
import type { CourseFile } from "./course-file.ts";
import { type ClassMarks, countOf, detailsOf } from "./marking.ts";

/** With the full-width signs, which some editions of Excel take too. */
const FORMULA = /^[=+\-@＝＋－＠]/;
/** Where Excel divides at semicolons, it ignores our quotes, and a cell starts after each. */
const AFTER_SEMICOLON = /;(?=[\s"]*[=+\-@＝＋－＠])/g;
/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

export function marksCsv(course: CourseFile, { students, leftOut }: ClassMarks): string {
  // Marks are plain numbers, since a spreadsheet takes 2/3 for a date.
  const lessons = course.lessons.map(
    ({ lesson, exercises }) => `${lesson.name} (of ${exercises.length})`,
  );
  const totals = ["Marks", "Out of", "Tasks solved", "Questions right", "Parts not marked"];
  const isTask = course.lessons.flatMap(({ exercises }) => exercises.map((one) => "fix" in one));
  const rows = students.map((student) => {
    const all = student.lessons.flat();
    const tasks = countOf(
      "right",
      all.filter((_, index) => isTask[index]),
    );
    const right = countOf("right", all);
    return [
      student.student,
      ...[right, all.length, tasks, right - tasks, countOf("unmarked", all)],
      ...student.lessons.map((marks) => countOf("right", marks)),
      student.source,
      [...student.notes, ...detailsOf(student, course)].join(" | "),
    ];
  });
  const blanks = ["", ...totals, ...lessons].map(() => "");
  const others = leftOut.map(({ place, reason }) => [
    ...blanks,
    place.source ?? "",
    `Not marked: ${reason}`,
  ]);
  const table = [["Student", ...totals, ...lessons, "Hand-in", "Notes"], ...rows, ...others];
  const cells = table.map((row) =>
    row.map((cell) =>
      typeof cell === "string" ? oneLine(cell).replace(AFTER_SEMICOLON, ";'") : cell,
    ),
  );
  return `${BYTE_ORDER_MARK}${Papa.unparse(cells, { escapeFormulae: FORMULA })}\r\n`;
}
