// What a page holds of a scenario, and so what it may save and share.
import type { Json, Scenario } from "../engine/scenario.ts";
import { withFormerNames } from "./former-names.ts";
import { Sieve } from "./sieve.ts";
import { bySecretKey } from "./stand-ins.ts";
import { isMapping } from "./values.ts";

/**
 * Keeps of each scenario, or part of one, the fields on the engine's list. `removed` names the
 * others. Stored work `wasPlayed` before, and all its pods keep the names that they had then.
 */
export function keepListed<Part extends Partial<Scenario>>(
  parts: Part[],
  wasPlayed = false,
): { clean: Part[]; removed: string[] } {
  const sieve = pageSieve();
  const clean = parts.map((part) => withFormerNames(part, sieve.scenario(part), wasPlayed));
  return { clean, removed: [...sieve.removed] };
}

/** The same for a patch of an object of that kind. */
export function keptPatch(kind: Json, patch: Json): Json {
  return isMapping(patch) ? pageSieve().objects(patch, kind) : patch;
}

function pageSieve(): Sieve {
  const numbers = new Map<string, number>();
  return new Sieve({
    // Replicas repeat each other's values, and a hash costs more than a look-up.
    numbering: (text) =>
      numbers.get(text) ?? (numbers.set(text, bySecretKey(text)).get(text) as number),
    keepsStandIns: true,
    mayUpdate: () => true,
  });
}
