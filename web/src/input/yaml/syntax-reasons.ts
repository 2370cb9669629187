import { TOO_DEEP } from "../../engine/limits.ts";
import type { Why } from "../input-error.ts";
import { reason } from "../reasons.ts";
import { Text } from "../text.ts";
import { eventsOrFault, isInsideBracketOrQuote, PARSER_DEPTH } from "./parser.ts";

/** Why the parser stopped at an offset of `source`, told from what is written there. */
export function syntaxReason(source: string, at: number): Why {
  if (eventsOrFault(source, PARSER_DEPTH + 1) !== at) return TOO_DEEP;

  const lines = new Text(undefined, source);
  const line = lines.lineAt(at);
  const [before, after] = [source.slice(line.start, at), source.slice(at, line.end)];
  if (/^(?!\t)[\p{Cc}\p{Cs}\uFFFE\uFFFF]/u.test(after)) return reason("Syntax.ControlCharacter");

  if (isInsideBracketOrQuote(source, at)) {
    if (source.slice(at).trim() === "") return reason("Syntax.EndsUnclosed");
    if (before.endsWith("\\")) return reason("Syntax.UnknownEscape");
    const isStray = after.startsWith(",") && /[,[{]$/.test(source.slice(0, at).trimEnd());
    return isStray ? reason("Syntax.StrayComma") : reason("Syntax.NoComma");
  }
  if (/\\[xuU][\da-fA-F]*$/.test(before)) return reason("Syntax.UnknownEscape");
  if (/^ *\t/.test(before) || after.startsWith("\t")) return reason("Syntax.Tab");
  const isInValue = before.includes(": ") || (/^ *- +\S/.test(before) && !after.startsWith(":"));
  // These signs start an alias, an anchor, a tag or a block of text.
  if (isInValue || /^\s*[*&!|>]/.test(before)) return reason("Syntax.NeedsQuotes");
  if (before.trim() === "" && after.trim() !== "") return reason("Syntax.OutOfLine");

  // Words without a colon run on into the next line, so the parser stops at that line's colon.
  const above = lines.slice(lines.lineAt(source.slice(0, line.start).trimEnd().length));
  const isInOrderAbove = /:(?:\s|$)|^\s*[-#]/.test(above);
  return after.startsWith(":") && isInOrderAbove
    ? reason("Syntax.OutOfLine")
    : reason("Syntax.NoColon");
}
