import type { Json } from "../engine/scenario.ts";
import { Builder, type Reading } from "./builder.ts";
import { InputError } from "./input-error.ts";
import { scan } from "./json-pieces.ts";
import { type Located, locate } from "./locate.ts";
import { likelyCause, refuseOtherOutput } from "./mistakes.ts";
import { PIECE_LENGTH } from "./piece.ts";
import { sections } from "./sections.ts";
import { fieldName, type Path, type Range, type Text } from "./text.ts";

/** One top-level value of a source. */
export interface Document {
  value: unknown;
  /** The source's name, if it has one. */
  readonly source: string | undefined;
  /** The same for all documents of a source. */
  readonly origin: unknown;
  locate(path: Path): Located;
}

export function objectDocument(source: string | undefined, value: unknown): Document {
  const locate = (path: Path) => ({ place: { source, field: fieldName(path) }, written: "" });
  return { value, source, origin: value, locate };
}

/** A class, since a stream can have a million. */
class TextDocument implements Document, Range {
  readonly origin: Text;
  value: Json = null;
  start: number;
  end: number;

  constructor(text: Text, { start, end }: Range) {
    this.origin = text;
    this.start = start;
    this.end = end;
  }

  get source(): string | undefined {
    return this.origin.name;
  }

  locate(path: Path): Located {
    return locate(this.origin, this, path);
  }
}

/** Empty documents, of which Helm writes many, are left out. */
export function textDocuments(text: Text, reading: Reading): Document[] {
  const documents: Document[] = [];
  /** Reads the document that starts `range`, and returns what is left. */
  const add = (range: Range, parsed?: Json): Range => {
    const document = new TextDocument(text, range);
    const builder = new Builder(text, reading);
    try {
      if (parsed === undefined) document.end = builder.read(range);
      else builder.set({ start: range.start, end: range.end, path: [] }, parsed);
    } catch (error) {
      throw error instanceof InputError ? likelyCause(error, text, range) : error;
    }
    document.value = builder.finish();
    if (document.value !== null) documents.push(document);
    return { start: document.end, end: range.end };
  };
  const addLeadingJson = ({ start, end }: Range): Range => {
    for (;;) {
      const first = text.find(/\S/g, { start, end })?.start ?? end;
      const rest = { start: first, end };
      if (!/^(?:\{\s*["}]|\[\s*[[{\]])/.test(text.slice(rest, 2000))) return { start, end };
      const piece = scan(text, rest, [], true);
      const parsed = piece?.value;
      // Short text that only looks like JSON is left to the YAML parser, with all that follows it.
      const taken = piece
        ? parsed !== undefined || isJson(text.slice(piece))
        : end - first > PIECE_LENGTH;
      if (!taken) return { start, end };
      ({ start } = add({ start: first, end: piece?.end ?? end }, parsed));
    }
  };
  // JSON is taken first, which saves searching a large dump for what divides sections.
  for (const section of sections(text, addLeadingJson(text.whole))) {
    refuseOtherOutput(text, section);
    for (let rest = section; (rest = addLeadingJson(rest)).start < rest.end;) rest = add(rest);
  }
  return documents;
}

function isJson(content: string): boolean {
  try {
    JSON.parse(content);
    return true;
  } catch {
    return false;
  }
}
