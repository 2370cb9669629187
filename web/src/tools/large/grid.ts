// Where each node's cell is: a band of rows for each zone.
import type { LargeOverview } from "../../engine/large-protocol.ts";

const MOST_BANDS = 12;
/** Pixels. Cells are sized so that the bands together are about this high. */
const HEIGHT = 330;
const CELL = { least: 5, most: 22 };

export interface Band {
  name: string;
  /** The index of its first node. */
  first: number;
  nodes: number;
}

function bandsOf({ zones }: LargeOverview): Band[] {
  const bands: Band[] = [];
  let first = 0;
  for (const [index, { name, nodes }] of zones.entries()) {
    if (index < MOST_BANDS) {
      bands.push({ name: name || "no zone", first, nodes });
    } else {
      const rest = bands[MOST_BANDS - 1];
      rest.name = `${index - MOST_BANDS + 2} more zones`;
      rest.nodes += nodes;
    }
    first += nodes;
  }
  return bands;
}

export class Grid {
  readonly bands: Band[];
  /** In pixels, the gap included. */
  readonly cell: number;
  readonly columns: number;

  constructor(overview: LargeOverview, width: number) {
    this.bands = bandsOf(overview);
    const fitting = Math.floor(Math.sqrt((width * HEIGHT) / (overview.names.length || 1)));
    this.cell = Math.min(CELL.most, Math.max(CELL.least, fitting));
    this.columns = Math.max(1, Math.floor(width / this.cell));
  }

  rowsOf({ nodes }: Band): number {
    return Math.ceil(nodes / this.columns);
  }

  /** The top left corner of a node's cell, within its band. */
  cornerOf({ first }: Band, node: number): { x: number; y: number } {
    const { cell, columns } = this;
    return { x: ((node - first) % columns) * cell, y: Math.floor((node - first) / columns) * cell };
  }

  nodeAt({ first, nodes }: Band, x: number, y: number): number | undefined {
    const column = Math.floor(x / this.cell);
    const offset = Math.floor(y / this.cell) * this.columns + column;
    return column < this.columns && offset >= 0 && offset < nodes ? first + offset : undefined;
  }

  /** The node that a key leads to, or nothing for a key that does not move. */
  after(key: string, node: number): number | undefined {
    const { bands, columns } = this;
    const at = bands.findLastIndex(({ first }) => first <= node);
    const [above, band, below] = [bands[at - 1], bands[at], bands[at + 1]];
    const [row, column] = [
      Math.floor((node - band.first) / columns),
      (node - band.first) % columns,
    ];
    const cell = (within: Band | undefined, toRow: number) =>
      within ? within.first + Math.min(within.nodes - 1, toRow * columns + column) : node;
    const last = bands[bands.length - 1];
    const end = last.first + last.nodes - 1;
    const moves: Record<string, number | undefined> = {
      ArrowLeft: Math.max(0, node - 1),
      ArrowRight: Math.min(end, node + 1),
      ArrowUp: row > 0 ? cell(band, row - 1) : cell(above, above && this.rowsOf(above) - 1),
      ArrowDown: row + 1 < this.rowsOf(band) ? cell(band, row + 1) : cell(below, 0),
      PageUp: cell(above, 0),
      PageDown: cell(below, 0),
      Home: 0,
      End: end,
    };
    return moves[key];
  }
}
