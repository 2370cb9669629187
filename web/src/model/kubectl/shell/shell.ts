import { Failure, fail } from "../failure.ts";
import { expandToArguments, expandWhole, type Scope } from "./expand.ts";
import { HOME, LONGEST_TEXT } from "./home.ts";
import { flagsFor, type Machine } from "./program.ts";
import { findProgram, usageOf } from "./programs/catalogue.ts";
import { parseScript, plainText, type Script, type Stage, type Word } from "./syntax.ts";

export interface Output {
  /** A `note` is the page's own; the others are what a real shell would show. */
  stream: "out" | "warning" | "error" | "note";
  text: string;
}

export interface Outcome {
  outputs: Output[];
  /** That of the last command. */
  status: number;
  /** Whether that is not 0, or any command has shown an error. */
  failed: boolean;
  /** Whether what was on the screen before should go. */
  clears: boolean;
}

type Sink = (text: string, stream: Output["stream"]) => void;

/** What a command inherits from those around it. */
interface Context {
  input?: string;
  /** The screen, the output and the errors. */
  sinks: Sink[];
  /** The variables that hold only for it. */
  variables: ReadonlyMap<string, string>;
  /** The aliases that led to it, which are not expanded again. */
  aliases: string[];
}

/** A script may call itself, and nothing can interrupt it. */
const MOST_COMMANDS = 1000;
const ASSIGNMENT = /^([A-Za-z_]\w*)=/;

/** It ends the whole script, and not only one command. */
class Runaway extends Failure {}

/** Runs what is typed, one text at a time. */
export class Shell {
  readonly #machine: Machine;
  #status = 0;
  #commandsLeft = 0;
  #clear = () => {};

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** It never rejects: a failure is part of the outcome. */
  async run(source: string): Promise<Outcome> {
    const written: Output[] = [];
    let clears = false;
    const screen: Sink = (text, stream) => {
      const last = written.at(-1);
      if (last?.stream === stream) last.text = appended(last.text, text);
      else if (text) written.push({ stream, text });
    };
    this.#clear = () => {
      written.length = 0;
      clears = true;
    };
    this.#commandsLeft = MOST_COMMANDS;
    const context = { sinks: [screen, screen, screen], variables: new Map(), aliases: [] };
    try {
      // Commands are shown with a prompt before them, which is easily copied too.
      await this.#script(parseScript(source.replace(/^\s*\$ /, "")), context);
    } catch (error) {
      this.#status = report(error as Error, context);
    }
    const outputs = written.map(({ stream, text }) => ({ stream, text: text.replace(/\n$/, "") }));
    const failed = this.#status !== 0 || outputs.some(({ stream }) => stream === "error");
    return { outputs, status: this.#status, failed, clears };
  }

  async #script(script: Script, context: Context): Promise<number> {
    for (const { stages, after } of script) {
      if (after === (this.#status ? "&&" : "||")) continue;
      let { input } = context;
      for (const stage of stages.slice(0, -1))
        input = await captured({ ...context, input }, (piped) => this.#stage(stage, piped));
      this.#status = await this.#stage(stages[stages.length - 1], { ...context, input });
    }
    return this.#status;
  }

  async #stage(stage: Stage, outer: Context): Promise<number> {
    const context = { ...outer, sinks: [...outer.sinks] };
    try {
      await this.#redirect(stage, context);
      return await (stage.loop
        ? this.#loop(stage.words, stage.loop, context)
        : this.#command(stage.words, context));
    } catch (error) {
      if (error instanceof Runaway) throw error;
      return report(error as Error, context);
    }
  }

  async #redirect({ redirections }: Stage, context: Context): Promise<void> {
    const { home } = this.#machine;
    for (const { operator, streams, target } of redirections) {
      const text = await expandWhole(target, this.#scope(context));
      if (operator === "<<") {
        context.input = text;
      } else if (operator === "<") {
        context.input = home.read(text);
        if (context.input === undefined) throw new Failure(`${text}: No such file or directory`);
      } else if (operator === ">&") {
        if (!/^[12]$/.test(text)) fail("syntax error: >& takes 1 or 2, as in 2>&1");
        context.sinks[streams[0]] = context.sinks[Number(text)];
      } else {
        if (!text) fail(`${operator} needs the name of a file`);
        home.write(text, operator === ">>" ? (home.read(text) ?? "") : "");
        const path = home.resolve(text);
        for (const stream of streams)
          context.sinks[stream] = (more) => home.write(path, (home.read(path) ?? "") + more);
      }
    }
  }

  async #loop(words: Word[], { variable, body }: Required<Stage>["loop"], context: Context) {
    let status = 0;
    for (const value of await this.#arguments(words, context)) {
      this.#count();
      this.#machine.home.variables.set(variable, value);
      status = await this.#script(body, context);
    }
    return status;
  }

  async #command(written: Word[], outer: Context): Promise<number> {
    const { home } = this.#machine;
    const words = [...written];
    const variables = new Map(outer.variables);
    const context = { ...outer, variables };
    const onlyAssigns = written.every(assignedBy);
    for (let name; (name = assignedBy(words[0]));) {
      const text = await expandWhole(words.shift() ?? [], this.#scope(context));
      (onlyAssigns ? home.variables : variables).set(name, text.slice(name.length + 1));
    }

    const alias = plainText(words[0]) ?? "";
    const meaning = context.aliases.includes(alias) ? undefined : home.aliases.get(alias);
    if (meaning === undefined) return this.#program(await this.#arguments(words, outer), context);
    this.#count();
    const script = parseScript(meaning);
    script
      .at(-1)
      ?.stages.at(-1)
      ?.words.push(...words.slice(1));
    return this.#script(script, { ...context, aliases: [...context.aliases, alias] });
  }

  async #arguments(words: Word[], context: Context): Promise<string[]> {
    const scope = this.#scope(context);
    const exports = plainText(words[0]) === "export";
    let texts: string[] = [];
    for (const word of words) {
      const expand = exports && assignedBy(word) ? expandWhole : expandToArguments;
      texts = texts.concat(await expand(word, scope));
    }
    return texts;
  }

  async #program([name, ...words]: string[], context: Context): Promise<number> {
    if (name === undefined) return 0;
    this.#count();
    const program = findProgram(name);
    const [screen, output, errors] = context.sinks;
    const write = (text: string) => output(text, "out");
    if (program.flags && words.includes("--help")) {
      write(usageOf(program));
      return 0;
    }
    const status = await program.run({
      ...this.#machine,
      name,
      words,
      flags: flagsFor(program, name, words),
      input: context.input,
      write,
      warn: (line) => errors(`${line}\n`, "warning"),
      note: (text) => screen(`${text}\n`, "note"),
      clear: this.#clear,
      variable: (wanted) => this.#variable(wanted, context),
      runWords: (inner) => {
        const quoted = inner.map((text) => [{ text, quoted: true }]);
        return this.#stage({ words: quoted, redirections: [] }, { ...context, input: undefined });
      },
      runScript: (source, args = []) => {
        const numbered = args.map((arg, index) => [String(index + 1), arg] as const);
        const variables = new Map([...context.variables, ...numbered, ["@", args.join(" ")]]);
        return this.#script(parseScript(source), { ...context, variables });
      },
    });
    return status ?? 0;
  }

  #count(): void {
    if (this.#commandsLeft-- <= 0)
      throw new Runaway(`error: stopped after ${MOST_COMMANDS} commands`);
  }

  #variable(name: string, { variables }: Context): string {
    const { home } = this.#machine;
    if (name === "?") return String(this.#status);
    if (name === "HOME" || name === "PWD") return name === "HOME" ? HOME : home.folder;
    return variables.get(name) ?? home.variables.get(name) ?? "";
  }

  #scope(context: Context): Scope {
    return {
      home: this.#machine.home,
      variable: (name) => this.#variable(name, context),
      outputOf: (script) => captured(context, (inner) => this.#script(script, inner)),
    };
  }
}

function assignedBy([first]: Word = []): string | undefined {
  return first && "text" in first && !first.quoted ? ASSIGNMENT.exec(first.text)?.[1] : undefined;
}

async function captured(context: Context, run: (inner: Context) => Promise<number>) {
  let output = "";
  const sink = (text: string) => void (output = appended(output, text));
  await run({ ...context, sinks: context.sinks.with(1, sink) });
  return output;
}

function appended(text: string, more: string): string {
  if (text.length + more.length > LONGEST_TEXT) throw new Runaway("error: too much output");
  return text + more;
}

/** Gives the exit status. */
function report(error: Error, { sinks: [screen, , errors] }: Context): number {
  const cause = error.name === "AbortError" ? "stopped; nothing has changed" : error.message;
  const failure = error instanceof Failure ? error : new Failure(`error: ${cause}`);
  errors(`${failure.message}\n`, "error");
  // Advice on an error that was sent elsewhere would make no sense.
  if (failure.note && errors === screen) screen(`${failure.note}\n`, "note");
  return 1;
}
