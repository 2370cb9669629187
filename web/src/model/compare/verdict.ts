import { count } from "../narration/phrases.ts";
import { movedPods, type Comparison } from "./comparison.ts";
import type { Pair } from "./sides.ts";

/** The comparison in a sentence or two. */
export function verdict({ outcomes, difference }: Comparison, names: Pair<string>): string {
  const moved = movedPods(outcomes).length;
  if (!difference && !moved)
    return "No difference: the same pods are woken and tried, to the same end.";
  const ending = moved
    ? `${count(moved, "pod")} ${moved === 1 ? "ends" : "end"} differently.`
    : "Every pod ends in the same place.";
  const [a, b] = outcomes.map(({ wasted }) => wasted.length);
  if (a === b) return moved ? ending : `The runs part in step ${difference?.step}. ${ending}`;
  const waste = (side: number) => {
    const { wasted, attempts } = outcomes[side];
    return `${names[side]}: ${wasted.length} of ${count(attempts.length, "attempt")} wasted.`;
  };
  return `${waste(0)} ${waste(1)} ${ending}`;
}
