// Reads the tables in changes/: creates and updates that a real API server is asked to accept or refuse.
//
//   object FIELDS         the object that the lines below vary
//   given FIELDS          another object, created before it
//   at PATH               where the fields of the lines below are merged in; a number is a list's item
//   gates LANES: GATES    the rest of the file is played only on those lanes, with those feature gates on
//   FIELDS                a create
//   FIELDS => FIELDS      an update from one to the other, once as a patch and once applied whole
//   apply FIELDS => …     only applied whole
//   patch FIELDS => …     only as a patch, which is exactly the fields on the right
//
// FIELDS are YAML on one line, without the outer braces. <64> stands for that many letters.
import { readdirSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { load } from "js-yaml";

const TABLES = new URL("changes/", import.meta.url);

const isMap = (value) => value?.constructor === Object;
const parse = (fields) => load(`{${fields.replace(/<(\d+)>/g, (_, count) => "a".repeat(count))}}`);

function merged(target, patch) {
  if (!isMap(patch)) return patch;
  const result = isMap(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = merged(result[key], value);
  }
  return result;
}

function mergedAt(target, [key, ...rest], patch) {
  if (key === undefined) return merged(target, patch);
  const inner = mergedAt(target?.[key], rest, patch);
  return Array.isArray(target) ? target.with(key, inner) : { ...target, [key]: inner };
}

/** The merge patch that turns `before` into `after`. */
function difference(before, after) {
  if (!isMap(before) || !isMap(after)) return after ?? null;
  return Object.fromEntries(
    Object.keys({ ...before, ...after })
      .filter((key) => !isDeepStrictEqual(before[key], after[key]))
      .map((key) => [key, difference(before[key], after[key])]),
  );
}

function* casesOf(line, { object, given, path }) {
  const [, only, from, to] = /^(?:(apply|patch) )?(.*?)(?: ?=>(.*))?$/.exec(line);
  const before = mergedAt(object, path, parse(from));
  const named = (verb, ...more) => ({
    name: [verb, object.kind, path.join("."), line.replace(/^(apply|patch) /, "")]
      .filter(Boolean)
      .join(" "),
    steps: [...given.map((apply) => ({ apply })), { apply: before }, ...more],
  });
  if (to === undefined) return yield named("create");
  const after = mergedAt(before, path, parse(to));
  const merge = only ? mergedAt({}, path, {}) : difference(before, after);
  if (only)
    Object.assign(
      path.reduce((place, key) => place[key], merge),
      parse(to),
    );
  const { name, namespace } = before.metadata;
  if (only !== "apply")
    yield named("patch", { patch: { kind: object.kind, name, namespace, merge } });
  if (only !== "patch") yield named("apply", { apply: after });
}

function gated(line) {
  const [lanes, gates] = line.split(": ").map((words) => words.split(" "));
  return { lanes, featureGates: Object.fromEntries(gates.map((gate) => [gate, true])) };
}

/** Each case's last step is the one that is judged. */
export function* changeCases() {
  for (const file of readdirSync(TABLES).sort()) {
    let context;
    let setting;
    for (const line of readFileSync(new URL(file, TABLES), "utf8").split("\n")) {
      const [, word, rest] = /^(\S*) ?(.*)$/.exec(line);
      if (word === "object") context = { object: parse(rest), given: [], path: [] };
      else if (word === "given") context.given = [...context.given, parse(rest)];
      else if (word === "gates") setting = gated(rest);
      else if (word === "at") context.path = rest.split(".").filter(Boolean);
      else if (word && word !== "#")
        for (const each of casesOf(line, context))
          yield { table: file.replace(".txt", ""), ...each, ...setting };
    }
  }
}
