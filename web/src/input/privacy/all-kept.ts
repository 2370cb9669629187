// A fast path of the filter. Objects that a program makes seldom have anything to remove.
import type { Json } from "../../engine/scenario.ts";
import type { Type } from "./kept-fields.ts";

/** True only if the filter would leave `value` as it is. False if it would not, or in doubt. */
export function isAllKept(value: Json, type: Type): boolean {
  if (typeof value !== "object" || value === null) return value == null;
  if (Array.isArray(value)) {
    for (const item of value) if (!isAllKept(item, type)) return false;
    return true;
  }
  if (type.variants) return false;
  for (const key in value) {
    const entry = type.entries.get(key);
    if (!entry || entry.forChecks || entry.pattern) return false;
    if (entry.type && !isAllKept(value[key], entry.type)) return false;
  }
  return true;
}
