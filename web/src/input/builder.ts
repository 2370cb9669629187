import type { Json, Manifest } from "../engine/scenario.ts";
import { InputError } from "./input-error.ts";
import { plainJson } from "./json.ts";
import { MAX_OBJECT_LENGTH, MAX_OBJECTS, OBJECT_TOO_LARGE, TOO_MANY_OBJECTS } from "./limits.ts";
import { KEY_TWICE } from "./mistakes.ts";
import { isListed, LISTS, type Piece, PIECE_LENGTH } from "./piece.ts";
import { printedYaml } from "./printed-yaml.ts";
import type { Range, Text } from "./text.ts";
import { isMapping, setOwn } from "./values.ts";
import { yamlPieces } from "./yaml-pieces.ts";
import { type AliasBudget, type YamlContext, YamlValue } from "./yaml-values.ts";

/** What the texts of one input have in common. */
export interface Reading {
  budget: AliasBudget;
  objects: number;
  /** Gets each document, and each item of a long list, once it is read up to `offset`. */
  keep(value: Json, offset: number): Json;
}

/** Puts one document together from its pieces, and lets go of each object's text as it ends. */
export class Builder {
  readonly #text: Text;
  readonly #reading: Reading;
  readonly #context: YamlContext;
  /** The values from the root down to the latest, which may still gain entries. */
  readonly #open: { value: Json; piece: Piece }[] = [];
  #root: Json = null;
  /** Characters read since an object was last handed to `keep`. */
  #held = 0;
  #offset = 0;

  constructor(text: Text, reading: Reading) {
    this.#text = text;
    this.#reading = reading;
    this.#context = { budget: reading.budget, anchors: new Map() };
  }

  /** Returns where the document ends. */
  read(range: Range): number {
    const pieces = yamlPieces(this.#text, { start: range.start, end: range.end, path: [] });
    for (let next = pieces.next(); ; next = pieces.next()) {
      if (next.done) return next.value;
      this.#add(next.value);
    }
  }

  set(piece: Piece, value: Json): void {
    this.#closeFrom(piece.path.length);
    this.#open.push({ value, piece });
    this.#offset = piece.end;
  }

  finish(): Json {
    this.#closeFrom(0);
    return this.#root;
  }

  #add(piece: Piece): void {
    const { part, path } = piece;
    const yaml = (fields?: Manifest) =>
      new YamlValue(this.#text, piece, this.#context).read(fields);
    this.#closeFrom(path.length + (part === "fields" ? 1 : 0));
    this.#held += piece.end - piece.start + String(path.at(-1) ?? "").length;
    if (this.#held > MAX_OBJECT_LENGTH + PIECE_LENGTH)
      throw this.#text.error(OBJECT_TOO_LARGE, this.#text.restOfLine(piece.start), path);
    if (part === "fields") yaml(this.#open[path.length].value as Manifest);
    else if (part) this.set(piece, part === "mapping" ? {} : []);
    else this.set(piece, piece.value ?? this.#printed(piece) ?? yaml());
  }

  /** The shortcut is only worth taking in a long text. */
  #printed(piece: Piece): Json | undefined {
    if (this.#text.content.length <= PIECE_LENGTH) return undefined;
    const content = this.#text.slice(piece);
    if (/^\s*\{"/.test(content)) return plainJson(content, piece.path.length);
    return printedYaml(" ".repeat(piece.column ?? 0) + content, piece.path.length);
  }

  #closeFrom(depth: number): void {
    while (this.#open.length > depth) {
      const [{ value, piece }] = this.#open.splice(-1);
      const parent = this.#open.at(-1)?.value;
      const { path } = piece;
      if (parent === undefined) {
        this.#root = value === null ? value : this.#keep(value, piece);
      } else if (Array.isArray(parent)) {
        parent.push(isListed(path) ? this.#keep(value, piece) : value);
      } else {
        const key = String(path.at(-1));
        if (Object.hasOwn(parent as Manifest, key)) this.#text.warn(KEY_TWICE, piece, path);
        setOwn(parent as Manifest, key, value);
      }
    }
  }

  #keep(value: Json, piece: Piece): Json {
    this.#held = 0;
    // What was cut up and holds objects has had each of them kept.
    const lists =
      piece.part &&
      (Array.isArray(value) || Object.keys(value as Manifest).some((key) => LISTS.has(key)));
    if (lists) return value;
    this.#reading.objects += countObjects(value);
    if (this.#reading.objects > MAX_OBJECTS)
      throw new InputError(TOO_MANY_OBJECTS, { source: this.#text.name });
    return this.#reading.keep(value, this.#offset);
  }
}

/** A short list is parsed whole, and counts for its items. */
function countObjects(value: Json): number {
  const items = isMapping(value) ? value.items : value;
  if (!Array.isArray(items)) return 1;
  return items.reduce<number>((sum, item) => sum + countObjects(item), 0) || 1;
}
