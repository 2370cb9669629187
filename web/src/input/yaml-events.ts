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

const PADDING = " ".repeat(64);
/** Each mended line costs another parse; this bounds the characters parsed, per document. */
const MAX_REPARSED = 20_000_000;

/**
 * kubectl lets a line inside brackets or quotes have any indentation, and people do put a closing
 * `]` under its key. js-yaml holds to the standard, so such lines are indented for it.
 */
export function parseYaml(text: Text, section: Range): ParsedYaml {
  let source = text.slice(section);
  const padded: number[] = [];
  const original = (offset: number): number =>
    padded.reduce(
      (rest, start) => rest - Math.min(Math.max(offset - start, 0), PADDING.length),
      section.start + offset,
    );
  for (;;) {
    try {
      // The parser counts some levels twice; the exact limit is applied as values are built.
      return { events: parseEvents(source, { maxDepth: 3 * MAX_NESTING }), source, original };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const { position = 0, column = 0 } = error.mark ?? {};
      const offset = Math.min(original(position), section.end);
      const mendable = error.reason === "deficient indentation" && offset < section.end;
      if (!mendable || padded.length * source.length > MAX_REPARSED) {
        const unclosed = unclosedLine(text, padded.map(original), offset);
        if (unclosed) throw text.error(UNCLOSED, unclosed);
        const at =
          offset < section.end ? offset : section.start + text.slice(section).trimEnd().length;
        throw text.error(syntaxReason(error.reason, text, at), text.restOfLine(at));
      }
      const lineStart = position - column;
      padded.push(lineStart);
      source = source.slice(0, lineStart) + PADDING + source.slice(lineStart);
    }
  }
}

/** If the error is in a run of mended lines, the line before them left something open. */
function unclosedLine(text: Text, mended: number[], error: number): Range | undefined {
  const previous = (line: Range): Range =>
    text.lineAt(Math.max(text.content.slice(0, line.start).trimEnd().length - 1, 0));
  let line = text.lineAt(error);
  if (!mended.includes(line.start) || /^\s*[\]}]/.test(text.slice(line))) return undefined;
  while (line.start > 0 && mended.includes(line.start)) line = previous(line);
  return { start: line.start + text.slice(line).search(/\S|$/), end: line.end };
}
