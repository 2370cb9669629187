// What the page may hold of its past. docs/limits.md states these figures.
import { reasonsIn, sentence } from "../../base/reason.ts";
import { figure } from "../../base/numbers.ts";
import type { Scenario } from "../../engine/scenario.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** Trace records of one run. */
export const MOST_RECORDS = 100_000;
export const MOST_BRANCHES = 50;
export const MOST_UNDOS = 100;
/** Characters of JSON in all that undo can bring back. What scenarios share counts once. */
export const MOST_UNDO_TEXT = 20_000_000;

/** A scenario that makes more history than the store keeps. Nothing has changed. */
export class TooLarge extends Error {
  override readonly name = "TooLarge";
  override readonly message = sentence(reason("Store.TooLong", { limit: figure(MOST_RECORDS) }));
}

/** For a form that keeps what was typed, since the store did not take it. */
export const OPENED_AS_LARGE = sentence(reason("Store.OpenedAsLarge"));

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
