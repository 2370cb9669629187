import { decode } from "../input/decode.ts";
import type { InputError } from "../input/input-error.ts";
import type { Text } from "../input/text.ts";
import type { File } from "./files.ts";
import { printable, type Styles } from "./terminal.ts";

/** Characters shown on each side of the fault, since JSON can be one endless line. */
const CONTEXT = 60;

/** The message, and the line at fault with the place underlined. */
export function describeRefusal(error: InputError, files: File[], styles: Styles): string {
  const message = styles.plain(error.message);
  const { source, line, start, end = 0 } = error.place;
  const text = textOf(files.find(({ name }) => name === source));
  if (!text || start === undefined) return message;

  const whole = text.lineAt(start);
  const stop = Math.min(end, whole.end, start + CONTEXT);
  const shown = (start: number, end: number): string =>
    printable(text.slice({ start, end }).replaceAll("\t", "→"));
  const before = shown(Math.max(whole.start, start - CONTEXT), start);
  const fault = shown(start, stop);
  const after = shown(stop, Math.min(whole.end, stop + CONTEXT));
  const gutter = (label: string): string => styles.faint(`${label.padStart(6)} | `);
  return [
    message,
    gutter(String(line)) + before + fault + after,
    gutter("") + " ".repeat(before.length) + styles.bad("^".repeat(fault.length || 1)),
  ].join("\n");
}

function textOf(file: File | undefined): Text | undefined {
  try {
    return file && decode(file.name, file.content);
  } catch {
    return undefined; // The encoding is what was refused.
  }
}
