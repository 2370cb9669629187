// What a page holds of a scenario, and so what it may save and share.
import type { Json, Scenario } from "../../engine/scenario.ts";
import { isMapping } from "../values.ts";
import { FieldFilter } from "./field-filter.ts";
import { migratePodNames } from "./pod-name-migration.ts";
import { bySecretKey } from "./stand-ins.ts";

/**
 * Keeps of each scenario, or part of one, the fields on the engine's list. `removed` names the
 * others. Stored work `wasPlayed` before, and all its pods keep the names that they had then.
 */
export function keepListed<Part extends Partial<Scenario>>(
  parts: Part[],
  wasPlayed = false,
): { clean: Part[]; removed: string[] } {
  const filter = pageFilter();
  const clean = parts.map((part) => migratePodNames(part, filter.scenario(part), wasPlayed));
  return { clean, removed: [...filter.removed] };
}

/** The numbers of the stand-ins that an object or a patch would get, each with what it replaces. */
export function standInsOf(kind: Json, written: Json): [string, string][] {
  const numbers = new Map<string, number>();
  if (isMapping(written)) pageFilter(numbers).objects(written, kind);
  return [...numbers].map(([text, number]) => [String(number), text]);
}

function pageFilter(numbers = new Map<string, number>()): FieldFilter {
  return new FieldFilter({
    // Replicas repeat each other's values, and a hash costs more than a look-up.
    numbering: (text) =>
      numbers.get(text) ?? (numbers.set(text, bySecretKey(text)).get(text) as number),
    keepsStandIns: true,
    mayUpdate: () => true,
  });
}
