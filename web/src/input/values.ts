// Reading JSON values, and changes to them that copy only what they change.
import type { Json, Manifest } from "../engine/scenario.ts";

export function isMapping(value: unknown): value is Manifest {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Anything but a mapping has none. */
export function fields(value: Json | undefined): Manifest {
  return isMapping(value) ? value : {};
}

export function mapItems(value: Json, change: (item: Json, index: number) => Json): Json {
  if (!Array.isArray(value)) return value;
  let copy: Json[] | undefined;
  for (let index = 0; index < value.length; index++) {
    const item = change(value[index], index);
    if (item !== value[index]) (copy ??= [...value])[index] = item;
  }
  return copy ?? value;
}

/** A field that `change` makes undefined is left out. */
export function mapFields(
  value: Json,
  change: (key: string, field: Json) => Json | undefined,
): Json {
  if (!isMapping(value)) return value;
  let copy: Manifest | undefined;
  for (const key in value) {
    const field = change(key, value[key]);
    if (field !== value[key]) copy ??= fieldsBefore(value, key);
    if (copy && field !== undefined) setOwn(copy, key, field);
  }
  return copy ?? value;
}

function fieldsBefore(mapping: Manifest, end: string): Manifest {
  const before: Manifest = {};
  for (const key in mapping) {
    if (key === end) break;
    if (mapping[key] !== undefined) setOwn(before, key, mapping[key]);
  }
  return before;
}

export function setOwn(mapping: Manifest, key: string, value: Json): void {
  if (key !== "__proto__") mapping[key] = value;
  else
    Object.defineProperty(mapping, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
}

/** The same for values that differ only in the order of their keys. */
export function sortedJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(sortedJson).join()}]`;
  if (!isMapping(value)) return JSON.stringify(value);
  const member = (key: string) => `${JSON.stringify(key)}:${sortedJson(value[key])}`;
  return `{${Object.keys(value).sort().map(member).join()}}`;
}
