// Parses the YAML that kubectl takes, which is a little more than the standard, and js-yaml, allow.
import type { Event } from "js-yaml";
import type { InputError } from "../input-error.ts";
import { MAX_OBJECT_LENGTH, OBJECT_TOO_LARGE } from "../limits.ts";
import { reason } from "../reasons.ts";
import type { Path, Range, Text } from "../text.ts";
import { DEEP_INDENT, eventsOrFault, isInsideBracketOrQuote } from "./parser.ts";
import { syntaxReason } from "./syntax-reasons.ts";

/** A document, or a stretch of one that can be parsed by itself. */
export interface Fragment extends Range {
  /** Where it starts in its line, if its later lines line up with that. */
  column?: number;
}

export interface ParsedYaml {
  events: Event[];
  /** What the events' offsets point into. */
  source: string;
  /** The same offset in the user's text. */
  original(offset: number): number;
}

/** Puts `text` in the place of `replaces` characters at `at`. */
interface Edit {
  at: number;
  replaces: number;
  text: string;
}

/** The source is parsed again after each edit; this bounds the characters that are. */
const MAX_REPARSED = 20_000_000;

/** `path` is that of the fragment in its document. */
export function parseYaml(text: Text, fragment: Fragment, path: Path): ParsedYaml {
  const { start, column = 0 } = fragment;
  const written = withinLimit(text, fragment, path);
  let source = " ".repeat(column) + written;
  const edits: Edit[] = [];
  const original = (offset: number): number => start - column + edits.reduceRight(undone, offset);
  for (;;) {
    const parsed = eventsOrFault(source);
    if (typeof parsed !== "number") return { events: parsed, source, original };
    const edit = standardSpelling(source, parsed);
    if (edit && edits.length * source.length <= MAX_REPARSED) {
      edits.push(edit);
      source = source.slice(0, edit.at) + edit.text + source.slice(edit.at + edit.replaces);
      continue;
    }
    const offset = Math.min(original(parsed), start + written.trimEnd().length);
    const indented = edits.filter(({ text }) => text === DEEP_INDENT).map(({ at }) => original(at));
    const why = edit ? reason("Syntax.UnindentedInside") : syntaxReason(source, parsed);
    throw unclosedAbove(text, offset, indented) ?? text.error(why, text.restOfLine(offset));
  }
}

/** Comments and blank lines after a value do not count toward its size. */
function withinLimit(text: Text, { start, end }: Range, path: Path): string {
  const cut = end - start > MAX_OBJECT_LENGTH ? text.lineAt(start + MAX_OBJECT_LENGTH).start : end;
  if (text.contentStart({ start: cut, end }) === end) return text.slice({ start, end: cut });
  throw text.error(OBJECT_TOO_LARGE, text.restOfLine(text.contentStart({ start, end })), path);
}

/** Where an offset was before the edit. */
function undone(offset: number, { at, replaces, text }: Edit): number {
  return offset - Math.min(Math.max(offset - at, 0), text.length - replaces);
}

/** If the parser has stopped at something that kubectl takes, the edit that makes it standard. */
function standardSpelling(source: string, at: number): Edit | undefined {
  if (at >= source.length) return undefined;
  // Blanks come first, since the parser has not yet looked at a sign that follows wrong ones.
  return standardBlanks(source, at) ?? standardSigns(source, at);
}

function standardSigns(source: string, at: number): Edit | undefined {
  const around = source.slice(at - 1, at + 2);
  // [cat, -]
  if (/^[[, ]-[\],]$/.test(around)) return { at, replaces: 1, text: '"-"' };
  // "it\'s"
  if (around.startsWith("\\'")) return { at, replaces: 1, text: "x27" };
  // "text"# comment
  if (/^["'\]}]#/.test(around)) return { at, replaces: 0, text: " " };
  return undefined;
}

/** Blanks mean nothing inside brackets, or at the start of a line inside quotes. */
function standardBlanks(source: string, at: number): Edit | undefined {
  // This is too short to reach the start of a line that has been indented already.
  const before = source.slice(Math.max(at - DEEP_INDENT.length, 0), at);
  // A line that is not indented past its key, such as a closing ] under it.
  const indent = /(?<=[\r\n])[ \t]*$/.exec(before);
  if (indent) {
    const lineStart = at - indent[0].length;
    const edit = { at: lineStart, replaces: 0, text: DEEP_INDENT };
    return isInsideBracketOrQuote(source, lineStart) ? edit : undefined;
  }
  // A tab before a bracket, or between its items.
  const tab = /(?<=[:,[{] *)\t[ \t[{]*$/.exec(before);
  return tab ? { at: at - tab[0].length, replaces: 1, text: " " } : undefined;
}

/** If the fault is in a run of lines that were indented, the line before them left something open. */
function unclosedAbove(text: Text, fault: number, indented: number[]): InputError | undefined {
  const previous = ({ start }: Range): Range => {
    while (start > 0 && !text.content[start - 1].trim()) start--;
    return text.lineAt(Math.max(start - 1, 0));
  };
  let line = text.lineAt(fault);
  if (!indented.includes(line.start) || /^\s*[\]}]/.test(text.slice(line))) return undefined;
  // Where only the fault's own line is in the run, and it fails at once, a comma is as likely missing.
  if (fault === text.contentStart(line) && !indented.includes(previous(line).start))
    return undefined;
  while (line.start > 0 && indented.includes(line.start)) line = previous(line);
  return text.error(reason("Syntax.Unclosed"), { start: text.contentStart(line), end: line.end });
}
