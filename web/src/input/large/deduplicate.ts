import type { Json } from "../../engine/scenario.ts";
import { fields, isMapping } from "../values.ts";

const MOST_REMEMBERED = 20_000;

/**
 * Copies the values `depth` levels down, and gives equal ones the same copy: replicas have most in
 * common. A copy also lets go of the text from which the parser sliced its strings.
 */
export function deduplicator(depth: number): (value: Json) => Json {
  const copies = new Map<string, Json>();
  const copyOf = (value: Json): Json => {
    const text = JSON.stringify(value);
    let copy = copies.get(text);
    if (copy === undefined) {
      if (copies.size === MOST_REMEMBERED) copies.clear();
      copies.set(text, (copy = JSON.parse(text) as Json));
    }
    return copy;
  };
  // Replicas follow each other, and comparing with the one before is quicker than a look-up.
  const share = (value: Json, before: Json | undefined, levels: number): Json => {
    if (before !== undefined && isSame(value, before)) return before;
    if (typeof value !== "object" && typeof value !== "string") return value;
    if (levels === 0 || !isMapping(value)) return copyOf(value);
    const copy = { ...value };
    const earlier = fields(before);
    for (const key in copy)
      copy[key] = share(
        copy[key],
        Object.hasOwn(earlier, key) ? earlier[key] : undefined,
        levels - 1,
      );
    return copy;
  };
  let previous: Json | undefined;
  return (value) => (previous = share(value, previous, depth));
}

/** The order of keys does not count. */
function isSame(a: Json, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  if (!isMapping(a) || !isMapping(b) || Object.getPrototypeOf(a) !== Object.prototype) return false;
  let keys = 0;
  for (const key in a) {
    if (!Object.hasOwn(b, key) || !isSame(a[key], b[key])) return false;
    keys++;
  }
  return keys === Object.keys(b).length;
}
