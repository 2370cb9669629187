import { type Event, parseEvents, YAMLException } from "js-yaml";
import { MAX_NESTING } from "../engine/limits.ts";
import { syntaxReason, UNCLOSED } from "./mistakes.ts";
import type { Range, Text } from "./text.ts";

export interface ParsedYaml {
  events: Event[];
  /** What the events' offsets point into. */
  source: string;
  /** The same offset in the user's text. */
  original(offset: number): number;
}

/** Replaces `replaces` characters at `at` with a longer `text`. */
interface Mend {
  at: number;
  replaces: number;
  text: string;
}

const INDENT = " ".repeat(64);
/** Each mend costs another parse; this bounds the characters parsed, per document. */
const MAX_REPARSED = 20_000_000;

/** `column` is where the section starts, if its later lines line up with that. */
export function parseYaml(text: Text, section: Range, column = 0): ParsedYaml {
  let source = " ".repeat(column) + text.slice(section);
  const mends: Mend[] = [];
  const original = (offset: number): number =>
    section.start -
    column +
    mends.reduceRight(
      (moved, { at, replaces, text }) =>
        moved - Math.min(Math.max(moved - at, 0), text.length - replaces),
      offset,
    );
  for (;;) {
    try {
      // The parser counts some levels twice; the exact limit is applied as values are built.
      return { events: parseEvents(source, { maxDepth: 3 * MAX_NESTING }), source, original };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const mend = mendFor(error, source);
      if (!mend || mends.length * source.length > MAX_REPARSED) {
        const end = section.start + text.slice(section).trimEnd().length;
        const offset = Math.min(original(error.mark?.position ?? 0), end);
        const indented = mends.filter(({ text }) => text === INDENT).map(({ at }) => original(at));
        const unclosed = unclosedLine(text, indented, offset);
        if (unclosed) throw text.error(UNCLOSED, unclosed);
        const reason =
          offset === end && error.reason.startsWith("deficient") ? "unexpected end" : error.reason;
        throw text.error(syntaxReason(reason, text, offset), text.restOfLine(offset));
      }
      mends.push(mend);
      source = source.slice(0, mend.at) + mend.text + source.slice(mend.at + mend.replaces);
    }
  }
}

/** js-yaml holds to the standard, and kubectl is laxer. What only kubectl takes is respelt. */
function mendFor({ reason, mark }: YAMLException, source: string): Mend | undefined {
  if (!mark || mark.position >= source.length) return undefined;
  const { position: at, column } = mark;
  const around = source.slice(at - 1, at + 2);
  // A line inside brackets or quotes, such as a closing ] under its key.
  if (reason === "deficient indentation") return { at: at - column, replaces: 0, text: INDENT };
  // [cat, -]
  if (/^[[, ]-[\],]$/.test(around) && reason.startsWith("missed comma"))
    return { at, replaces: 1, text: '"-"' };
  // "it\'s"
  if (around.startsWith("\\'") && reason.startsWith("unknown escape"))
    return { at, replaces: 1, text: "x27" };
  // "text"# comment
  if (/^["'\]}]#/.test(around)) return { at, replaces: 0, text: " " };
  return undefined;
}

/** If the error is in a run of lines that were indented, the line before them left something open. */
function unclosedLine(text: Text, indented: number[], error: number): Range | undefined {
  const previous = ({ start }: Range): Range => {
    while (start > 0 && !text.content.slice(start - 1, start).trim()) start--;
    return text.lineAt(Math.max(start - 1, 0));
  };
  let line = text.lineAt(error);
  if (!indented.includes(line.start) || /^\s*[\]}]/.test(text.slice(line))) return undefined;
  while (line.start > 0 && indented.includes(line.start)) line = previous(line);
  return { start: line.start + text.slice(line).search(/\S|$/), end: line.end };
}
