// kubectl's kinds of patch. A scenario knows only JSON merge patches, so each is applied here, and
// the difference that it makes becomes the step.
import type { Json, Manifest } from "../../engine/scenario.ts";
import { fields, isMapping } from "../../input/values.ts";
import { fail, unsupported } from "./failure.ts";
import { at, own, same, show, text } from "./json.ts";

type Value = Json | undefined;

/** The lists that a strategic patch merges item by item, and the field that identifies an item. */
const MERGE_KEYS = new Map([
  ...["containers", "initContainers", "env", "volumes", "imagePullSecrets"].map(by("name")),
  ...["schedulingGates", "resourceClaims"].map(by("name")),
  ...["conditions", "addresses"].map(by("type")),
  ["volumeMounts", "mountPath"],
  ["topologySpreadConstraints", "topologyKey"],
  ["ownerReferences", "uid"],
]);

function by(key: string) {
  return (list: string) => [list, key] as const;
}

function mergeKey(field: string, items: Json[]): string | undefined {
  if (field !== "ports") return MERGE_KEYS.get(field);
  return items.some((port) => at(port, "containerPort")) ? "containerPort" : "port";
}

/** RFC 7386. */
export function mergePatch(target: Value, patch: Json): Json {
  return isMapping(patch) ? mergeMaps(target, patch, mergePatch) : patch;
}

export function strategicPatch(target: Value, patch: Json, field = ""): Json {
  if (Array.isArray(patch)) return mergeLists(Array.isArray(target) ? target : [], patch, field);
  if (!isMapping(patch)) return patch;
  const { $patch, ...rest } = patch;
  const directive = Object.keys(rest).find((key) => key.startsWith("$"));
  if (directive) unsupported(`the patch directive ${directive}`);
  if ($patch === "delete") return null;
  return mergeMaps($patch === "replace" ? {} : target, rest, strategicPatch);
}

function mergeMaps(
  target: Value,
  patch: Manifest,
  merge: (target: Value, patch: Json, field: string) => Json,
): Manifest {
  const result = new Map(Object.entries(fields(target)));
  for (const [key, value] of Object.entries(patch)) {
    const merged = merge(result.get(key), value, key);
    if (merged === null) result.delete(key);
    else result.set(key, merged);
  }
  return Object.fromEntries(result);
}

function mergeLists(target: Json[], patch: Json[], field: string): Json[] {
  if (field === "finalizers") return [...new Set([...patch, ...target])];
  const key = mergeKey(field, [...target, ...patch]);
  const given = patch.filter((item) => !same(item, { $patch: "replace" }));
  if (!key || given.length < patch.length) return given;
  const idOf = (item: Json) => text(item, key);
  const unnamed = given.find((item) => !idOf(item));
  if (unnamed !== undefined)
    fail(`map: ${show(unnamed)} does not contain declared merge key: ${key}`);
  // Items that share a key, as the ports 53/TCP and 53/UDP do, are matched in their order.
  const byId = (items: Json[]) =>
    items.map((item, index): [string, Json] => {
      const earlier = items.slice(0, index).filter((other) => idOf(other) === idOf(item));
      return [`${earlier.length} ${idOf(item)}`, item];
    });
  const old = new Map(byId(target));
  const merged = new Map(byId(given).map(([id, item]) => [id, strategicPatch(old.get(id), item)]));
  // The patch's items keep their order; an untouched one goes before any that it was before.
  const order = [...old.keys()];
  const untouched = order.filter((id) => !merged.has(id));
  const result: Json[] = [];
  for (const [id, item] of merged) {
    while (untouched.length && order.indexOf(untouched[0]) < order.indexOf(id)) {
      result.push(old.get(untouched.shift() ?? "") ?? null);
    }
    result.push(item);
  }
  return [...result, ...untouched.map((id) => old.get(id) ?? null)].filter((item) => item !== null);
}

/** `wanted` as a strategic patch that also removes what only `applied`, its forerunner, had. */
export function withRemovals(applied: Value, wanted: Json, field = ""): Json {
  if (Array.isArray(applied) && Array.isArray(wanted)) {
    const key = mergeKey(field, [...applied, ...wanted]);
    if (!key) return wanted;
    const twin = (item: Json, among: Json[]) => among.find((it) => at(it, key) === at(item, key));
    return [
      ...wanted.map((item) => withRemovals(twin(item, applied), item)),
      ...applied
        .filter((item) => !twin(item, wanted))
        .map((item) => ({ [key]: at(item, key) ?? null, $patch: "delete" })),
    ];
  }
  if (!isMapping(applied) || !isMapping(wanted)) return wanted;
  return Object.fromEntries(
    Object.keys({ ...applied, ...wanted }).map((key) => [
      key,
      withRemovals(own(applied, key), own(wanted, key) ?? null, key),
    ]),
  );
}

/** RFC 6902. */
export function jsonPatch(target: Manifest, operations: Json): Json {
  if (!Array.isArray(operations)) fail("a patch of --type=json is a list of operations");
  let result: Value = target;
  for (const operation of operations) {
    const [op, path, from] = ["op", "path", "from"].map((key) => text(operation, key));
    const value = ["move", "copy"].includes(op) ? pointedAt(result, from) : at(operation, "value");
    if (op === "move") result = edit(result, from, "remove", null);
    if (op !== "remove" && value === undefined) fail(`the ${op} operation has no value`);
    if (op === "test") {
      if (!same(pointedAt(result, path), value)) fail(`testing value ${path} failed`);
    } else if (["add", "remove", "replace", "move", "copy"].includes(op)) {
      result = edit(result, path, op, value ?? null);
    } else {
      fail(
        `unexpected kind of operation: "${op}"`,
        "Use add, remove, replace, move, copy or test.",
      );
    }
  }
  return result;
}

function keysOf(pointer: string): string[] {
  if (!pointer.startsWith("/")) fail(`the path "${pointer}" does not start with /`);
  const keys = pointer.split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

function child(parent: Value, key: string): Value {
  return Array.isArray(parent) ? parent[Number(key)] : own(fields(parent), key);
}

function pointedAt(root: Value, pointer: string): Value {
  return keysOf(pointer).reduce(child, root);
}

function edit(root: Value, pointer: string, op: string, value: Json): Json {
  const adds = op !== "remove" && op !== "replace";
  const missing = () => fail(`${op} operation does not apply: doc is missing path: "${pointer}"`);
  const descend = (parent: Value, [key, ...deeper]: string[]): Json => {
    const inserts = adds && deeper.length === 0;
    if (!inserts && child(parent, key) === undefined) missing();
    const put = deeper.length
      ? [descend(child(parent, key), deeper)]
      : op === "remove"
        ? []
        : [value];
    if (isMapping(parent)) {
      const others = Object.entries(parent).filter(([other]) => other !== key);
      return Object.fromEntries([...others, ...put.map((to) => [key, to] as const)]);
    }
    if (!Array.isArray(parent) || !/^(\d+|-)$/.test(key)) return missing();
    const index = key === "-" ? parent.length : Number(key);
    return index > parent.length ? missing() : parent.toSpliced(index, inserts ? 0 : 1, ...put);
  };
  return descend(root, keysOf(pointer));
}

/** The JSON merge patch that turns one object into another. */
export function difference(before: Manifest, after: Manifest): Manifest {
  const changes = Object.keys({ ...before, ...after }).flatMap((key): [string, Json][] => {
    const [old, now] = [own(before, key), own(after, key)];
    if (!isMapping(now) || (old != null && !isMapping(old)))
      return same(old, now) ? [] : [[key, now ?? null]];
    const inner = difference(fields(old), now);
    return Object.keys(inner).length ? [[key, inner]] : [];
  });
  return Object.fromEntries(changes);
}
