// For programs that may be given a whole cluster. They load the streaming reader when they are.
import type { Catalogue } from "../base/reason.ts";
import { checked } from "./controls/check.ts";
import { LONGEST_ORDINARY } from "./documents.ts";
import { filterInput } from "./privacy/filter-input.ts";
import { type Input, readInput } from "./read.ts";
import { sizeOf, type Source } from "./sources.ts";

const isLarge = (sources: Source[]): boolean => sizeOf(sources) > LONGEST_ORDINARY;

/** As `readInput`, and both check the figure and its controls. */
export async function readAllFields(sources: Source[]): Promise<Input> {
  if (!isLarge(sources)) return checked(readInput(sources));
  const { readLarge } = await import("./large/read-large.ts");
  return checked(readLarge(sources));
}

/**
 * Keeps only the fields on the engine's list, which changes no decision. For a large input,
 * `progress` is called often with the share that is read, from 0 to 1.
 */
export async function readKeptFields(
  sources: Source[],
  catalogue?: Catalogue,
  progress?: (share: number) => void,
): Promise<Input> {
  if (!isLarge(sources)) return checked(filterInput(readInput(sources, catalogue)), catalogue);
  const { readLargeFiltered } = await import("./large/read-large.ts");
  return checked(readLargeFiltered(sources, catalogue, progress), catalogue);
}
