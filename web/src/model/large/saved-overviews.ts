import type { LargeOverview } from "../../engine/large-protocol.ts";

export const MOST_OVERVIEWS = 128;

/** The overviews that the timeline can show at once, evenly spaced however long the run is. */
export class SavedOverviews {
  /** Oldest first. The last is the furthest that the run has come. */
  all: LargeOverview[] = [];
  /** The moves between two of them. */
  #spacing: number;

  constructor(spacing: number) {
    this.#spacing = spacing;
  }

  add(overview: LargeOverview): void {
    const [before, last] = [this.all.at(-2), this.all.at(-1)];
    const lastWasEarly = before && last && last.move - before.move < this.#spacing;
    if (lastWasEarly || last?.move === overview.move) this.all.pop();
    if (this.all.length === MOST_OVERVIEWS) {
      this.all = this.all.filter((_, index) => index % 2 === 0);
      this.#spacing *= 2;
    }
    this.all.push(compact(overview, last));
  }

  /** The last one that is not after a move. */
  indexAt(move: number): number {
    return Math.max(
      0,
      this.all.findLastIndex((saved) => saved.move <= move),
    );
  }
}

/** Nodes seldom come or go, so overviews share their names. */
function compact(overview: LargeOverview, previous: LargeOverview | undefined): LargeOverview {
  const { names, podCounts, barred, load } = overview;
  const sameNodes =
    previous?.names.length === names.length && names.every((name, i) => name === previous.names[i]);
  const percents = Object.entries(load).map(
    ([name, column]) => [name, new Int8Array(column)] as const,
  );
  return {
    ...overview,
    names: sameNodes ? previous.names : names,
    podCounts: new Uint32Array(podCounts),
    barred: new Uint8Array(barred),
    load: Object.fromEntries(percents),
  };
}
