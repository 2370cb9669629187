// As much of a shell's syntax as people type around kubectl.
import { Failure, fail, unsupported } from "../failure.ts";

/** What is `quoted` is neither split at spaces nor matched with file names. */
export type Part = ({ text: string } | { variable: string } | { script: Script }) & {
  quoted: boolean;
};
export type Word = Part[];

export interface Redirection {
  /** `<<` is also for `<<<`: its `target` is the input itself. */
  operator: "<" | "<<" | ">" | ">>" | ">&";
  /** Those that it writes: 1 is the output, and 2 the errors. */
  streams: number[];
  target: Word;
}

export interface Stage {
  /** A command, or the values that a loop goes through. */
  words: Word[];
  loop?: { variable: string; body: Script };
  redirections: Redirection[];
}

export interface Pipeline {
  stages: Stage[];
  /** The operator before it. */
  after: string;
}

export type Script = Pipeline[];

/** More lines could complete it. */
class Unfinished extends Failure {
  constructor(wanted: string) {
    super(`error: the command ends before ${wanted}`);
  }
}

export function parseScript(source: string): Script {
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

/** The text of a word that has no quotes and nothing to expand. */
export function plainText([first, ...others]: Word = []): string | undefined {
  return first && "text" in first && !first.quoted && !others.length ? first.text : undefined;
}

interface HereDocument {
  redirection: Redirection;
  delimiter: string;
  quoted: boolean;
  stripsTabs: boolean;
}

const DEEPEST = 20;
const KEYWORDS = /^(if|then|else|fi|while|until|case|function|do|done|\{|\})$/;

class Parser {
  readonly #source: string;
  #at = 0;
  #depth: number;
  readonly #opened: HereDocument[] = [];

  constructor(source: string, depth = 0) {
    [this.#source, this.#depth] = [source, depth];
  }

  /** Up to the end of the text, or to `closer`. */
  script(closer?: { pattern: RegExp; name: string }): Script {
    if (++this.#depth > DEEPEST) fail("syntax error: commands are nested too deeply");
    const script: Script = [];
    let after = ";";
    for (;;) {
      const hasMore = this.#skipLines();
      if (!hasMore && after !== ";") throw new Unfinished(`a command follows ${after}`);
      if (!hasMore && closer) throw new Unfinished(closer.name);
      if (!hasMore || (after === ";" && closer && this.#take(closer.pattern))) break;
      if (after !== "|") script.push({ stages: [], after });
      script.at(-1)?.stages.push(this.#stage());
      after = this.#take(/&&|\|\|?|;/y) ?? ";";
    }
    if (!closer) this.#readDocuments();
    this.#depth--;
    return script;
  }

  #stage(): Stage {
    const stage = this.#take(/for[ \t]/y) ? this.#loop() : { words: [], redirections: [] };
    while (this.#skipBlanks() && !this.#sees(/[\n;|)]|&&/y)) {
      if (this.#sees(/[<>]?\(|&(?!>)/y)) this.#refuseOperator();
      const operator = this.#take(/[12&]?>[>&]?|<<[<-]?|</y);
      if (operator) stage.redirections.push(this.#redirection(operator));
      else if (stage.loop) fail("syntax error: put ; between done and the next command");
      else stage.words.push(this.#word());
    }
    if (!stage.loop && stage.words.length + stage.redirections.length === 0)
      fail(`syntax error: no command before ${this.#take(/&&|\|\|?|./y)}`);
    const keyword = stage.loop ? "" : (plainText(stage.words[0]) ?? "");
    if (KEYWORDS.test(keyword))
      unsupported(`"${keyword}" here`, "There are &&, || and: for x in a b; do …; done");
    return stage;
  }

  #refuseOperator(): never {
    if (/\bcompletion\b/.test(this.#source))
      throw new Failure("Completion is already on: press Tab.");
    unsupported(
      `the shell's ${this.#take(/[<>]?./y)}`,
      "If it is part of an argument, put that in quotes.",
    );
  }

  #loop(): Stage {
    const misuse = () => fail("syntax error: write a loop as: for x in a b; do …; done");
    this.#skipBlanks();
    const [variable] = (this.#take(/[A-Za-z_]\w*[ \t]+in\b/y) ?? misuse()).split(/\s/);
    const words: Word[] = [];
    while (this.#skipBlanks() && !this.#sees(/[\n;&|<>()]/y)) words.push(this.#word());
    this.#take(/;/y);
    if (!this.#skipLines()) throw new Unfinished("do");
    if (!this.#take(/do(?=\s|$)/y)) misuse();
    const body = this.script({ pattern: /done(?![^\s;&|<>)])/y, name: "done" });
    return { words, loop: { variable, body }, redirections: [] };
  }

  #redirection(written: string): Redirection {
    this.#skipBlanks();
    const target = this.#word();
    if (target.length === 0) fail(`syntax error: ${written} needs a word after it`);
    const [, stream, operator] = /^([12&]?)(.*)$/.exec(written) ?? [];
    if (operator === "<<<")
      return { operator: "<<", streams: [], target: [...target, { text: "\n", quoted: true }] };
    if (operator.startsWith(">")) {
      const streams = stream === "&" ? [1, 2] : [Number(stream || 1)];
      return { operator: operator as Redirection["operator"], streams, target };
    }
    if (operator === "<") return { operator, streams: [], target };
    const redirection: Redirection = { operator: "<<", streams: [], target: [] };
    this.#opened.push({
      redirection,
      delimiter: target.map((part) => ("text" in part ? part.text : "")).join(""),
      quoted: target.some(({ quoted }) => quoted),
      stripsTabs: operator === "<<-",
    });
    return redirection;
  }

  #readDocuments(): void {
    for (const { redirection, delimiter, quoted, stripsTabs } of this.#opened.splice(0)) {
      let text = "";
      for (;;) {
        const written = this.#need(/[^\n]+\n?|\n/y, `a line that says ${delimiter}`);
        const line = stripsTabs ? written.replace(/^\t+/, "") : written;
        if (line.trimEnd() === delimiter) break;
        text += line;
      }
      redirection.target = quoted
        ? [{ text, quoted }]
        : this.#closed(text, (parser) => parser.#quotedParts(/[^\\$`]+/y, /\\[$`\\\n]/y));
    }
  }

  /** Parses a text that has ended, so that no further line could complete it. */
  #closed<Result>(text: string, parse: (parser: Parser) => Result): Result {
    try {
      return parse(new Parser(text, this.#depth));
    } catch (error) {
      throw error instanceof Unfinished ? new Failure(error.message, error.note) : error;
    }
  }

  #word(): Word {
    const parts: Word = [];
    for (let more; (more = this.#parts());) parts.push(...more);
    return parts;
  }

  #parts(): Word | undefined {
    const next = this.#source[this.#at];
    if (next === "'")
      return [{ text: this.#need(/'[^']*'/y, "its closing '").slice(1, -1), quoted: true }];
    if (next === "\\") {
      const text = this.#need(/\\./sy, "the line after \\").slice(1);
      return text === "\n" ? [] : [{ text, quoted: true }];
    }
    if (this.#take(/"/y)) {
      const parts = this.#quotedParts(/[^"\\$`]+/y, /\\[$`"\\\n]/y);
      this.#need(/"/y, 'its closing "');
      return parts;
    }
    const expansion = this.#expansion(false);
    if (expansion) return [expansion];
    const text = this.#take(/[^\s'"\\;&|<>()$`]+|\$/y);
    return text === undefined ? undefined : [{ text, quoted: false }];
  }

  #quotedParts(plain: RegExp, escape: RegExp): Word {
    const parts: Word = [{ text: "", quoted: true }];
    for (;;) {
      const expansion = this.#expansion(true);
      const text = expansion
        ? ""
        : (this.#take(plain) ??
          this.#take(escape)?.slice(1).replace("\n", "") ??
          this.#take(/[\\$]/y));
      if (text === undefined) return parts;
      parts.push(expansion ?? { text, quoted: true });
    }
  }

  #expansion(quoted: boolean): Part | undefined {
    const named = this.#take(/\$(?:[A-Za-z_]\w*|[\d?@]|\{\w+\})/y);
    if (named) return { variable: named.replace(/[${}]/g, ""), quoted };
    if (this.#sees(/\$(?:\{|\(\()/y))
      unsupported(
        "this use of $",
        "There are $NAME, ${NAME} and $(COMMAND). Single quotes keep a $.",
      );
    if (this.#take(/\$\(/y))
      return { script: this.script({ pattern: /\)/y, name: "its closing )" }), quoted };
    if (!this.#sees(/`/y)) return undefined;
    const inside = this.#need(/`[^`]*`/y, "its closing `").slice(1, -1);
    return { script: this.#closed(inside, (parser) => parser.script()), quoted };
  }

  /** Whether anything is left. */
  #skipBlanks(): boolean {
    this.#take(/(?:[^\S\n]|\\\n)*(?:#[^\n]*)?/y);
    return this.#at < this.#source.length;
  }

  #skipLines(): boolean {
    while (this.#skipBlanks() && this.#take(/\n/y)) this.#readDocuments();
    return this.#at < this.#source.length;
  }

  #sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#source);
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
