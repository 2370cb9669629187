// The two questions that are put to js-yaml. Of its errors only the position is read.
import { type Event, parseEvents, YAMLException } from "js-yaml";
import { MAX_NESTING } from "../../engine/limits.ts";

/** The parser counts some levels twice; the exact limit is applied as values are built. */
export const PARSER_DEPTH = 3 * MAX_NESTING;

/** Further than any key is indented. */
export const DEEP_INDENT = " ".repeat(64);

/** The events of `source`, or the offset at which it stops being YAML. */
export function eventsOrFault(source: string, maxDepth = PARSER_DEPTH): Event[] | number {
  try {
    return parseEvents(source, { maxDepth });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return error.mark?.position ?? 0;
  }
}

/** Only inside a bracket or quote does the parser read past a last comment, and still want more. */
export function isInsideBracketOrQuote(source: string, offset: number): boolean {
  const cutShort = `${source.slice(0, offset)}\n${DEEP_INDENT}#`;
  return eventsOrFault(cutShort) === cutShort.length;
}
