// Parses a long document one object at a time, so that each can be cut down before the next.
import { MAX_NESTING } from "../../engine/limits.ts";
import type { Json, Manifest } from "../../engine/scenario.ts";
import type { Budget } from "../budget.ts";
import { LONGEST_ORDINARY, type Reader, TextDocument } from "../documents.ts";
import { reason } from "../reasons.ts";
import { OBJECT_LISTS, type Path, type Range, type Text } from "../text.ts";
import { fields, setOwn } from "../values.ts";
import { rangeOfField } from "../yaml/locate.ts";
import { ValueBuilder, type YamlContext } from "../yaml/value-builder.ts";
import { lengthByIndentation } from "./by-indentation.ts";
import { jsonWithoutManagedFields } from "./managed-fields.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { ReplicaParser } from "./replica-parser.ts";

/** Gets each object, or short list, once `text` is read up to `offset`. Returns what to keep. */
export type Keep = (value: Json, at: { text: Text; offset: number; path: Path }) => Json;

export function streamingReader(keep: Keep, replicas?: ReplicaParser): Reader {
  return (text, range, budget) => {
    const outline = outlineOf(text, range);
    budget.expectObjects(fewestObjectsIn(outline), text.name);
    const value = new Stream(text, budget, keep, replicas).objects(outline, []);
    return new OutlinedDocument(text, outline, value);
  };
}

/** Each item of a list that has been cut holds an object at least. */
function fewestObjectsIn({ items, entries = [] }: Outline): number {
  const parts = items ?? entries.filter(({ key }) => OBJECT_LISTS.has(key));
  const least = (part: Outline) =>
    items && !part.items && !part.entries ? 1 : fewestObjectsIn(part);
  return parts.reduce((sum, part) => sum + least(part), 0);
}

/**
 * Quicker for text as kubectl prints it. It may leave out managedFields, and may refuse a text that
 * is sound; all else that it returns is the same.
 */
export function dumpReader(keep: Keep): Reader {
  const reader = streamingReader(keep, new ReplicaParser());
  return Object.assign(reader, { bracketedLength: lengthByIndentation });
}

class Stream {
  readonly #text: Text;
  readonly #context: YamlContext;
  readonly #keep: Keep;
  readonly #replicas: ReplicaParser | undefined;

  constructor(text: Text, budget: Budget, keep: Keep, replicas?: ReplicaParser) {
    this.#replicas = replicas;
    this.#text = text;
    this.#context = { budget, anchors: new Map() };
    this.#keep = keep;
  }

  /** An object, or something that holds objects. */
  objects(outline: Outline, path: Path): Json {
    const { items, entries, end: offset } = outline;
    if (items) return items.map((item, index) => this.objects(item, [...path, index]));
    const value = entries ? this.#mapping(outline, path) : this.#parse(outline, path);
    if (entries?.some(({ key }) => OBJECT_LISTS.has(key))) return value;
    this.#context.budget.spendObjects(value, this.#text.name);
    return this.#keep(value, { text: this.#text, offset, path });
  }

  #mapping({ entries = [] }: Outline, path: Path): Manifest {
    const mapping: Manifest = {};
    for (const entry of entries) {
      const { key } = entry;
      if (key === undefined) {
        new ValueBuilder(this.#text, entry, path, this.#context).buildInto(mapping);
        continue;
      }
      const below = [...path, key];
      if (Object.hasOwn(mapping, key)) this.#text.warn(reason("Yaml.KeyTwice"), entry, below);
      const isCut = entry.items ?? entry.entries;
      setOwn(mapping, key, isCut ? this.objects(entry, below) : this.#parse(entry, below));
    }
    return mapping;
  }

  #parse(outline: Outline, path: Path): Json {
    // A program wrote so long a text, so the warning of a repeated key is given up for speed.
    const isLong = this.#text.content.length > LONGEST_ORDINARY;
    const json = isLong
      ? (this.#dumpedItem(outline, path) ?? exactJson(this.#text.slice(outline), path.length))
      : undefined;
    return json ?? new ValueBuilder(this.#text, outline, path, this.#context).build();
  }

  /** Without its managedFields, which only an object from a cluster loses unnoticed. */
  #dumpedItem(outline: Outline, path: Path): Json | undefined {
    const written = this.#text.slice(outline);
    const isItem = path.length === 2 && path[0] === "items" && written.length <= LONGEST_ORDINARY;
    if (!this.#replicas || !isItem) return undefined;
    const cut = jsonWithoutManagedFields(written);
    let value = cut === written ? undefined : exactJson(cut, path.length);
    if (written.startsWith(" apiVersion: "))
      value = this.#replicas.parse(" ".repeat(outline.column ?? 0) + written, path);
    return fields(fields(value).metadata).uid ? value : undefined;
  }
}

/** Undefined for what is left to the YAML parser: any other syntax, and what JSON.parse gets wrong. */
function exactJson(content: string, depth: number): Json | undefined {
  if (!/^\s*\{\s*["}]/.test(content) || content.length > LONGEST_ORDINARY) return undefined;
  try {
    const value = JSON.parse(content) as Json;
    return isWithinRange(value, depth) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Whether no number has been rounded, and nothing is nested past the limit. */
function isWithinRange(value: Json, depth: number): boolean {
  if (typeof value === "number") return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  if (typeof value !== "object" || value === null) return true;
  if (depth >= MAX_NESTING) return false;
  if (Array.isArray(value)) return value.every((item) => isWithinRange(item, depth + 1));
  for (const key in value) if (!isWithinRange(value[key], depth + 1)) return false;
  return true;
}

class OutlinedDocument extends TextDocument {
  readonly #outline: Outline;

  constructor(text: Text, outline: Outline, value: Json) {
    super(text, outline, value);
    this.#outline = outline;
  }

  protected override rangeOf(path: Path): Range {
    return rangeIn(this.origin, this.#outline, path);
  }
}

/** Follows the outline as far as it goes, and parses only the part that it leads to. */
function rangeIn(text: Text, outline: Outline, path: Path): Range {
  const firstLine = text.restOfLine(text.contentStart(outline));
  const { items, entries } = outline;
  if (!items && !entries) return rangeOfField(text, outline, path) ?? firstLine;
  const [key, ...below] = path;
  const item = items?.[key as number];
  if (item) return rangeIn(text, item, below);
  // Of a key that is given twice, the last counts.
  for (const entry of [...(entries ?? [])].reverse()) {
    if (entry.key !== undefined && entry.key === key) return rangeIn(text, entry, below);
    const range = entry.key === undefined && rangeOfField(text, entry, path);
    if (range) return range;
  }
  return firstLine;
}
