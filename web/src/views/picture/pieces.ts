// Boxes, and ways to put them together. Each knows its size, so what is laid out cannot overlap.
import type { Subject } from "../../model/store/view-model.ts";
import { ICON_PATHS, type IconName } from "../widgets/icon-paths.ts";
import type { Colour } from "./palette.ts";

export interface Piece {
  width: number;
  height: number;
  mark?: Mark;
  parts?: Placed[];
  about?: About;
}

export interface Placed {
  x: number;
  y: number;
  piece: Piece;
}

export interface Look {
  fill?: Colour;
  /** The fill's opacity. */
  tint?: number;
  stroke?: Colour;
  thickness?: number;
  dashed?: boolean;
  radius?: number;
}

export type Mark =
  | ({ tag: "rect" } & Look)
  | ({ tag: "path"; d: string; scale?: number } & Look)
  | { tag: "text"; runs: { text: string; bold: boolean }[]; size: number; colour: Colour };

/** What a piece stands for: to a screen reader, to a pointer, and from one picture to the next. */
export interface About {
  /** Pieces with one id are one thing, which moves. */
  id?: string;
  role?: "group" | "img";
  label?: string;
  /** The words of a page's prose that light it up. */
  names?: string[];
  pod?: string;
  state?: string;
  node?: string;
  className?: string;
  /** What pressing it does. */
  action?:
    { type: "select" | "menu"; subject: Subject } | { type: "unfold"; id: string; isOpen: boolean };
}

export type Maybe = Piece | false | undefined | "" | 0;

export const GAP = 6;
export const ICON = 14;

export function space(width: number, height: number): Piece {
  return { width, height };
}

export function rect(width: number, height: number, look: Look): Piece {
  return { width, height, mark: { tag: "rect", ...look } };
}

export function path(width: number, height: number, d: string, look: Look): Piece {
  return { width, height, mark: { tag: "path", d, ...look } };
}

export function icon(name: IconName, stroke: Colour, size = ICON): Piece {
  const mark = { d: ICON_PATHS[name], scale: size / 16, stroke, thickness: 2 };
  return { width: size, height: size, mark: { tag: "path", ...mark } };
}

/** Diagonal lines, for what has no room. */
export function hatch(width: number, height: number, stroke: Colour, thickness = 0.7): Piece {
  let d = "";
  for (let x = 4; x < width + height; x += 7) {
    const [left, right] = [Math.max(0, x - height), Math.min(x, width)];
    d += `M${round(left)} ${round(x - left)}L${round(right)} ${round(x - right)}`;
  }
  return path(width, height, d, { stroke, thickness });
}

export function round(number: number): number {
  return Math.round(number * 10) / 10;
}

export function about(piece: Piece, facts: About): Piece {
  return { ...overlay(piece), about: facts };
}

export function at(x: number, y: number, piece: Piece): Placed {
  return { x, y, piece };
}

/** One over another, from one corner unless they are placed. */
export function overlay(...layers: (Maybe | Placed)[]): Piece {
  const parts = layers.flatMap((one) => (one ? ("piece" in one ? one : at(0, 0, one)) : []));
  return {
    width: most(parts.map(({ x, piece }) => x + piece.width)),
    height: most(parts.map(({ y, piece }) => y + piece.height)),
    parts,
  };
}

/** `align` is 0 for the top, and 1 for the bottom. */
export function row(pieces: Maybe[], gap = GAP, align = 0.5): Piece {
  const all = present(pieces);
  const height = most(all.map((piece) => piece.height));
  let x = 0;
  const place = (piece: Piece) => {
    const placed = at(x, (height - piece.height) * align, piece);
    x += piece.width + gap;
    return placed;
  };
  return overlay(...all.map(place));
}

/** `align` is 0 for the left, and 1 for the right. */
export function column(pieces: Maybe[], gap = GAP, align = 0): Piece {
  const all = present(pieces).filter(({ height }) => height > 0);
  const width = most(all.map((piece) => piece.width));
  let y = 0;
  const place = (piece: Piece) => {
    const placed = at((width - piece.width) * align, y, piece);
    y += piece.height + gap;
    return placed;
  };
  return overlay(...all.map(place));
}

/** In lines, as words are. */
export function flow(pieces: Maybe[], width: number, gap = 4, lineGap = gap, align = 0.5): Piece {
  const lines: Piece[][] = [];
  let used = Infinity;
  for (const piece of present(pieces)) {
    if (used + piece.width > width + 0.01) {
      lines.push([]);
      used = 0;
    }
    lines.at(-1)?.push(piece);
    used += piece.width + gap;
  }
  return column(
    lines.map((line) => row(line, gap, align)),
    lineGap,
  );
}

/** At least this large. By default the piece is at the left, and halfway down. */
export function sized(piece: Piece, width: number, height = 0, across = 0, down = 0.5): Piece {
  const box = space(Math.max(width, piece.width), Math.max(height, piece.height));
  const [x, y] = [(box.width - piece.width) * across, (box.height - piece.height) * down];
  return { ...box, parts: [at(x, y, piece)] };
}

export function padded(piece: Piece, x: number, y = x): Piece {
  return sized(piece, piece.width + 2 * x, piece.height + 2 * y, 0.5);
}

export function framed(piece: Piece, look: Look): Piece {
  return overlay(rect(piece.width, piece.height, look), piece);
}

/** Two pieces at the ends of a line. */
export function apart(left: Piece, right: Maybe, width: number): Piece {
  return row([sized(left, width - (right ? right.width : 0)), right], 0);
}

/** Every piece, with its place in the whole. */
export function* placesIn(piece: Piece, x = 0, y = 0): Generator<Placed> {
  yield { x, y, piece };
  for (const part of piece.parts ?? []) yield* placesIn(part.piece, x + part.x, y + part.y);
}

/** 0 if there are none. Lists may be too long for `Math.max` to take as arguments. */
export function most(numbers: number[]): number {
  return numbers.reduce((a, b) => Math.max(a, b), 0);
}

export function sum(numbers: number[]): number {
  return numbers.reduce((a, b) => a + b, 0);
}

function present(pieces: Maybe[]): Piece[] {
  return pieces.filter((piece): piece is Piece => !!piece && piece.width > 0);
}
