// Reads the plain part of YAML that kubectl prints, several times faster than the general parser.
// It gives up at anything else, and at anything that needs an error or a warning.
import { EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE } from "js-yaml";
import { MAX_NESTING } from "../engine/limits.ts";
import type { Json, Manifest } from "../engine/scenario.ts";
import { resolveScalar } from "./scalars.ts";

const KEY = /[A-Za-z][\w./-]*:(?=[ \n])/y;
/** A whole value: plain ASCII without a comment or a key in it, quoted without escapes, or empty. */
const SIMPLE = /(?:(?:[\w/.$(]|-[\w-])[ -"$-~]*|"[ !#-[\]-~]*"|'[ -&(-~]*'|\{\}|\[\])\n/y;
const GIVE_UP = new Error();

/** `depth` is how far down its document the value is. */
export function printedYaml(source: string, depth: number): Json | undefined {
  try {
    return new PrintedYaml(source.includes("\r") ? source.replaceAll("\r\n", "\n") : source).read(
      depth,
    );
  } catch {
    return undefined;
  }
}

class PrintedYaml {
  readonly #source: string;
  /** The next character to read, and the start of its line. */
  #at = 0;
  #line = 0;

  constructor(source: string) {
    this.#source = source;
  }

  read(depth: number): Json {
    this.#startLine(0);
    const value = this.#collection(depth);
    if (this.#column >= 0) throw GIVE_UP;
    return value;
  }

  /** Below zero at the end. */
  get #column(): number {
    return this.#at < this.#source.length ? this.#at - this.#line : -1;
  }

  /** Goes to the first content at or after the start of a line. */
  #startLine(start: number): void {
    const source = this.#source;
    let at = (this.#line = start);
    for (; at < source.length; at++) {
      const code = source.charCodeAt(at);
      if (code === 0x0a) this.#line = at + 1;
      else if (code !== 0x20) break;
    }
    this.#at = at;
  }

  #nextLine(): void {
    this.#startLine(this.#source.indexOf("\n", this.#at) + 1 || this.#source.length);
  }

  #atDash(): boolean {
    return this.#source.startsWith("- ", this.#at);
  }

  #keyEnd(): number {
    KEY.lastIndex = this.#at;
    return KEY.test(this.#source) ? KEY.lastIndex : 0;
  }

  #collection(depth: number, name?: string): Json {
    if (depth >= MAX_NESTING - 1) throw GIVE_UP;
    const column = this.#column;
    if (!this.#atDash()) return this.#mapping(column, depth, name);
    const items: Json[] = [];
    while (this.#column === column && this.#atDash()) {
      this.#at += 2;
      items.push(this.#keyEnd() ? this.#collection(depth + 1) : this.#scalar(column));
    }
    return items;
  }

  #mapping(column: number, depth: number, name?: string): Manifest {
    const mapping: Manifest = {};
    do {
      const end = this.#keyEnd();
      const key = this.#source.slice(this.#at, end - 1);
      if (!end || Object.hasOwn(mapping, key) || resolveScalar(key) !== key) throw GIVE_UP;
      if (this.#source[end] === " ") {
        this.#at = end + 1;
        mapping[key] = this.#scalar(column);
        continue;
      }
      this.#startLine(end + 1);
      const inside = () => this.#column > column || (this.#column === column && this.#atDash());
      if (!inside()) mapping[key] = null;
      else if (key !== "managedFields" || name !== "metadata")
        mapping[key] = this.#collection(depth + 1, key);
      // Nothing reads them, and they are about half of an object that is printed with them.
      else while (inside()) this.#skipLine();
    } while (this.#column === column);
    return mapping;
  }

  #skipLine(): void {
    const start = this.#at;
    this.#nextLine();
    if (this.#source.slice(start, this.#at).includes("&")) throw GIVE_UP;
  }

  /** `column` is that of the collection that holds it. */
  #scalar(column: number): Json {
    const start = (SIMPLE.lastIndex = this.#at);
    if (SIMPLE.test(this.#source)) {
      const written = this.#source.slice(start, SIMPLE.lastIndex - 1);
      this.#startLine(SIMPLE.lastIndex);
      if (this.#column <= column) {
        const first = written[0];
        if (first === '"' || first === "'") return written.slice(1, -1);
        if (first === "{" || first === "[") return first === "{" ? {} : [];
        if (!/: |[: ]$/.test(written)) return plain(written);
      }
    } else {
      if ("{[&*!".includes(this.#source[start])) throw GIVE_UP;
      this.#nextLine();
    }
    while (this.#column > column) this.#nextLine();
    const end = this.#column < 0 ? undefined : this.#line;
    return anyScalar(`${" ".repeat(column)}k: ${this.#source.slice(start, end)}`);
  }
}

/** The value of an entry that has escapes or several lines. */
function anyScalar(entry: string): Json {
  const events = parseEvents(entry, {});
  const value = events[3];
  if (events.length !== 6 || value.type !== EVENT_ID.SCALAR) throw GIVE_UP;
  if (value.anchorStart >= 0 || value.tagStart >= 0) throw GIVE_UP;
  const written = getScalarValue(entry, value);
  return value.style === SCALAR_STYLE.PLAIN ? plain(written) : written;
}

function plain(written: string): Json {
  const value = resolveScalar(written);
  if (typeof value !== "bigint" && typeof value !== "number") return value;
  if (!(Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER)) throw GIVE_UP;
  return Number(value);
}
