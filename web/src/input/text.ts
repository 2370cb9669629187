import type { Refusal } from "../engine/protocol.ts";
import { InputError, type Place, withPlace } from "./input-error.ts";
import { isFieldName } from "./kept-fields.ts";
import { LISTS } from "./piece.ts";

export type Path = Refusal["path"];

/** Offsets into a source's text. */
export interface Range {
  start: number;
  end: number;
}

/** A string, or something too long to be held as one. */
export interface Characters {
  readonly length: number;
  slice(start: number, end: number): string;
}

const MAX_WARNINGS = 20;
/** How much of a text is looked at in one go. */
const WINDOW = 500_000;
/** How far a match, or what is shown of a line, may reach. */
const REACH = 10_000;

/** A source's text, which turns offsets into places. Nothing here takes all of it at once. */
export class Text {
  readonly name: string | undefined;
  readonly content: Characters;
  readonly warnings: string[] = [];
  /** Where lines were last counted to. */
  #counted = { line: 1, lineStart: 0 };

  constructor(name: string | undefined, content: Characters) {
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
    for (let start = range.start; start < range.end;) {
      const behind = start > range.start ? 1 : 0;
      const base = start - behind;
      const window = this.slice({ start: base, end: range.end }, WINDOW + REACH);
      let next = behind;
      for (;;) {
        pattern.lastIndex = next;
        const found = pattern.exec(window);
        if (!found || found.index >= WINDOW) break;
        const end = found.index + found[0].length;
        next = Math.max(end, found.index + 1);
        yield { start: base + found.index, end: base + end };
      }
      start = base + Math.max(next, WINDOW);
    }
  }

  find(pattern: RegExp, range: Range): Range | undefined {
    return this.matches(pattern, range).next().value;
  }

  /** From `start` to the end of its line. */
  restOfLine(start: number): Range {
    return { start, end: start + this.content.slice(start, start + REACH).search(/[\r\n]|$/) };
  }

  lineAt(offset: number): Range {
    const before = this.content.slice(Math.max(offset - REACH, 0), offset);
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
    const column =
      start - lineStart + (this.content.slice(lineStart, lineStart + 1) === "\uFEFF" ? 0 : 1);
    return { source: this.name, field: fieldName(path), line, column, start, end };
  }

  error(reason: string, range: Range, path?: Path): InputError {
    return new InputError(reason, this.place(range, publicPart(path)));
  }

  warn(reason: string, range: Range, path?: Path): void {
    if (this.warnings.length < MAX_WARNINGS) {
      this.warnings.push(withPlace(reason, this.place(range, publicPart(path))));
    } else if (this.warnings.length === MAX_WARNINGS) {
      this.warnings.push(
        withPlace("further warnings about this text are left out", { source: this.name }),
      );
    }
  }
}

/** Below a field that is not kept, such as a Secret's `data`, the keys are private too. */
function publicPart(path: Path = []): Path {
  const last = path.findIndex(
    (key) =>
      typeof key === "string" && (key === "annotations" || !(isFieldName(key) || LISTS.has(key))),
  );
  return last < 0 ? path : path.slice(0, last + 1);
}

/** `spec.containers[0].resources.limits["example.com/gpu"]`. */
export function fieldName(path: Path): string | undefined {
  const parts = path.map((key) =>
    typeof key === "string" && /^[\w-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  return parts.join("").replace(/^\./, "") || undefined;
}
