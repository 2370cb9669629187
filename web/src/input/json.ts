import { MAX_NESTING, TOO_DEEP } from "../engine/limits.ts";
import type { Json } from "../engine/scenario.ts";
import { CUT_OFF } from "./mistakes.ts";
import type { Range, Text } from "./text.ts";

export interface JsonValue {
  range: Range;
  /** Absent if `JSON.parse` would hide something: a key given twice, or a rounded number. */
  value?: Json;
}

/** Below this, the YAML parser is cheap enough to say where the JSON went wrong. */
const LARGE = 1_000_000;

/** The JSON object or array at the start of `section`, if one is there. JSON may follow JSON. */
export function leadingJson(text: Text, section: Range): JsonValue | undefined {
  const content = text.slice(section);
  const opening = /^\s*(?=\{\s*["}]|\[\s*[[{\]])/.exec(content);
  if (!opening) return undefined;
  const start = section.start + opening[0].length;
  const extent = scan(text, { start, end: section.end });
  if (!extent) {
    if (content.length < LARGE) return undefined;
    throw text.error(CUT_OFF, { start: section.end, end: section.end });
  }
  const range = { start, end: extent.end };
  try {
    const value = JSON.parse(text.slice(range)) as Json;
    return extent.exact && countKeys(value) === extent.keys ? { range, value } : { range };
  } catch {
    return undefined;
  }
}

/** Finds the bracket that closes the first one. */
function scan(
  text: Text,
  { start, end }: Range,
): { end: number; keys: number; exact: boolean } | undefined {
  const { content } = text;
  let [depth, keys, digits, exact] = [0, 0, 0, true];
  for (let at = start; at < end; at++) {
    const character = content[at];
    if (character >= "0" && character <= "9") {
      if (++digits > 15 || content[at + 1] === "e" || content[at + 1] === "E") {
        exact &&= digits <= 15 && !/^[-+]?\d{3}/.test(content.slice(at + 2, at + 6));
      }
      continue;
    }
    digits = 0;
    if (character === '"') {
      for (at++; at < end && content[at] !== '"'; at++) if (content[at] === "\\") at++;
    } else if (character === ":") {
      keys++;
    } else if (character === "{" || character === "[") {
      if (++depth > MAX_NESTING) throw text.error(TOO_DEEP, { start: at, end: at + 1 });
    } else if ((character === "}" || character === "]") && --depth === 0) {
      return { end: at + 1, keys, exact };
    }
  }
  return undefined;
}

function countKeys(value: Json): number {
  if (typeof value !== "object" || value === null) return 0;
  let keys = 0;
  if (Array.isArray(value)) for (const item of value) keys += countKeys(item);
  else for (const key in value) keys += 1 + countKeys(value[key]);
  return keys;
}
