// Holds a value to the few keywords that the lesson's schema uses. A general validator would need
// `eval`, which the page's content policy forbids, and would speak to programmers.
import type { Refusal } from "../../engine/protocol.ts";
import type { Path } from "../../input/text.ts";
import { isMapping } from "../../input/values.ts";
import { count, list } from "../narration/phrases.ts";
import type { Schema } from "../schema/words.mjs";

const TYPES: Record<string, { name: string; holds: (value: unknown) => boolean }> = {
  object: { name: "a map of fields", holds: isMapping },
  array: { name: 'a list (start each item with "- ")', holds: Array.isArray },
  string: { name: "text (put it in quotes)", holds: (value) => typeof value === "string" },
  integer: { name: "a whole number", holds: Number.isInteger },
  boolean: { name: "true or false", holds: (value) => typeof value === "boolean" },
};

/** The first thing that is wrong with `value`. It does not follow references. */
export function misfit(value: unknown, schema: Schema, path: Path = []): Refusal | undefined {
  const message = ownMisfit(value, schema);
  if (message) return { message, path };
  if (isMapping(value)) return fieldMisfit(value, schema, path);
  const { items } = schema;
  if (!items || !Array.isArray(value)) return undefined;
  return value.map((item, index) => misfit(item, items, [...path, index])).find(Boolean);
}

function ownMisfit(value: unknown, schema: Schema): string | undefined {
  const {
    anyOf,
    description,
    pattern,
    minimum = -Infinity,
    minItems = 0,
    maxItems = Infinity,
  } = schema;
  const types = [schema.type ?? []].flat().map((type) => TYPES[type]);
  if (types.length > 0 && !types.some(({ holds }) => holds(value))) {
    return `this must be ${types.map(({ name }) => name).join(" or ")}`;
  }
  if (schema.enum && !schema.enum.includes(value))
    return `this must be ${schema.enum.join(" or ")}`;
  const fitsNone = anyOf?.every((one) => misfit(value, one));
  if (fitsNone || (pattern && !new RegExp(pattern).test(value as string))) {
    return `this cannot be used. ${description}`;
  }
  if (typeof value === "number" && value < minimum) return `this must be at least ${minimum}`;
  if (!Array.isArray(value)) return undefined;
  if (value.length < minItems) return `give at least ${count(minItems, "item")}`;
  return value.length > maxItems ? `give at most ${count(maxItems, "item")}` : undefined;
}

function fieldMisfit(value: Record<string, unknown>, schema: Schema, path: Path) {
  const { properties = {}, required = [], minProperties = 0, maxProperties = Infinity } = schema;
  const [known, given] = [Object.keys(properties), Object.keys(value)];
  const wrong = known
    .filter((key) => given.includes(key))
    .map((key) => misfit(value[key], properties[key], [...path, key]))
    .find(Boolean);
  if (wrong) return wrong;
  const unknown = given.find((key) => !known.includes(key));
  if (unknown !== undefined && schema.additionalProperties === false) {
    return { message: `unknown field. Known here: ${known.join(", ")}`, path: [...path, unknown] };
  }
  const missing = required.find((key) => !given.includes(key));
  if (missing) return { message: `add \`${missing}\`. ${properties[missing].description}`, path };
  if (given.length >= minProperties && given.length <= maxProperties) return undefined;
  return { message: `give exactly one of ${list(known)}`, path };
}
