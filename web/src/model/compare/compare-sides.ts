import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Transport } from "../../engine/transport.ts";
import type { Upgrade } from "../../engine/upgrade.ts";
import { compare, type CompareOptions, type Comparison } from "./comparison.ts";
import { type Choices, namesOf, type Pair, scenarioFor, type Side } from "./sides.ts";
import { upgradeTarget } from "./sides.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export interface ComparedSides extends Comparison {
  sides: Pair<Side>;
  names: Pair<string>;
  /** If the sides differ only in their releases. */
  upgrade?: Upgrade;
  warnings: string[];
}

/** All that Compare shows. Rejects with `RefusedSide` if one cannot be played. */
export async function compareSides(
  engine: Transport,
  choices: Choices,
  sides: Pair<Side>,
  options: CompareOptions = {},
): Promise<ComparedSides> {
  const [a, b] = await Promise.all(sides.map((side) => scenarioFor(engine, choices, side)));
  const both = await compare(engine, [a.scenario, b.scenario], options);
  const warnings = [a, b, ...both.outcomes].flatMap((one) => one.warnings);
  const to = upgradeTarget(choices, sides);
  let upgrade: Upgrade | undefined;
  try {
    if (to) upgrade = await engine.request("upgrade", { scenario: a.scenario, to });
  } catch (error) {
    // The two runs are worth seeing without their causes.
    warnings.push(sentence(reason("Compare.NoCauses", { cause: (error as Error).message })));
  }
  options.signal?.throwIfAborted();
  return {
    ...both,
    sides,
    names: namesOf(choices, sides),
    upgrade,
    warnings: [...new Set([...warnings, ...(upgrade?.warnings ?? [])])],
  };
}
