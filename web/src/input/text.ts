import type { Refusal } from "../engine/protocol.ts";
import { InputError, type Place, withPlace } from "./input-error.ts";

export type Path = Refusal["path"];

/** Offsets into a source's text. */
export interface Range {
  start: number;
  end: number;
}

const MAX_WARNINGS = 20;

/** A source's text, which turns offsets into places. */
export class Text {
  readonly name: string | undefined;
  readonly content: string;
  readonly warnings: string[] = [];

  constructor(name: string | undefined, content: string) {
    this.name = name;
    this.content = content;
  }

  slice({ start, end }: Range): string {
    return this.content.slice(start, end);
  }

  /** From `start` to the end of its line. */
  restOfLine(start: number): Range {
    const lineEnd = /[\r\n]|$/g;
    lineEnd.lastIndex = start;
    return { start, end: lineEnd.exec(this.content)?.index ?? start };
  }

  lineAt(offset: number): Range {
    let start = offset;
    while (start > 0 && !"\r\n\uFEFF".includes(this.content[start - 1])) start--;
    return this.restOfLine(start);
  }

  /** Counts lines from the top, so it is for errors and warnings only. */
  place({ start, end }: Range, path: Path = []): Place {
    let line = 1;
    for (const lineBreak of this.content.matchAll(/\r\n?|\n/g)) {
      if (lineBreak.index >= start) break;
      line++;
    }
    const column = start - this.lineAt(start).start + 1;
    return { source: this.name, field: fieldName(path), line, column, start, end };
  }

  error(reason: string, range: Range, path?: Path): InputError {
    return new InputError(reason, this.place(range, path));
  }

  warn(reason: string, range: Range, path?: Path): void {
    if (this.warnings.length < MAX_WARNINGS) {
      this.warnings.push(withPlace(reason, this.place(range, path)));
    } else if (this.warnings.length === MAX_WARNINGS) {
      this.warnings.push(
        withPlace("further warnings about this text are left out", { source: this.name }),
      );
    }
  }
}

/** `spec.containers[0].resources.limits["example.com/gpu"]`. */
export function fieldName(path: Path): string | undefined {
  const parts = path.map((key) =>
    typeof key === "string" && /^[\w-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  return parts.join("").replace(/^\./, "") || undefined;
}
