import type { Json } from "../engine/scenario.ts";
import type { Path, Range } from "./text.ts";

/** Text up to this length is parsed in one go. A longer collection is cut between its entries. */
export const PIECE_LENGTH = 200_000;

/** A stretch of a document that can be parsed by itself. */
export interface Piece extends Range {
  /** Of the value in its document. */
  path: Path;
  /**
   * By default the piece is the whole value. `mapping` and `sequence` only open it, and its entries
   * follow; `fields` is some of the entries of an open mapping.
   */
  part?: "mapping" | "sequence" | "fields";
  /** Where it starts in its line, if indentation matters. */
  column?: number;
  /** If it is JSON, and was parsed to find its end. */
  value?: Json;
}

/** Yields a value's pieces in order, and returns the offset at which the value ends. */
export type Pieces = Generator<Piece, number>;

/** The fields whose lists hold objects, or steps. */
export const LISTS = new Set<unknown>(["items", "cluster", "steps", "apply"]);

export function mayHoldObjects(path: Path): boolean {
  return path.every((key) => typeof key === "number" || LISTS.has(key));
}

/** Whether the value there is a document, or an item of such a list. */
export function isListed(path: Path): boolean {
  return typeof (path.at(-1) ?? 0) === "number" && mayHoldObjects(path);
}
