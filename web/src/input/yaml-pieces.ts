// Cuts YAML into pieces by its indentation alone.
import { MAX_NESTING, TOO_DEEP } from "../engine/limits.ts";
import { bracketedPieces, contentStart } from "./json-pieces.ts";
import { MAX_OBJECT_LENGTH, OBJECT_TOO_LARGE } from "./limits.ts";
import { NO_COMMA } from "./mistakes.ts";
import { mayHoldObjects, type Piece, PIECE_LENGTH, type Pieces } from "./piece.ts";
import type { Range, Text } from "./text.ts";

const KEY = /^(["']?)([\w./-]+)\1 *:(?=\s)/;

/**
 * Only a document may end before `value` does: JSON can follow JSON. `parses` is as for
 * `bracketedPieces`.
 */
export function* yamlPieces(text: Text, value: Piece, parses = true): Pieces {
  const { end, path } = value;
  if (end - value.start <= PIECE_LENGTH) {
    yield value;
    return end;
  }
  // A field of one object need not be read to be found too large.
  if (!mayHoldObjects(path)) uncut(text, value);
  const start = contentStart(text, value);
  if (path.length >= MAX_NESTING) throw text.error(TOO_DEEP, text.restOfLine(start));
  const opening = text.slice({ start, end }, 2000);
  if (/^[[{]/.test(opening)) {
    const closed = yield* bracketedPieces(text, { start, end }, path, parses);
    if (path.length === 0) return closed;
    const rest = contentStart(text, { start: closed, end });
    if (rest < end) throw text.error(NO_COMMA, text.restOfLine(rest), path);
    return end;
  }
  const block = { start, end, path, column: start - text.lineAt(start).start };
  if (/^-\s/.test(opening)) yield* sequencePieces(text, block, parses);
  else if (KEY.test(opening)) yield* mappingPieces(text, block, parses);
  else yield uncut(text, block);
  return end;
}

type Block = Piece & { column: number };

function* sequencePieces(text: Text, block: Block, parses: boolean): Generator<Piece> {
  yield { ...text.restOfLine(block.start), path: block.path, part: "sequence" };
  let index = 0;
  for (const { start, end } of entries(text, block, /-\s/)) {
    const path = [...block.path, index++];
    yield* yamlPieces(text, { start: start + 1, end, path, column: block.column + 1 }, parses);
  }
}

function* mappingPieces(text: Text, block: Block, parses: boolean): Generator<Piece> {
  yield { ...text.restOfLine(block.start), path: block.path, part: "mapping" };
  // A sequence may stand at its key's column, and so may the bracket that closes a value.
  for (const entry of joinShort(entries(text, block, /(?![-:]\s)[^\s#\]}]/))) {
    const key = entry.end - entry.start > PIECE_LENGTH && KEY.exec(text.slice(entry, 2000));
    const rest = key && { start: entry.start + key[0].length, end: entry.end };
    if (rest && /^\s*[\r\n#[{]/.test(text.slice(rest, 2000)))
      yield* yamlPieces(text, { ...rest, path: [...block.path, key[2]] }, parses);
    else yield uncut(text, { ...block, ...entry, part: "fields" });
  }
}

/** Starting the parser costs more than a short entry does. */
function* joinShort(ranges: Iterable<Range>): Generator<Range> {
  let joined: Range | undefined;
  for (const { start, end } of ranges) {
    if (joined && end - joined.start <= PIECE_LENGTH) joined.end = end;
    else {
      if (joined) yield joined;
      joined = { start, end };
    }
  }
  if (joined) yield joined;
}

/** Each entry but the first is on a line that has `opening` at the block's column. */
function* entries(text: Text, block: Block, opening: RegExp): Generator<Range> {
  let { start } = block;
  const lines = new RegExp(`[\\r\\n] {${block.column}}(?=${opening.source})`, "g");
  for (const line of text.matches(lines, block)) {
    yield { start, end: line.start + 1 };
    start = line.end;
  }
  yield { start, end: block.end };
}

/** Comments and blank lines after a value do not count toward its size. */
function uncut(text: Text, piece: Piece): Piece {
  const limit = piece.start + MAX_OBJECT_LENGTH;
  if (piece.end <= limit) return piece;
  const { start: end } = text.lineAt(limit);
  if (contentStart(text, { start: end, end: piece.end }) === piece.end) return { ...piece, end };
  throw text.error(OBJECT_TOO_LARGE, text.restOfLine(piece.start), piece.path);
}
