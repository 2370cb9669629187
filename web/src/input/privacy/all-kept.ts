// A fast path of the filter. Objects that a program makes seldom have anything to remove.
import type { Json, Manifest } from "../../engine/scenario.ts";
import { fields } from "../values.ts";
import { type Type, typeOfKind } from "./kept-fields.ts";

/** A loop with no closure: V8 would optimise one that holds a filter again for each input. */
export function areAllKept(objects: Json): boolean {
  if (!Array.isArray(objects)) return false;
  let last: Manifest | undefined;
  let type: Type | undefined;
  for (const each of objects) {
    const object = fields(each);
    const { kind, apiVersion } = object;
    if (kind !== last?.kind || apiVersion !== last?.apiVersion) type = typeOfKind(kind, apiVersion);
    if (!type || !isAllKept(object, type)) return false;
    last = object;
  }
  return true;
}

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
