export type Style = (text: string) => string;
export type Styles = Record<"plain" | "strong" | "faint" | "good" | "bad" | "notable", Style>;

/** Controls, and the marks that reorder or break a line: with them, input could forge output. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202E\u2066-\u2069]/gu;

/** Shows what a terminal would obey as an escape such as `\u001b`. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, escape);
}

/** `stringify` escapes the ASCII controls itself; those left are its own line ends. */
export function jsonForTerminal(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(
    /[\u007F-\u009F\u2028-\u202E\u2066-\u2069]/g,
    escape,
  );
}

/** The same text as `jsonForTerminal`, in runs of lines, so that it is never whole in memory. */
export function jsonLines(value: unknown): Iterable<string> {
  return linesOf(value, "", "", "");
}

/** The same for an object that starts with a list whose items are still to come. `rest` is read last. */
export function* jsonLinesAfterList(
  key: string,
  items: Iterable<unknown>,
  rest: object,
): Generator<string> {
  yield `{\n  ${jsonForTerminal(key)}: [`;
  let before: string | undefined;
  for (const item of items) {
    if (before) yield `${before},`;
    [before] = linesOf(item, "    ", "", "");
  }
  if (before) yield before;
  yield "  ],";
  const lines = linesOf(rest, "", "", "");
  lines.next(); // Its opening bracket.
  yield* lines;
}

/** Two levels are taken apart, which reaches a report's pods and records. */
function* linesOf(value: unknown, indent: string, lead: string, end: string): Generator<string> {
  const opens = indent.length < 4 && typeof value === "object" && value !== null;
  const fields = (opens ? value : {}) as Record<string, unknown>;
  const keys = Object.keys(fields).filter((key) => fields[key] !== undefined);
  if (keys.length === 0) {
    yield indent + lead + jsonForTerminal(value).replaceAll("\n", `\n${indent}`) + end;
    return;
  }
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  yield indent + lead + open;
  for (const [index, key] of keys.entries()) {
    const name = open === "{" ? `${jsonForTerminal(key)}: ` : "";
    yield* linesOf(fields[key], `${indent}  `, name, index < keys.length - 1 ? "," : "");
  }
  yield indent + close + end;
}

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Every style makes its text printable, so all output goes through one. */
export function stylesFor(stream: { isTTY?: boolean }): Styles {
  const colour = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const style = (code: number): Style =>
    colour ? (text) => `\x1b[${code}m${printable(text)}\x1b[0m` : printable;
  return {
    plain: printable,
    strong: style(1),
    faint: style(2),
    good: style(32),
    bad: style(31),
    notable: style(33),
  };
}

/** Breaks prose at spaces. A word that is longer than `width` stays whole. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.trim().split(/[ \t\r\n]+/)) {
    const last = lines.at(-1);
    if (last === undefined || last.length + word.length >= width) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines;
}
