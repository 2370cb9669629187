import {
  type AliasEvent,
  type Event,
  EVENT_ID,
  getScalarValue,
  SCALAR_STYLE,
  type ScalarEvent,
} from "js-yaml";
import { exactInteger } from "../../engine/exact-integer.ts";
import { MAX_NESTING, TOO_DEEP } from "../../engine/limits.ts";
import type { Json, Manifest } from "../../engine/scenario.ts";
import type { Budget } from "../budget.ts";
import type { InputError, Why } from "../input-error.ts";
import { ALIASES_TOO_LARGE } from "../limits.ts";
import { strayInKey } from "../mistakes.ts";
import { isFieldName } from "../privacy/kept-fields.ts";
import { reason } from "../reasons.ts";
import type { Path, Range, Text } from "../text.ts";
import { setOwn } from "../values.ts";
import { type Fragment, type ParsedYaml, parseYaml } from "./events.ts";
import { resolveScalar, resolveTagged, type Scalar } from "./scalars.ts";

/** Where each entry of each mapping and sequence is written. */
export type Ranges = Map<Json, Map<string | number, Range>>;

interface Anchored {
  value: Json;
  size: number;
  height: number;
}

/** What the fragments of one document have in common. */
export interface YamlContext {
  budget: Budget;
  anchors: Map<string, Anchored>;
  /** If given, it is filled in. */
  ranges?: Ranges;
}

const ABSENT = -1;

/** Builds the value of a fragment of YAML, as kubectl would. Aliases share their anchor's value. */
export class ValueBuilder {
  readonly #text: Text;
  readonly #parsed: ParsedYaml;
  readonly #budget: Budget;
  readonly #ranges: Ranges | undefined;
  readonly #anchors: Map<string, Anchored>;
  readonly #path: Path;
  /** The first event only starts the document. */
  #next = 1;
  #size = 0;
  #deepest = 0;

  /** `path` is that of the fragment in its document. */
  constructor(
    text: Text,
    fragment: Fragment,
    path: Path,
    { budget, anchors, ranges }: YamlContext,
  ) {
    this.#text = text;
    this.#parsed = parseYaml(text, fragment, path);
    this.#path = [...path];
    this.#budget = budget;
    this.#anchors = anchors;
    this.#ranges = ranges;
  }

  build(): Json {
    if (this.#parsed.events.length === 0) return null;
    const value = this.#node();
    this.#refuseMore();
    return value;
  }

  /** For a fragment that holds further entries of `mapping`. */
  buildInto(mapping: Manifest): void {
    const first = this.#parsed.events[this.#next++];
    if (first.type !== EVENT_ID.MAPPING) throw this.#error(reason("Syntax.NoColon"), first);
    this.#mapping(mapping);
    this.#refuseMore();
  }

  #refuseMore(): void {
    // One event ends this document, and one starts the next.
    const extra = this.#parsed.events.at(this.#next + 2);
    if (extra) throw this.#error(reason("Syntax.AnotherDocument"), extra);
  }

  #node(): Json {
    const event = this.#parsed.events[this.#next++];
    if (event.type === EVENT_ID.ALIAS) return this.#alias(event);
    if (!("anchorStart" in event) || event.anchorStart === ABSENT) return this.#content(event);
    const [size, deepest, depth] = [this.#size, this.#deepest, this.#path.length];
    this.#deepest = depth;
    const value = this.#content(event);
    const name = this.#parsed.source.slice(event.anchorStart, event.anchorEnd);
    this.#anchors.set(name, { value, size: this.#size - size, height: this.#deepest - depth });
    this.#deepest = Math.max(deepest, this.#deepest);
    return value;
  }

  #content(event: Event): Json {
    if (event.type === EVENT_ID.SCALAR) return this.#scalar(event);
    this.#size += 8;
    this.#reach(1, event);
    return event.type === EVENT_ID.MAPPING ? this.#mapping({}) : this.#sequence();
  }

  #alias(event: AliasEvent): Json {
    const name = this.#parsed.source.slice(event.anchorStart, event.anchorEnd);
    const anchored = this.#anchors.get(name);
    if (!anchored) {
      // A fragment that is read again for its places is read without those before it.
      if (this.#ranges) return {};
      throw this.#error(reason("Yaml.UnknownAlias"), event);
    }
    this.#size += anchored.size;
    this.#budget.aliasLength -= anchored.size;
    if (this.#budget.aliasLength < 0) throw this.#error(ALIASES_TOO_LARGE, event);
    this.#reach(anchored.height, event);
    return anchored.value;
  }

  #reach(height: number, event: Event): void {
    this.#deepest = Math.max(this.#deepest, this.#path.length + height);
    if (this.#deepest > MAX_NESTING) throw this.#text.error(TOO_DEEP, this.#range(event));
  }

  #scalar(event: ScalarEvent): Json {
    const value = this.#resolve(event);
    if (typeof value === "bigint") return exactInteger(value);
    if (typeof value !== "number" || Math.abs(value) < 2 ** 63) return value;
    const source = getScalarValue(this.#parsed.source, event);
    if (!Number.isFinite(value))
      throw this.#error(reason("Yaml.NotFinite", { number: source }), event);
    if (/^[-+\d_]+$/.test(source)) this.#warn(reason("Yaml.Rounded"), event);
    return value;
  }

  #resolve(event: ScalarEvent): Scalar {
    const source = getScalarValue(this.#parsed.source, event);
    this.#size += source.length + 4;
    if (event.tagStart === ABSENT)
      return event.style === SCALAR_STYLE.PLAIN ? resolveScalar(source) : source;
    const tag = this.#parsed.source.slice(event.tagStart, event.tagEnd);
    const value = resolveTagged(tag, source);
    if (value === undefined) throw this.#error(reason("Yaml.WrongTag", { tag }), event);
    return value;
  }

  #sequence(): Json[] {
    const items: Json[] = [];
    for (let event; (event = this.#peek());) {
      this.#path.push(items.length);
      if (this.#ranges) this.#note(items, items.length, this.#range(event));
      items.push(this.#node());
      this.#path.pop();
    }
    return items;
  }

  #mapping(mapping: Manifest): Manifest {
    let merged: Set<string> | undefined;
    for (let event; (event = this.#peek());) {
      const key = this.#key(event);
      const valueEvent = this.#parsed.events[this.#next];
      this.#path.push(key);
      const value = this.#node();
      if (key === "<<" && isPlain(event)) {
        this.#merge(mapping, value, (merged ??= new Set()), event);
      } else {
        if (!merged?.delete(key) && Object.hasOwn(mapping, key)) {
          const isSecondObject = key === "kind" && this.#path.length === 1;
          this.#warn(isSecondObject ? reason("Yaml.KindTwice") : reason("Yaml.KeyTwice"), event);
        }
        setOwn(mapping, key, value);
        if (this.#ranges) this.#note(mapping, key, this.#entryRange(event, valueEvent));
      }
      this.#path.pop();
    }
    return mapping;
  }

  #key(event: Event): string {
    const key = this.#node();
    if (typeof key === "object") {
      if (key && "$integer" in key && typeof key.$integer === "string") return key.$integer;
      throw this.#error(key ? reason("Yaml.CollectionKey") : reason("Yaml.NullKey"), event);
    }
    const stray = isPlain(event) && strayInKey(String(key));
    if (stray) throw this.#error(stray, event);
    return String(key);
  }

  /** Against the standard, kubectl lets `<<` replace the keys that stand before it. */
  #merge(mapping: Manifest, value: Json, merged: Set<string>, event: Event): void {
    for (const source of Array.isArray(value) ? [...value].reverse() : [value]) {
      if (typeof source !== "object" || source === null || Array.isArray(source)) {
        throw this.#error(reason("Yaml.NotMergeable"), event);
      }
      for (const [key, entry] of Object.entries(source)) {
        if (Object.hasOwn(mapping, key) && !merged.has(key)) {
          const why = isFieldName(key)
            ? reason("Yaml.MergeReplacesField", { field: key })
            : reason("Yaml.MergeReplacesKey");
          this.#warn(why, event);
        }
        setOwn(mapping, key, entry);
        merged.add(key);
        const range = this.#ranges?.get(source)?.get(key);
        if (range) this.#note(mapping, key, range);
      }
    }
  }

  /** The next entry's first event; at the collection's end, steps over it and gives nothing. */
  #peek(): Event | undefined {
    const event = this.#parsed.events[this.#next];
    if (event.type !== EVENT_ID.POP) return event;
    this.#next++;
    return undefined;
  }

  #note(collection: Json, key: string | number, range: Range): void {
    const entries = this.#ranges?.get(collection) ?? new Map<string | number, Range>();
    this.#ranges?.set(collection, entries.set(key, range));
  }

  /** The key, with its value if that is a scalar. */
  #entryRange(key: Event, value: Event): Range {
    const last = value.type === EVENT_ID.SCALAR && value.valueStart !== ABSENT ? value : key;
    return { start: this.#range(key).start, end: this.#range(last).end };
  }

  /** All of a scalar or an alias; only the start of a collection. */
  #range(event: Event): Range {
    const { events, original } = this.#parsed;
    if (event.type === EVENT_ID.ALIAS) {
      return { start: original(event.anchorStart - 1), end: original(event.anchorEnd) };
    }
    if ("start" in event) return { start: original(event.start), end: original(event.start + 1) };
    if (event.type === EVENT_ID.SCALAR && event.valueStart !== ABSENT) {
      const quoted =
        event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
      const quote = quoted ? 1 : 0;
      return { start: original(event.valueStart - quote), end: original(event.valueEnd + quote) };
    }
    // An empty scalar has no offsets, so whatever was written before it stands in.
    for (let index = events.lastIndexOf(event, this.#next); index > 0; index--) {
      const before = events[index];
      if ("start" in before || ("valueStart" in before && before.valueStart !== ABSENT))
        return this.#range(before);
    }
    return { start: original(0), end: original(0) };
  }

  #error(why: Why, event: Event): InputError {
    return this.#text.error(why, this.#range(event), this.#path);
  }

  #warn(why: Why, event: Event): void {
    this.#text.warn(why, this.#range(event), this.#path);
  }
}

function isPlain(event: Event): boolean {
  return event.type === EVENT_ID.SCALAR && event.style === SCALAR_STYLE.PLAIN;
}
