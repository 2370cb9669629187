// Cuts a long document between its objects, by brackets or by indentation, and parses nothing.
import { MAX_NESTING, TOO_DEEP } from "../../engine/limits.ts";
import { QUOTED } from "../brackets.ts";
import { LONGEST_ORDINARY } from "../documents.ts";
import { MAX_OBJECT_LENGTH, OBJECT_TOO_LARGE } from "../limits.ts";
import { END_CUT_OFF } from "../mistakes.ts";
import { reason } from "../reasons.ts";
import { OBJECT_LISTS, type Path, type Range, type Text } from "../text.ts";
import type { Fragment } from "../yaml/events.ts";

/** A value's text. With neither `items` nor `entries`, it is parsed in one go. */
export interface Outline extends Fragment {
  items?: Outline[];
  entries?: Entry[];
}

/** Of a mapping: the value of `key` or, without one, some whole entries of block YAML. */
export interface Entry extends Outline {
  key?: string;
}

/** `path` is that of the value in its document. */
export function outlineOf(text: Text, value: Fragment, path: Path = []): Outline {
  const { end } = value;
  if (end - value.start <= LONGEST_ORDINARY) return value;
  const start = text.contentStart(value);
  const content = text.slice({ start, end });
  if (/^[[{]/.test(content)) {
    const outline = bracketed(text, { start, end }, path);
    const rest = text.contentStart({ start: outline.end, end });
    if (rest < end) throw text.error(reason("Syntax.NoComma"), text.restOfLine(rest), path);
    return outline;
  }
  if (path.length >= MAX_NESTING) throw text.error(TOO_DEEP, text.restOfLine(start));
  const block = { start, end, column: start - text.lineAt(start).start };
  if (/^-\s/.test(content)) return { ...block, items: blockItems(text, block, path) };
  if (!BLOCK_KEY.test(content)) return block;
  const entries = blockEntries(text, block, path);
  return entries.some(({ key }) => key) ? { ...block, entries } : block;
}

type Block = Required<Fragment>;

const BLOCK_KEY = /^(["']?)([\w./-]+)\1 *:(?=\s)/;

function blockItems(text: Text, block: Block, path: Path): Outline[] {
  const column = block.column + 1;
  return Array.from(cutAtLines(text, block, /-\s/), ({ start, end }, index) =>
    outlineOf(text, { start: start + 1, end, column }, [...path, index]),
  );
}

function blockEntries(text: Text, block: Block, path: Path): Entry[] {
  const entries: Entry[] = [];
  // A sequence may stand at its key's column, and so may the bracket that closes a value.
  for (const { start, end } of cutAtLines(text, block, /(?![-:]\s)[^\s#\]}]/)) {
    const [written = "", , key] = BLOCK_KEY.exec(text.slice({ start, end })) ?? [];
    const value = { start: start + written.length, end };
    const isLongList =
      OBJECT_LISTS.has(key) &&
      end - start > LONGEST_ORDINARY &&
      /^\s*[\r\n#[{]/.test(text.slice(value));
    const last = entries.at(-1);
    if (isLongList) entries.push({ ...outlineOf(text, value, [...path, key]), key });
    else if (last && !last.key) last.end = end;
    else entries.push({ start, end, column: block.column });
  }
  return entries;
}

/** Cuts before each line that has `opening` at the block's column. */
function* cutAtLines(text: Text, block: Block, opening: RegExp): Generator<Range> {
  let { start } = block;
  const lines = new RegExp(`[\\r\\n] {${block.column}}(?=${opening.source})`, "g");
  for (const line of text.matches(lines, block)) {
    yield { start, end: line.start + 1 };
    start = line.end;
  }
  yield { start, end: block.end };
}

const BRACKETED_KEY = /^(?:"((?:[^"\\]|\\["\\/])*)"|([\w./-]+))\s*:/;
const BRACKETED_SCALAR = new RegExp(`^(?:${QUOTED.source}|[^,\\]}\\r\\n]*)`);

/** The value that starts `range`, in JSON or in YAML that is written with brackets. */
function bracketed(text: Text, range: Range, path: Path): Outline {
  const { start, end } = range;
  if (path.length > MAX_NESTING) throw text.error(TOO_DEEP, text.restOfLine(start));
  const content = text.slice(range);
  if (!/^[[{]/.test(content)) return text.find(BRACKETED_SCALAR, range) ?? range;

  const mayHoldObjects = path.every((key) => typeof key === "number" || OBJECT_LISTS.has(key));
  const length = text.bracketedLength(
    mayHoldObjects ? content.slice(0, LONGEST_ORDINARY) : content,
  );
  if (length) return { start, end: start + length };
  if (!mayHoldObjects) throw text.error(END_CUT_OFF, { start: end, end });
  return bracketedEntries(text, range, path);
}

function bracketedEntries(text: Text, { start, end }: Range, path: Path): Outline {
  const next = (from: number): number => {
    const at = text.contentStart({ start: from, end });
    if (at === end) throw text.error(END_CUT_OFF, { start: end, end });
    return at;
  };
  const closer = text.content[start] === "{" ? "}" : "]";
  const entries: Entry[] = [];
  let ownLength = 0;
  let at = next(start + 1);
  while (text.content[at] !== closer) {
    if (closer === "]") {
      entries.push(bracketed(text, { start: at, end }, [...path, entries.length]));
    } else {
      const written = BRACKETED_KEY.exec(text.slice({ start: at, end }, 2000));
      if (!written) throw text.error(reason("Syntax.NoColon"), text.restOfLine(at), path);
      const key = written[2] ?? written[1].replace(/\\(.)/g, "$1");
      const value = bracketed(text, { start: next(at + written[0].length), end }, [...path, key]);
      entries.push({ ...value, key });
      if (!OBJECT_LISTS.has(key)) ownLength += value.end - at;
      if (ownLength > MAX_OBJECT_LENGTH)
        throw text.error(OBJECT_TOO_LARGE, text.restOfLine(start), path);
    }
    at = next(entries[entries.length - 1].end);
    if (text.content[at] === ",") at = next(at + 1);
    else if (text.content[at] !== closer)
      throw text.error(reason("Syntax.NoComma"), text.restOfLine(at), path);
  }
  return closer === "]" ? { start, end: at + 1, items: entries } : { start, end: at + 1, entries };
}
