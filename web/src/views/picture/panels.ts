// Boxes that stretch, so that those side by side are equally high and their last lines align.
import {
  type About,
  about,
  at,
  column,
  GAP,
  type Look,
  most,
  overlay,
  type Piece,
  rect,
  row,
} from "./pieces.ts";

export interface Panel {
  leastHeight: number;
  withHeight(height: number): Piece;
}

interface Content {
  top: Piece;
  bottom: Piece;
  width: number;
  padding: number;
  look: Look;
  facts: About;
}

export const PANEL_GAP = 8;

export function panel({ top, bottom, width, padding, look, facts }: Content): Panel {
  const between = bottom.height > 0 ? GAP + 2 : 0;
  return {
    leastHeight: top.height + between + bottom.height + 2 * padding - 2,
    withHeight: (height) => {
      const frame = rect(width, height, look);
      const last = at(padding, height - padding - bottom.height, bottom);
      return about(overlay(frame, at(padding, padding - 2, top), last), facts);
    },
  };
}

export function grid(panels: Panel[], columns: number, least = 0): Piece {
  const lines: Piece[] = [];
  for (let start = 0; start < panels.length; start += columns) {
    const line = panels.slice(start, start + columns);
    const height = most([least, ...line.map(({ leastHeight }) => leastHeight)]);
    const pieces = line.map((one) => one.withHeight(height));
    lines.push(row(pieces, PANEL_GAP));
  }
  return column(lines, PANEL_GAP);
}

/** As many as fit, and no more than leave the lines evenly filled. */
export function columnsFor(count: number, width: number, leastWidth: number): number {
  const fitting = Math.max(1, Math.floor((width + PANEL_GAP) / (leastWidth + PANEL_GAP)));
  return Math.max(1, Math.ceil(count / Math.ceil(count / fitting)) || 1);
}

export function widthOfEach(columns: number, width: number): number {
  return (width - (columns - 1) * PANEL_GAP) / columns;
}
