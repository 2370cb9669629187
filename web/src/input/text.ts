import type { Refusal } from "../engine/refusal.ts";
import { bracketedLength } from "./brackets.ts";
import { InputError, type Place, placed, type Why } from "./input-error.ts";
import { isFieldName } from "./privacy/kept-fields.ts";
import { reason } from "./reasons.ts";

export type Path = Refusal["path"];

/** Offsets into a source's text. */
export interface Range {
  start: number;
  end: number;
}

/** The fields whose lists hold objects, or steps. */
export const OBJECT_LISTS = new Set<unknown>(["items", "cluster", "steps", "apply"]);

const MAX_WARNINGS = 20;
/** How far a line is followed from an offset, since JSON can be one endless line. */
const LINE_REACH = 10_000;

/** A source's text, which turns offsets into places. */
export class Text {
  readonly name: string | undefined;
  readonly content: string;
  readonly bracketedLength: typeof bracketedLength;
  readonly warnings: Why[] = [];
  /** Where lines were last counted to. */
  #counted = { line: 1, lineStart: 0 };

  constructor(name: string | undefined, content: string, measure = bracketedLength) {
    this.bracketedLength = measure;
    this.name = name;
    this.content = content;
  }

  get whole(): Range {
    return { start: 0, end: this.content.length };
  }

  /** At most `longest` characters of the range. */
  slice({ start, end }: Range, longest = Infinity): string {
    return this.content.slice(start, Math.min(end, start + longest));
  }

  /** `pattern` needs the `g` flag. To it, the text begins and ends with `range`. */
  *matches(pattern: RegExp, range: Range): Generator<Range, undefined> {
    for (const match of this.slice(range).matchAll(pattern)) yield rangeOf(match, range);
  }

  /** The first match. `pattern` must not have the `g` flag. */
  find(pattern: RegExp, range: Range): Range | undefined {
    const match = pattern.exec(this.slice(range));
    return match ? rangeOf(match, range) : undefined;
  }

  /** The first offset that is neither blank nor in a comment, or else the range's end. */
  contentStart({ start, end }: Range): number {
    for (let found; (found = this.find(/#[^\r\n]*|\S/, { start, end })); start = found.end)
      if (this.content[found.start] !== "#") return found.start;
    return end;
  }

  /** From `start` to the end of its line. */
  restOfLine(start: number): Range {
    return { start, end: start + this.content.slice(start, start + LINE_REACH).search(/[\r\n]|$/) };
  }

  lineAt(offset: number): Range {
    const before = this.content.slice(Math.max(offset - LINE_REACH, 0), offset);
    const ending = Math.max(...[..."\r\n\uFEFF"].map((mark) => before.lastIndexOf(mark)));
    return { start: offset - before.length + ending + 1, end: this.restOfLine(offset).end };
  }

  /** Counts lines, so it is for errors and warnings only. */
  place({ start, end }: Range, path: Path = []): Place {
    let { line, lineStart } = this.#counted;
    if (start < lineStart) [line, lineStart] = [1, 0];
    for (const mark of this.matches(/\r\n?|\n/g, { start: lineStart, end: start })) {
      line++;
      lineStart = mark.end;
    }
    this.#counted = { line, lineStart };
    const column = start - lineStart + (this.content[lineStart] === "\uFEFF" ? 0 : 1);
    return { source: this.name, field: fieldName(path), line, column, start, end };
  }

  error(why: Why, range: Range, path?: Path): InputError {
    return new InputError(why, this.place(range, publicPart(path)));
  }

  warn(why: Why, range: Range, path?: Path): void {
    if (this.warnings.length < MAX_WARNINGS) {
      this.warnings.push(placed(why, this.place(range, publicPart(path))));
    } else if (this.warnings.length === MAX_WARNINGS) {
      this.warnings.push(placed(reason("Input.TooManyWarnings"), { source: this.name }));
    }
  }
}

function rangeOf(match: RegExpExecArray, searched: Range): Range {
  const start = searched.start + match.index;
  return { start, end: start + match[0].length };
}

/** Below a field that is not kept, such as a Secret's `data`, the keys are private too. */
function publicPart(path: Path = []): Path {
  const isPublic = (key: string) =>
    key !== "annotations" && key !== "data" && (isFieldName(key) || OBJECT_LISTS.has(key));
  const last = path.findIndex((key) => typeof key === "string" && !isPublic(key));
  return last < 0 ? path : path.slice(0, last + 1);
}

/** `spec.containers[0].resources.limits["example.com/gpu"]`. */
export function fieldName(path: Path): string | undefined {
  const parts = path.map((key) =>
    typeof key === "string" && /^[\w-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  return parts.join("").replace(/^\./, "") || undefined;
}
