import type { Run } from "../store/run.ts";

/** The first error that the named plugin gave anywhere in a run. */
export function firstFault(run: Run, plugin: string): string | undefined {
  for (const record of run.beats.flatMap(({ records }) => records)) {
    if (record.type === "attempt" && record.message?.includes(`"${plugin}"`)) return record.message;
    if (record.type !== "event") continue;
    const hints = record.answers.flatMap((answer) => answer.hints ?? []);
    const failed = hints.find((hint) => hint.plugin === plugin && hint.answer === "Error");
    if (failed) return failed.reason;
  }
  return undefined;
}

/** The offsets of the line that a message names at its end, without its indentation. */
export function lineNamedIn(message: string, code: string) {
  const number = Number(/\(line (\d+)\)\.?$/.exec(message)?.[1]);
  const line = [...code.matchAll(/^([ \t]*).*/gm)][number - 1];
  return line && { start: line.index + line[1].length, end: line.index + line[0].length };
}
