import { type Reason, reasonsIn } from "../../base/reason.ts";
import { movedPods, type Comparison, type RefusedSide } from "./comparison.ts";
import type { Choices, Pair, Side } from "./sides.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** Which run was refused, on which release, and why. */
export function refusal({ releases }: Choices, sides: Pair<Side>, refused: RefusedSide): Reason {
  const { side, message: cause } = refused;
  const release = releases[sides[side].release].label;
  return reason("Compare.Refused", { run: "AB"[side], release, cause });
}

/** The comparison in a sentence or two. */
export function verdict({ outcomes, difference }: Comparison, names: Pair<string>): Reason {
  const moved = movedPods(outcomes).length;
  const ending = moved
    ? reason("Compare.EndsDifferently", { count: moved })
    : reason("Compare.SameEnd");
  if (!difference && !moved) return reason("Compare.NoDifference");
  if (outcomes[0].wasted.length !== outcomes[1].wasted.length) {
    const waste = outcomes.map(({ wasted, attempts }, side) =>
      reason("Compare.Wasted", { run: names[side], wasted: wasted.length, count: attempts.length }),
    );
    return reason("Compare.Verdict", { parts: [...waste, ending] });
  }
  if (moved || !difference) return ending;
  return reason("Compare.Verdict", {
    parts: [reason("Compare.Parting", { step: difference.step }), ending],
  });
}
