// The two patch formats of plain JSON. The strategic one needs to know Kubernetes, so the engine has it.
import type { Json, Manifest } from "../../engine/scenario.ts";
import { fields, isMapping } from "../../input/values.ts";
import { fail } from "./failure.ts";
import { at, own, same, text } from "./json.ts";

type Value = Json | undefined;

/** RFC 7386. */
export function mergePatch(target: Value, patch: Json): Json {
  if (!isMapping(patch)) return patch;
  const result = new Map(Object.entries(fields(target)));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) result.delete(key);
    else result.set(key, mergePatch(result.get(key), value));
  }
  return Object.fromEntries(result);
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
