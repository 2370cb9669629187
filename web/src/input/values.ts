// Reading JSON values, and changes to them that copy only what they change.
import type { Json, Manifest } from "../engine/scenario.ts";

export function isMapping(value: unknown): value is Manifest {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Anything but a mapping has none. */
export function fields(value: Json | undefined): Manifest {
  return isMapping(value) ? value : {};
}

export function mapItems(value: Json, change: (item: Json) => Json): Json {
  if (!Array.isArray(value)) return value;
  const items = value.map(change);
  return items.every((item, index) => item === value[index]) ? value : items;
}

/** A field that `change` makes undefined is left out. */
export function mapFields(
  value: Json,
  change: (key: string, field: Json) => Json | undefined,
): Json {
  if (!isMapping(value)) return value;
  const keys = Object.keys(value);
  const results = keys.map((key) => change(key, value[key]));
  if (keys.every((key, index) => results[index] === value[key])) return value;
  const changed: Manifest = {};
  results.forEach((field, index) => field === undefined || setOwn(changed, keys[index], field));
  return changed;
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
