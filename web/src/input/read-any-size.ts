// For programs that may be given a whole cluster.
import type { Catalogue } from "../base/reason.ts";
import { checked, figureRefusal } from "./controls/check.ts";
import { LONGEST_ORDINARY } from "./documents.ts";
import { readLarge, readLargeFiltered } from "./large/read-large.ts";
import { filterInput } from "./privacy/filter-input.ts";
import { type Input, readInput } from "./read.ts";
import { sizeOf, type Source } from "./sources.ts";

const isLarge = (sources: Source[]): boolean => sizeOf(sources) > LONGEST_ORDINARY;

/** As `readInput`, and both check the figure and its controls. */
export function readAllFields(sources: Source[]): Input {
  return checked(isLarge(sources) ? readLarge(sources) : readInput(sources));
}

/**
 * Keeps only the fields on the engine's list, which changes no decision. For a large input,
 * `progress` is called often with the share that is read, from 0 to 1.
 */
export function readKeptFields(
  sources: Source[],
  catalogue?: Catalogue,
  progress?: (share: number) => void,
): Input {
  // Controls are checked against what was written, which the filter may replace.
  if (!isLarge(sources)) return filterInput(checked(readInput(sources, catalogue), catalogue));
  const input = readLargeFiltered(sources, catalogue, progress);
  if (figureRefusal(input.scenario)) checked(readLarge(sources), catalogue);
  return input;
}
