import type { Run } from "../store/run.ts";

/** The first error that the named plugin gave anywhere in a run. */
export function firstFault(run: Run, plugin: string): string | undefined {
  // Kubernetes' own formats: one for Filter, and one for the other points.
  const marks = [`running "${plugin}" filter plugin: `, `plugin "${plugin}"`];
  for (const record of run.beats.flatMap(({ records }) => records)) {
    if (record.type === "attempt" && marks.some((mark) => record.message?.includes(mark)))
      return record.message;
    if (record.type !== "event") continue;
    const hints = record.answers.flatMap((answer) => answer.hints ?? []);
    const failed = hints.find((hint) => hint.plugin === plugin && hint.answer === "Error");
    if (failed) return failed.reason;
  }
  return undefined;
}

/** The offsets of a line without its indentation. Lines count from 1. */
export function rangeOfLine(code: string, number: number) {
  const line = [...code.matchAll(/^([ \t]*).*/gm)][number - 1];
  return line && { start: line.index + line[1].length, end: line.index + line[0].length };
}
