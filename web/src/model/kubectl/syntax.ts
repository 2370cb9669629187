// As much of a POSIX shell's syntax as kubectl commands are written in. Nothing is expanded.
import { Failure, fail, unsupported } from "./failure.ts";

export interface Invocation {
  words: string[];
  /** A here-document. */
  input?: string;
}

export interface Pipeline {
  stages: Invocation[];
  /** It follows `&&`. */
  needsSuccess: boolean;
}

/** More lines could complete it. */
export class Unfinished extends Failure {
  constructor(wanted: string) {
    super(`error: the command ends before ${wanted}`);
  }
}

export function parseScript(source: string): Pipeline[] {
  return new Parser(source.replace(/\r\n?/g, "\n")).script();
}

/** Whether Enter should start another line instead of running the text. */
export function isUnfinished(source: string): boolean {
  try {
    parseScript(source);
    return false;
  } catch (error) {
    return error instanceof Unfinished;
  }
}

interface HereDocument {
  reader: Invocation;
  delimiter: string;
  quoted: boolean;
  stripsTabs: boolean;
}

const EXPANSION = /`|\$[\w({]/;

class Parser {
  readonly #source: string;
  #at = 0;
  readonly #opened: HereDocument[] = [];

  constructor(source: string) {
    this.#source = source;
  }

  script(): Pipeline[] {
    const pipelines: Pipeline[] = [];
    let stage: Invocation = { words: [] };
    let joiner = "";
    const endStage = (operator: string) => {
      if (stage.words.length === 0) {
        if (operator !== "\n") fail(`syntax error: no command before ${operator}`);
        return;
      }
      if (joiner !== "|") pipelines.push({ stages: [], needsSuccess: joiner === "&&" });
      pipelines.at(-1)?.stages.push(stage);
      [stage, joiner] = [{ words: [] }, operator];
    };
    while (this.#skipBlanks()) {
      const operator = this.#take(/\n|;|&&|\|\|?|<<-?|[<>&()]/y);
      if (operator === undefined) stage.words.push(this.#word());
      else if (operator.startsWith("<<")) this.#openDocument(stage, operator === "<<-");
      else if (["\n", ";", "&&", "|"].includes(operator)) endStage(operator);
      else
        unsupported(`the shell's ${operator}`, "If it is part of an argument, put that in quotes.");
      if (operator === "\n") this.#readDocuments();
    }
    endStage("\n");
    this.#readDocuments();
    if (joiner === "|" || joiner === "&&") throw new Unfinished(`a command follows ${joiner}`);
    return pipelines;
  }

  /** Whether anything is left. */
  #skipBlanks(): boolean {
    this.#take(/(?:[^\S\n]|\\\n)*(?:#.*)?/y);
    return this.#at < this.#source.length;
  }

  #word(): string {
    let word = "";
    for (let part; (part = this.#part()) !== undefined;) word += part;
    return word;
  }

  #part(): string | undefined {
    const next = this.#source[this.#at];
    if (next === "'") return this.#need(/'[^']*'/y, "its closing '").slice(1, -1);
    if (next === "\\") return this.#need(/\\./sy, "the line after \\").slice(1).replace("\n", "");
    if (next !== '"') return literal(this.#take(/[^\s'"\\;&|<>()]+/y), this.#source[this.#at]);
    const inside = this.#need(/"(?:[^"\\]|\\.)*"/sy, 'its closing "').slice(1, -1);
    literal(inside.replace(/\\./gs, ""));
    return inside.replace(/\\([$`"\\])|\\\n/g, "$1");
  }

  #openDocument(reader: Invocation, stripsTabs: boolean): void {
    this.#skipBlanks();
    const start = this.#at;
    const delimiter = this.#word();
    if (!delimiter) fail("syntax error: << needs a word, as in <<EOF");
    const quoted = this.#source.slice(start, this.#at) !== delimiter;
    this.#opened.push({ reader, delimiter, quoted, stripsTabs });
  }

  #readDocuments(): void {
    for (const { reader, delimiter, quoted, stripsTabs } of this.#opened.splice(0)) {
      let input = "";
      for (;;) {
        const written = this.#need(/[^\n]+\n?|\n/y, `a line that says ${delimiter}`);
        const line = stripsTabs ? written.replace(/^\t+/, "") : written;
        if (line.trimEnd() === delimiter) break;
        input += line;
      }
      if (!quoted && EXPANSION.test(input)) {
        unsupported("shell expansion", `To keep $ and \` as they are, write <<'${delimiter}'.`);
      }
      reader.input = input;
    }
  }

  #take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#source)?.[0];
    this.#at += found?.length ?? 0;
    return found;
  }

  #need(pattern: RegExp, wanted: string): string {
    const found = this.#take(pattern);
    if (found === undefined) throw new Unfinished(wanted);
    return found;
  }
}

function literal(part: string | undefined, following = ""): string | undefined {
  if (part && EXPANSION.test(part + following)) {
    unsupported("shell expansion", "To keep $ and ` as they are, use single quotes.");
  }
  return part;
}
