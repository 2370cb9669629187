// Holds a value to the few keywords that the lesson's schema uses. A general validator would need
// `eval`, which the page's content policy forbids, and would speak to programmers.
import { firstFew, type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { Refusal } from "../../engine/refusal.ts";
import type { Path } from "../../input/text.ts";
import { isMapping } from "../../input/values.ts";
import type { Schema } from "../schema/words.mjs";
import english from "./sentences.txt";

const reason = reasonsIn(english);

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
  if (message) return { message: sentence(message), path };
  if (isMapping(value)) return fieldMisfit(value, schema, path);
  const { items } = schema;
  if (!items || !Array.isArray(value)) return undefined;
  return value.map((item, index) => misfit(item, items, [...path, index])).find(Boolean);
}

function ownMisfit(value: unknown, schema: Schema): Reason | string | undefined {
  const {
    anyOf,
    description = "",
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
    return reason("LessonShape.Unusable", { description });
  }
  if (typeof value === "number" && value < minimum)
    return reason("LessonShape.TooSmall", { minimum });
  if (!Array.isArray(value)) return undefined;
  if (value.length < minItems) return reason("LessonShape.TooFew", { count: minItems });
  return value.length > maxItems ? reason("LessonShape.TooMany", { count: maxItems }) : undefined;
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
    return {
      message: sentence(reason("LessonShape.UnknownField", { fields: known })),
      path: [...path, unknown],
    };
  }
  const missing = required.find((key) => !given.includes(key));
  if (missing)
    return {
      message: sentence(
        reason("LessonShape.MissingField", {
          field: missing,
          description: properties[missing].description ?? "",
        }),
      ),
      path,
    };
  if (given.length >= minProperties && given.length <= maxProperties) return undefined;
  return { message: sentence(reason("LessonShape.ExactlyOne", { fields: firstFew(known) })), path };
}
