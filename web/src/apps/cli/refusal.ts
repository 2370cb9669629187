import type { InputError } from "../../input/input-error.ts";
import { isFieldName } from "../../input/privacy/kept-fields.ts";
import { Text } from "../../input/text.ts";
import type { File } from "./files.ts";
import { printable, type Styles } from "./terminal.ts";

/** Characters shown on each side of the fault, since JSON can be one endless line. */
const CONTEXT = 60;

/** A stretch without YAML's and JSON's own signs, and the colon that makes it a key. */
const WORD = /([^\s"',:[\]{}]+)(["']?:)?/g;

/**
 * The message, and the line at fault with the place underlined. The line may hold a private value
 * anywhere, so of its words only field names are shown, and those at fault that the message has.
 */
export function describeRefusal(error: InputError, files: File[], styles: Styles): string {
  const message = styles.plain(error.message);
  const { source, line, start, end = 0 } = error.place;
  const file = files.find(({ name }) => name === source);
  if (!file || start === undefined) return message;

  const text = new Text(file.name, file.content);
  const whole = text.lineAt(start);
  const stop = Math.min(end, whole.end, start + CONTEXT);
  const said = `${error.place.field} ${error.reason}`;
  const shown = (start: number, end: number, mayShow: (word: string) => boolean = () => false) =>
    printable(masked(text.slice({ start, end }), mayShow).replaceAll("\t", "→"));
  const before = shown(Math.max(whole.start, start - CONTEXT), start);
  const fault = shown(start, stop, (word) => wordsOf(said).includes(word));
  const after = shown(stop, Math.min(whole.end, stop + CONTEXT));
  const gutter = (label: string): string => styles.faint(`${label.padStart(6)} | `);
  return [
    message,
    gutter(String(line)) + before + fault + after,
    gutter("") + " ".repeat(before.length) + styles.bad("^".repeat(fault.length || 1)),
  ].join("\n");
}

function masked(line: string, mayShow: (word: string) => boolean): string {
  return line.replace(WORD, (whole, word: string, colon: string | undefined) =>
    word === "-" || (colon && isFieldName(word)) || mayShow(word)
      ? whole
      : "•".repeat(word.length) + (colon ?? ""),
  );
}

function wordsOf(message: string): string[] {
  return [...message.matchAll(WORD)].flatMap(([, word]) => [word, ...word.split(/[.;]/)]);
}
