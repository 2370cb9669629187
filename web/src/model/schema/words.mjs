// The words that the JSON Schemas are written in. Plain JavaScript, since the build reads them too.

/**
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {Record<string, Schema>} [properties]
 * @property {boolean | Schema} [additionalProperties]
 * @property {string[]} [required]
 * @property {Record<string, string[]>} [dependencies]
 * @property {number} [minProperties]
 * @property {number} [maxProperties]
 * @property {Schema} [items]
 * @property {number} [minItems]
 * @property {number} [maxItems]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {string} [pattern]
 * @property {unknown[]} [enum]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [allOf]
 * @property {Schema} [not]
 * @property {Schema} [if]
 * @property {Schema} [then]
 * @property {string} [$ref]
 */

/** @typedef {(description: string, more?: Schema) => Schema} Word */

/** @type {Word} */
export const text = (description, more) => ({ description, type: "string", ...more });

/** @param {string} description */
export const duration = (description) =>
  text(`${description} A duration, such as 500ms, 10s or 6m.`, {
    pattern: "^(0|((\\d+\\.?\\d*|\\.\\d+)(ns|us|µs|ms|s|m|h))+)$",
  });

/** @type {Word} */
export const flag = (description) => ({ description, type: "boolean" });

/** @type {Word} */
export const integer = (description, more) => ({ description, type: "integer", ...more });

/** @type {(description: string, values: unknown[]) => Schema} */
export const choice = (description, values) => ({ description, enum: values });

/** @type {(description: string, items: Schema, more?: Schema) => Schema} */
export const list = (description, items, more) => ({ description, type: "array", items, ...more });

/** @type {(description: string, item: Schema) => Schema} */
export const oneOrList = (description, item) => ({
  description,
  anyOf: [item, { type: "array", items: item }],
});

/**
 * A map with these fields and no others.
 * @type {(description: string, properties: Record<string, Schema>, more?: Schema) => Schema}
 */
export const fields = (description, properties, more) => ({
  description,
  type: "object",
  properties,
  additionalProperties: false,
  ...more,
});

/**
 * One of the shared definitions. Draft 7 ignores whatever stands beside a `$ref`.
 * @type {(name: string, description: string, more?: Schema) => Schema}
 */
export const defined = (name, description, more) => ({
  description,
  allOf: [{ $ref: `#/definitions/${name}` }],
  ...more,
});
