import type { Json } from "../engine/scenario.ts";
import type { Place } from "./input-error.ts";
import { contentStart } from "./json-pieces.ts";
import type { Piece } from "./piece.ts";
import { type Path, type Range, Text } from "./text.ts";
import { yamlPieces } from "./yaml-pieces.ts";
import { aliasBudget, type Ranges, YamlValue } from "./yaml-values.ts";

export interface Located {
  place: Place;
  /** How the field is written there. */
  written: string;
}

/**
 * Where a field is, or the nearest one above it that exists. No positions are kept while reading,
 * so the document is cut up again, and the pieces on the way to the field are parsed.
 */
export function locate(text: Text, document: Range, path: Path): Located {
  let range = text.restOfLine(contentStart(text, document));
  for (const piece of yamlPieces(text, { ...document, path: [] }, false)) {
    if (piece.path.some((key, depth) => key !== path[depth])) continue;
    if (piece.part !== "fields") range = text.restOfLine(contentStart(text, piece));
    if (piece.part === "mapping" || piece.part === "sequence") continue;
    range = within(text, piece, path.slice(piece.path.length)) ?? range;
    if (typeof piece.path.at(-1) === "number" && !piece.part) break;
  }
  return { place: text.place(range, path), written: text.slice(range) };
}

function within(text: Text, piece: Piece, path: Path): Range | undefined {
  const ranges: Ranges = new Map();
  const scratch = new Text(text.name, text.content); // Takes the repeated warnings.
  const context = { budget: aliasBudget(), anchors: new Map(), ranges };
  let value = new YamlValue(scratch, piece, context).read();
  let range: Range | undefined;
  for (const key of path) {
    const entry = ranges.get(value)?.get(key);
    if (!entry) break;
    range = entry.end - entry.start > 1 ? entry : text.restOfLine(entry.start);
    value = (value as Record<string, Json>)[key];
  }
  return range;
}
