// Cuts JSON, and YAML that is written with brackets, into pieces.
import { MAX_NESTING, TOO_DEEP } from "../engine/limits.ts";
import { isEscaped, plainJson, printedJson } from "./json.ts";
import { MAX_OBJECT_LENGTH, OBJECT_TOO_LARGE } from "./limits.ts";
import { CUT_OFF, NO_COLON, NO_COMMA } from "./mistakes.ts";
import { type Piece, PIECE_LENGTH, type Pieces } from "./piece.ts";
import type { Path, Range, Text } from "./text.ts";

const TO_BRACKET = /[^"[\]{}]*(?:"[^"\\]*(?:\\[^][^"\\]*)*"[^"[\]{}]*)*/y;
const CLOSERS = new Map([
  ["{", "}"],
  ["[", "]"],
]);
const KEY = /^(?:"((?:[^"\\]|\\["\\/])*)"|([\w./-]+))\s*:/;

/** The pieces of the value that starts `range`. Unless it `parses`, none has a `value`. */
export function* bracketedPieces(text: Text, range: Range, path: Path, parses: boolean): Pieces {
  const { start, end } = range;
  const peek = (at: number, length = 1): string => text.slice({ start: at, end }, length);
  const closer = CLOSERS.get(peek(start));
  const longest = closer ? PIECE_LENGTH : MAX_OBJECT_LENGTH;
  const whole =
    scan(text, range, path, parses) ??
    (closer ? undefined : scan(text, range, path, parses, longest));
  if (whole) {
    yield whole;
    return whole.end;
  }
  if (end - start <= longest) throw text.error(CUT_OFF, { start: end, end });
  if (!closer) throw text.error(OBJECT_TOO_LARGE, text.restOfLine(start), path);

  yield { start, end: start + 1, path, part: closer === "}" ? "mapping" : "sequence" };
  const next = (from: number): number => {
    const at = contentStart(text, { start: from, end });
    if (at === end) throw text.error(CUT_OFF, { start: end, end });
    return at;
  };
  let at = next(start + 1);
  for (let index = 0; peek(at) !== closer; index++) {
    let key: string | number = index;
    if (closer === "}") {
      const written = KEY.exec(peek(at, 2000));
      if (!written) throw text.error(NO_COLON, text.restOfLine(at), path);
      key = written[2] ?? written[1].replace(/\\(.)/g, "$1");
      at = next(at + written[0].length);
    }
    at = next(yield* bracketedPieces(text, { start: at, end }, [...path, key], parses));
    if (peek(at) === ",") at = next(at + 1);
    else if (peek(at) !== closer) throw text.error(NO_COMMA, text.restOfLine(at), path);
  }
  return at + 1;
}

/** The first offset that is neither blank nor in a comment, or else the range's end. */
export function contentStart(text: Text, range: Range): number {
  // It is nearly always close by, and this is asked twice for each item of a list.
  const near = text.slice(range, 64);
  const first = near.search(/\S/);
  if (first >= 0 && near[first] !== "#") return range.start + first;
  for (const { start } of text.matches(/#.*|\S/g, range)) {
    if (text.content.slice(start, start + 1) !== "#") return start;
  }
  return range.end;
}

/** The value that starts `range`, if it ends within `longest` characters. */
export function scan(
  text: Text,
  range: Range,
  path: Path,
  parses: boolean,
  longest = PIECE_LENGTH,
): Piece | undefined {
  const { start } = range;
  const content = text.slice(range, longest);
  const printed = parses && path.length > 0 && printedJson(content, path.length);
  if (printed) return { start, end: start + printed.length, path, value: printed.value };
  const upTo = (last: number): Piece => {
    const value = parses ? plainJson(content.slice(0, last + 1), path.length) : undefined;
    return { start, end: start + last + 1, path, value };
  };
  if (!/^[[{]/.test(content)) {
    const last = content[0] === '"' ? closingQuote(content) : content.search(/[,\]}\r\n]/) - 1;
    return last < 0 ? undefined : upTo(last);
  }
  for (let at = 0, depth = 0; ; at = TO_BRACKET.lastIndex) {
    const bracket = content[at];
    if (bracket === "{" || bracket === "[") depth++;
    else if (bracket === "}" || bracket === "]") depth--;
    else return undefined;
    if (depth === 0) return upTo(at);
    if (depth + path.length > MAX_NESTING)
      throw text.error(TOO_DEEP, { start: start + at, end: start + at + 1 });
    TO_BRACKET.lastIndex = at + 1;
    TO_BRACKET.test(content);
  }
}

function closingQuote(content: string): number {
  let at = 0;
  do at = content.indexOf('"', at + 1);
  while (isEscaped(content, at));
  return at;
}
