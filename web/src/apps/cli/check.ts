import { LocalTransport } from "../../engine/local-transport.ts";
import type { InputError } from "../../input/input-error.ts";
import { checkLesson } from "../../model/lessons/check.ts";
import { LessonFile } from "../../model/lessons/lesson-file.ts";
import { LessonRunner } from "../../model/lessons/lesson-runner.ts";
import { Consent } from "../../model/store/consent.ts";
import type { Command } from "./arguments.ts";
import type { File } from "./files.ts";
import type { Styles } from "./terminal.ts";

/** Plays each lesson, and tells what was found of each part. Rejects with an `InputError`. */
export async function check(files: File[], { allowCode, kubernetes }: Command, styles: Styles) {
  const engine = new LocalTransport();
  const consent = allowCode ? new Consent() : undefined;
  if (consent) consent.ask = () => Promise.resolve(true);
  const lines: string[] = [];
  const faults: InputError[] = [];
  for (const { name, content } of files) {
    const file = new LessonFile(
      content,
      name,
      kubernetes ? { name: kubernetes, field: "--kubernetes" } : undefined,
    );
    const found = await checkLesson(new LessonRunner(file, engine, consent));
    faults.push(...found.faults);
    lines.push(
      styles.strong(`${name}: ${file.lesson.title}`),
      ...found.parts.map(({ title, summary }) => styles.plain(`  ${title}: ${summary}`)),
      ...found.releases.map((release) => styles.faint(`  ${release}`)),
      ...found.warnings.map((warning) => styles.notable(`  warning: ${warning}`)),
    );
  }
  return { summary: `${lines.join("\n")}\n`, faults };
}
