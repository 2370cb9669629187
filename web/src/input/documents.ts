// Finds the documents of a text, and has a reader make the value of each.
import type { Json } from "../engine/scenario.ts";
import { Budget } from "./budget.ts";
import { InputError, type Place } from "./input-error.ts";
import { likelyCause, refuseOtherOutput } from "./mistakes.ts";
import { sections } from "./sections.ts";
import { fieldName, type Path, type Range, type Text } from "./text.ts";
import { rangeOfField } from "./yaml/locate.ts";
import { ValueBuilder } from "./yaml/value-builder.ts";

/** In characters. Nobody types more than this by hand. */
export const LONGEST_ORDINARY = 1_000_000;

/** One top-level value of a source. */
export interface Document {
  readonly value: unknown;
  /** The source's name, if it has one. */
  readonly source: string | undefined;
  /** The same for all documents of a source. */
  readonly origin: unknown;
  /** Where a field is, or the nearest one above it that exists, and how it is written there. */
  locate(path: Path): { place: Place; written: string };
}

export function objectDocument(source: string | undefined, value: unknown): Document {
  const locate = (path: Path) => ({ place: { source, field: fieldName(path) }, written: "" });
  return { value, source, origin: value, locate };
}

export class TextDocument implements Document {
  readonly origin: Text;
  readonly value: Json;
  readonly range: Range;

  constructor(text: Text, range: Range, value: Json) {
    this.origin = text;
    this.range = range;
    this.value = value;
  }

  get source(): string | undefined {
    return this.origin.name;
  }

  locate(path: Path): { place: Place; written: string } {
    const range = this.rangeOf(path);
    return { place: this.origin.place(range, path), written: this.origin.slice(range) };
  }

  protected rangeOf(path: Path): Range {
    const text = this.origin;
    return rangeOfField(text, this.range, path) ?? text.restOfLine(text.contentStart(this.range));
  }
}

/** There are two: `plainReader`, and `large/streaming-reader.ts`. */
export interface Reader {
  (text: Text, document: Range, budget: Budget): Document;
  bracketedLength?: Text["bracketedLength"];
}

/** Parses a document in one go. JSON is YAML too, so it gets the same warnings and exact numbers. */
export const plainReader: Reader = (text, range, budget) => {
  const value = new ValueBuilder(text, range, [], { budget, anchors: new Map() }).build();
  budget.spendObjects(value, text.name);
  return new TextDocument(text, range, value);
};

/** Empty documents, of which Helm writes many, are left out. */
export function textDocuments(text: Text, read = plainReader, budget = new Budget()): Document[] {
  const documents: Document[] = [];
  // A long text is counted first. In a short one, the first fault is the one to tell.
  const counted = text.content.length > LONGEST_ORDINARY ? [...documentRanges(text)] : undefined;
  budget.expectObjects(counted?.length ?? 0, text.name);
  for (const range of counted ?? documentRanges(text)) {
    try {
      const document = read(text, range, budget);
      if (document.value !== null) documents.push(document);
    } catch (error) {
      throw error instanceof InputError ? likelyCause(error, text, range) : error;
    }
  }
  return documents;
}

function* documentRanges(text: Text): Generator<Range> {
  // JSON is taken first, which saves searching a large dump for what divides sections.
  for (const section of sections(text, yield* leadingJson(text, text.whole))) {
    refuseOtherOutput(text, section);
    const rest = yield* leadingJson(text, section);
    if (text.contentStart(rest) < rest.end) yield rest;
  }
}

/** JSON values follow each other with no `---`. Yields those that start a range; returns the rest. */
function* leadingJson(text: Text, { start, end }: Range): Generator<Range, Range> {
  for (;;) {
    const first = text.find(/\S/, { start, end })?.start ?? end;
    const content = text.slice({ start: first, end });
    const length = /^(?:\{\s*["}]|\[\s*[[{\]])/.test(content) && text.bracketedLength(content);
    // YAML can start like JSON, and then have a bracket in a comment or in single quotes.
    if (!length || (length <= LONGEST_ORDINARY && !isJson(content.slice(0, length))))
      return { start, end };
    start = first + length;
    yield { start: first, end: start };
  }
}

function isJson(content: string): boolean {
  try {
    JSON.parse(content);
    return true;
  } catch {
    return false;
  }
}
