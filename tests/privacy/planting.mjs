// Fills the fields that a real API server knows, and that the engine's list lacks.
import { readFileSync } from "node:fs";
import { entryOf, typeNamed, typeOfKind } from "../../web/src/input/privacy/kept-fields.ts";
import { readInput } from "../../web/src/input/read.ts";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

export const API = JSON.parse(read("api-fields.json"));
export const EVERY_KIND = readInput([{ content: read("every-kind.yaml") }]).scenario;
export const MARKER = /marker|7357000/i;

export function shapeOfKind({ apiVersion, kind }) {
  return API.kinds.find((one) => one.kind === kind && one.apiVersion === apiVersion)?.type;
}

/** A value of that shape, with a marker in each text, number and key of the user's own. */
export function marked(shape, around = []) {
  if (Array.isArray(shape)) return [marked(shape[0], around)];
  if (typeof shape === "object") return { marker: marked(shape["*"], around) };
  const fields = API.types[shape];
  if (!fields) return { string: "marker", boolean: false }[shape] ?? 73570001;
  if (around.includes(shape)) return {};
  const entry = ([field, inner]) => [field, marked(inner, [...around, shape])];
  return Object.fromEntries(Object.entries(fields).map(entry));
}

/**
 * A copy of `object` in which each of its parts has every field that is not kept.
 * `fill(shape, path, entry)` gives the value, or undefined. `entry` is the list's, if it has one.
 */
export function planted(object, fill) {
  const plant = (value, shape, type, path) => {
    if (Array.isArray(value)) return value.map((item) => plant(item, shape[0], type, path));
    if (typeof shape === "object" && type.name !== "Annotations") {
      const inner = ([key, item]) => [key, plant(item, shape["*"], entryOf(type, key).type, path)];
      return Object.fromEntries(Object.entries(value).map(inner));
    }
    const copy = { ...value };
    for (const [field, inner] of Object.entries(API.types[shape] ?? {})) {
      const entry = entryOf(type.variants?.get(value.type) ?? type, field);
      const at = `${path}.${field}`;
      if (!entry || entry.pattern) copy[field] = fill(inner, at, entry) ?? value[field];
      else if (entry.type && field in value)
        copy[field] = plant(value[field], inner, entry.type, at);
    }
    return copy;
  };
  const type = typeOfKind(object.kind, object.apiVersion) ?? typeNamed("Object");
  return JSON.parse(JSON.stringify(plant(object, shapeOfKind(object), type, object.kind)));
}

/** As a cluster would have stored it. */
export function dumped(object) {
  return { ...object, metadata: { ...object.metadata, uid: object.metadata.name } };
}
