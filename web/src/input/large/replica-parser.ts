// A fast path for the objects of a dump in block YAML. Replicas follow each other and differ in a
// few values, so only those go to the parser.
import type { Json, Manifest } from "../../engine/scenario.ts";
import { Budget } from "../budget.ts";
import { InputError } from "../input-error.ts";
import { type Path, Text } from "../text.ts";
import { fields } from "../values.ts";
import { resolveScalar } from "../yaml/scalars.ts";
import { type Ranges, ValueBuilder } from "../yaml/value-builder.ts";
import { yamlWithoutManagedFields } from "./managed-fields.ts";

/** What stands before a line's value: the dashes of lists, and a plain key. */
const LEAD = /^( *(?:- +)*)([\w./-]+: +)?/;
/** One that means the same wherever it stands, and ends with its line. */
const LONE_VALUE = /^[\w"'/][^,[\]{}\r]*\r?$/;
const WORD = /^\w[\w./:@-]*\w$/;
const ANCHOR_OR_ALIAS = /[\s[{,][&*]\S/;

interface Model {
  lines: string[];
  value: Json;
  /** For each line that ends in a whole value. Found when first needed. */
  paths?: Map<number, Path>;
}

export class ReplicaParser {
  #model: Model | undefined;

  /**
   * The object without its managedFields, or undefined if it gives cause for a warning or an error.
   * `path` is the object's in its document.
   */
  parse(written: string, path: Path): Json | undefined {
    const source = yamlWithoutManagedFields(written);
    const lines = source.split("\n");
    let value = this.#model && likeModel(this.#model, lines);
    if (value === undefined) {
      value = ANCHOR_OR_ALIAS.test(source) ? undefined : parsedQuietly(source, path);
      this.#model = value === undefined ? undefined : { lines, value };
    }
    return value;
  }
}

function parsedQuietly(source: string, path: Path, ranges?: Ranges): Json | undefined {
  const text = new Text(undefined, source);
  try {
    const context = { budget: new Budget(), anchors: new Map(), ranges };
    const value = new ValueBuilder(text, text.whole, path, context).build();
    return text.warnings.length === 0 ? value : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function likeModel(model: Model, lines: string[]): Json | undefined {
  if (lines.length !== model.lines.length) return undefined;
  const changed = new Map<number, Json>();
  for (let number = 0; number < lines.length; number++) {
    const line = lines[number];
    if (line === model.lines[number]) continue;
    const lead = leadOf(model.lines[number]);
    const scalar = line.startsWith(lead) ? loneScalar(line.slice(lead.length)) : undefined;
    if (scalar === undefined) return undefined;
    changed.set(number, scalar);
  }
  model.paths ??= pathsOfLines(model.lines);
  let { value } = model;
  for (const [number, scalar] of changed) {
    const path = model.paths.get(number);
    if (!path) return undefined;
    value = withValueAt(value, path, scalar);
  }
  return value;
}

function loneScalar(written: string): Json | undefined {
  if (WORD.test(written) && resolveScalar(written) === written) return written;
  const list = LONE_VALUE.test(written) && parsedQuietly(`- ${written}`, []);
  return Array.isArray(list) && typeof list[0] !== "object" ? list[0] : undefined;
}

const leadOf = (line: string): string => LEAD.exec(line)?.[0] ?? "";

function pathsOfLines(lines: string[]): Map<number, Path> {
  // By the offset at which a line's key or item starts.
  const entries = new Map<number, { number: number; end: number; hasKey: boolean }>();
  let offset = 0;
  for (const [number, line] of lines.entries()) {
    const [, dashes = "", key] = LEAD.exec(line) ?? [];
    entries.set(offset + dashes.length, {
      number,
      end: offset + line.trimEnd().length,
      hasKey: !!key,
    });
    offset += line.length + 1;
  }
  const ranges: Ranges = new Map();
  const paths = new Map<number, Path>();
  const visit = (value: Json, path: Path): void => {
    for (const [key, { start, end }] of ranges.get(value) ?? []) {
      const inner = (value as Manifest)[key];
      const entry = entries.get(start);
      if (typeof inner === "object") visit(inner, [...path, key]);
      else if (entry?.end === end && entry.hasKey === (typeof key === "string"))
        paths.set(entry.number, [...path, key]);
    }
  };
  visit(parsedQuietly(lines.join("\n"), [], ranges) ?? null, []);
  return paths;
}

/** Shares all else with `value`. */
function withValueAt(value: Json, [key, ...below]: Path, put: Json): Json {
  const inner = below.length > 0 ? withValueAt((value as Manifest)[key], below, put) : put;
  if (Array.isArray(value)) return value.map((item, index) => (index === key ? inner : item));
  return { ...fields(value), [key]: inner };
}
