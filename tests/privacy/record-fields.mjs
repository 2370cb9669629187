// Writes api-fields.json: every field of every built-in kind, as a real API server describes it.
// Run: node tests/privacy/record-fields.mjs
import { writeFileSync } from "node:fs";
import { ControlPlane } from "../oracle/real/control-plane.mjs";

const plane = await ControlPlane.start("1.34.3");
const { definitions } = await plane.api.request("GET", "/openapi/v2");
await Promise.all(plane.servers.map((server) => server.stop()));

const types = {};

/** `"string"`, `"integer"`, `"boolean"`, a type's name, `[item]` or `{"*": value}`. */
function shapeOf({ $ref, type, items, additionalProperties }) {
  if (items) return [shapeOf(items)];
  if (additionalProperties) return { "*": shapeOf(additionalProperties) };
  if (!$ref) return type === "object" ? { "*": "string" } : type;
  const id = $ref.split("/").at(-1);
  const { properties, ...plain } = definitions[id];
  if (!properties) return shapeOf({ type: "object", ...plain });
  const name = id.split(".").slice(-3).join(".");
  if (!types[name]) {
    types[name] = {};
    for (const [field, schema] of Object.entries(properties)) types[name][field] = shapeOf(schema);
  }
  return name;
}

const kinds = Object.entries(definitions).flatMap(([id, definition]) => {
  const [{ group, version, kind } = {}] = definition["x-kubernetes-group-version-kind"] ?? [];
  if (!definition.properties?.metadata?.$ref.endsWith("ObjectMeta") || !kind) return [];
  const apiVersion = group ? `${group}/${version}` : version;
  return { apiVersion, kind, type: shapeOf({ $ref: id }) };
});

const lines = (items) => items.map((item) => `\n    ${item}`).join();
const typeLines = Object.entries(types).map(([name, type]) => `"${name}": ${JSON.stringify(type)}`);
writeFileSync(
  new URL("api-fields.json", import.meta.url),
  `{\n  "kinds": [${lines(kinds.map((kind) => JSON.stringify(kind)))}\n  ],\n  "types": {${lines(typeLines)}\n  }\n}\n`,
);
process.exit();
