// Reads manifests by dotted paths. What is missing, or of another type, reads as empty.
import type { Json, Manifest, Target } from "../../engine/scenario.ts";
import { fields, isMapping } from "../../input/values.ts";

type Value = Json | undefined;

export function own(map: Manifest, key: string): Value {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

export function at(value: Value, path: string): Value {
  return path.split(".").reduce((inner, key) => own(fields(inner), key), value);
}

export function show(value: Value): string {
  return typeof value === "object" ? (value ? JSON.stringify(value) : "") : String(value ?? "");
}

export function text(value: Value, path: string, fallback = ""): string {
  return show(at(value, path)) || fallback;
}

export function list(value: Value, path: string): Json[] {
  const found = at(value, path);
  return Array.isArray(found) ? found : [];
}

export function map(value: Value, path: string): Manifest {
  return fields(at(value, path));
}

export function sortedEntries(value: Manifest): [string, Json][] {
  return Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
}

export function withSortedKeys(value: Json): Json {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isMapping(value)) return value;
  return Object.fromEntries(sortedEntries(value).map(([key, to]) => [key, withSortedKeys(to)]));
}

export function same(a: Value, b: Value): boolean {
  return JSON.stringify(withSortedKeys(a ?? null)) === JSON.stringify(withSortedKeys(b ?? null));
}

/** `nested("a.b", 1)` is `{a: {b: 1}}`. */
export function nested(path: string, value: Json): Manifest {
  return path.split(".").reduceRight((inner, key) => ({ [key]: inner }), value) as Manifest;
}

export function nameOf(object: Json): string {
  return text(object, "metadata.name");
}

export function namespaceOf(object: Json): string {
  return text(object, "metadata.namespace");
}

export function keyOf(object: Json): string {
  return `${namespaceOf(object)}/${nameOf(object)}`;
}

export function targetOf(object: Manifest): Target {
  const namespace = namespaceOf(object);
  return { kind: text(object, "kind"), name: nameOf(object), ...(namespace && { namespace }) };
}

export function controllerOf(object: Json): Value {
  return list(object, "metadata.ownerReferences").find((owner) => at(owner, "controller"));
}

export function conditionOf(object: Json, type: string): Value {
  return list(object, "status.conditions").find((condition) => at(condition, "type") === type);
}

export function isFinished(pod: Json): boolean {
  return ["Succeeded", "Failed"].includes(text(pod, "status.phase"));
}

/** As Go prints a value: `[map[key:team]]`. */
export function goText(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(goText).join(" ")}]`;
  if (!isMapping(value)) return String(value ?? "<nil>");
  const entries = sortedEntries(value).map(([key, field]) => `${key}:${goText(field)}`);
  return `map[${entries.join(" ")}]`;
}
