// `JSON.parse`, wherever it gives what kubectl would. The YAML parser takes the rest.
import { MAX_NESTING } from "../engine/limits.ts";
import type { Json } from "../engine/scenario.ts";

/** The indented object that starts `content`, whose end can be found without reading all of it. */
export function printedJson(
  content: string,
  depth: number,
): { value: Json; length: number } | undefined {
  const fieldIndent = /^\{\r?\n( +)"/.exec(content)?.[1].length ?? 0;
  const step = fieldIndent / (depth + 1);
  if (step < 1) return undefined;
  const last = nextOutdented(content, 0, step * depth);
  if (content[last] !== "}") return undefined;
  const value = plainJson(withoutManagedFields(content.slice(0, last + 1)), depth);
  return value === undefined ? undefined : { value, length: last + 1 };
}

/** The offset of `column` in the next line that has no space there, or -1. */
function nextOutdented(content: string, from: number, column: number): number {
  for (let at = from; (at = content.indexOf("\n", at) + 1); at += column) {
    if (content.charCodeAt(at + column) !== 0x20) return at + column;
  }
  return -1;
}

/** Undefined if this is not JSON, or has a repeated key, a rounded number or too much nesting. */
export function plainJson(content: string, depth: number): Json | undefined {
  let written = 0;
  for (let at = content.indexOf(":"); at > 0; at = content.indexOf(":", at + 1)) {
    let before = at - 1;
    while (content.charCodeAt(before) <= 0x20) before--;
    if (content[before] === '"' && !isEscaped(content, before)) written++;
  }
  try {
    const value = JSON.parse(content) as Json;
    return countKeys(value, depth) === written ? value : undefined;
  } catch {
    return undefined;
  }
}

function countKeys(value: Json, depth: number): number {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER ? NaN : 0;
  // It would have been counted as the end of a key.
  if (typeof value === "string") return value.charCodeAt(0) === 0x3a ? 1 : 0;
  if (typeof value !== "object" || value === null) return 0;
  if (depth >= MAX_NESTING) return NaN;
  let keys = 0;
  if (Array.isArray(value)) for (const item of value) keys += countKeys(item, depth + 1);
  else for (const key in value) keys += 1 + countKeys(value[key], depth + 1);
  return keys;
}

/** Nothing reads managedFields, and they are about half of an object that kubectl prints with them. */
function withoutManagedFields(content: string): string {
  const key = /"managedFields": \[(?=\r?\n)/.exec(content);
  if (!key) return content;
  const column = key.index - content.lastIndexOf("\n", key.index) - 1;
  const last = nextOutdented(content, key.index, column);
  if (content[last] !== "]") return content;
  return content.slice(0, key.index + key[0].length) + content.slice(last);
}

export function isEscaped(content: string, at: number): boolean {
  let escapes = 0;
  while (at > escapes && content[at - escapes - 1] === "\\") escapes++;
  return escapes % 2 === 1;
}
