// What the page may hold of its past. docs/limits.md states these figures.
import type { Scenario } from "../../engine/scenario.ts";

/** Trace records of one run. */
export const MOST_RECORDS = 100_000;
export const MOST_BRANCHES = 50;
export const MOST_UNDOS = 100;
/** Characters of JSON in all that undo can bring back. What scenarios share counts once. */
export const MOST_UNDO_TEXT = 20_000_000;

/** A scenario that makes more history than the store keeps. Nothing has changed. */
export class TooLarge extends Error {
  override readonly name = "TooLarge";
}

/** The same, where the store has an overflow, which now shows the scenario. */
export class ShownElsewhere extends TooLarge {
  override readonly message =
    "It is too large to play move by move, so it was opened in the large-cluster view instead.";
}

const lengths = new WeakMap<object, number>();

/** An action copies a scenario's list of steps, and shares the steps themselves and the cluster. */
export function textLength(scenarios: Scenario[]): number {
  let total = 0;
  const parts = [...new Set(scenarios)].flatMap(({ cluster, steps }) => [[cluster], steps].flat());
  for (const part of new Set(parts)) {
    if (typeof part !== "object" || !part) continue;
    if (!lengths.has(part)) lengths.set(part, JSON.stringify(part).length);
    total += lengths.get(part) ?? 0;
  }
  return total;
}
