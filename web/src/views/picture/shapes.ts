// Pieces as SVG elements. The live picture and the still file both write these.
import type { Colour } from "./palette.ts";
import { type About, type Mark, type Piece, type Placed, round } from "./pieces.ts";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Attributes = Record<string, string | number | undefined>;

export type Shape =
  | { tag: "g"; about: About; box: Box; children: Shape[] }
  | { tag: "rect" | "path"; attributes: Attributes }
  | { tag: "text"; attributes: Attributes; runs: { text: string; bold: boolean }[] };

export type Paint = (colour: Colour) => string;

/** All places are from the picture's corner. Only a piece that is about something is a group. */
export function shapesOf(piece: Piece, paint: Paint, x = 0, y = 0): Shape[] {
  const { mark, parts = [], about, width, height } = piece;
  if (mark) return [shapeOf(mark, { x, y, piece }, paint)];
  const children = parts.flatMap((part) => shapesOf(part.piece, paint, x + part.x, y + part.y));
  return about ? [{ tag: "g", about, box: { x, y, width, height }, children }] : children;
}

function shapeOf(mark: Mark, { x, y, piece: { width, height } }: Placed, paint: Paint): Shape {
  if (mark.tag === "text") {
    const { runs, size, colour } = mark;
    const baseline = y + height / 2 + 0.35 * size;
    const attributes = { x: round(x), y: round(baseline), "font-size": size, fill: paint(colour) };
    return { tag: "text", attributes, runs };
  }
  const { fill, tint, stroke, thickness = 1, dashed, radius } = mark;
  const look = {
    fill: fill ? paint(fill) : "none",
    "fill-opacity": tint,
    stroke: stroke && paint(stroke),
    "stroke-width": stroke && thickness !== 1 ? thickness : undefined,
    "stroke-dasharray": dashed ? "4 3" : undefined,
  };
  if (mark.tag === "path") {
    const scale = mark.scale ? ` scale(${mark.scale.toFixed(3)})` : "";
    const transform = `translate(${round(x)} ${round(y)})${scale}`;
    return { tag: "path", attributes: { d: mark.d, transform, ...look } };
  }
  // The stroke stays within the box.
  const inset = stroke ? thickness / 2 : 0;
  const box = {
    x: round(x + inset),
    y: round(y + inset),
    width: round(Math.max(0, width - 2 * inset)),
    height: round(Math.max(0, height - 2 * inset)),
  };
  return { tag: "rect", attributes: { ...box, rx: radius, ...look } };
}
