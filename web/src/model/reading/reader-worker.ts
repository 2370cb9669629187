import type { Refusal } from "../../engine/refusal.ts";
import { answerCalls } from "../../engine/remote.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { readAllFields, readKeptFields } from "../../input/read-any-size.ts";
import type { Source } from "../../input/read.ts";
import { pack, type Packed } from "../large/packed.ts";
import { isLarge, sizeOf } from "../large/size.ts";
import { codeIn } from "../store/consent.ts";

export interface ReaderQuestion {
  sources: Source[];
  /** Asks for the refusal's place in the sources, which comes back as an error. */
  refusal?: Refusal;
  /** Asks for a whole large cluster to come back packed, since copying it would stall the page. */
  packs?: boolean;
}

export interface PackedInput {
  packed: Packed;
  warnings: string[];
}

answerCalls<ReaderQuestion>(({ sources, refusal, packs }) => {
  const { scenario, warnings, place } = readAllFields(sources);
  if (refusal) throw place(refusal);
  if (!packs || !isWholeLargeCluster(scenario)) return { scenario, warnings };
  const kept = readKeptFields([{ content: scenario }]);
  return { packed: pack(kept.scenario), warnings } satisfies PackedInput;
});

/** A large workload without nodes is meant for the open cluster, and code needs the store's consent. */
function isWholeLargeCluster(scenario: Scenario): boolean {
  const size = sizeOf(scenario);
  return isLarge(size) && size.nodes > 0 && codeIn(scenario).length === 0;
}
