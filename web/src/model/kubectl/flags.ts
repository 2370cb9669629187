import { parseDuration } from "./duration.ts";
import { fail, unsupported } from "./failure.ts";

export interface Flag {
  name: string;
  short?: string;
  /** Absent for a switch. `N` is a whole number; `a|b` are the usual values. */
  value?: string;
  /** Alone, it reads as `true`, and leaves the next word be. */
  isValueOptional: boolean;
}

/** Reads a flag as help shows it: `-A, --all-namespaces`, `--replicas=N`, `--color[=WHEN]`. */
export function flagOf(usage: string): Flag {
  const [, short, name, bracket, value] =
    /^(?:-(\w), )?--([\w-]+)(?:(\[?)=([^\]]+)\]?)?$/.exec(usage) ?? [];
  return { name, short, value, isValueOptional: !value || !!bracket };
}

/** Common flags of the real kubectl, which it would be untrue to call unknown. */
const REAL =
  /^(kubeconfig|server|as|cascade|dry-run|output|raw|local|prune|server-side|kustomize|[ko])$/;

/** A command's words, sorted into flags and arguments. */
export class Flags {
  readonly args: string[] = [];
  /** What follows `--`. */
  readonly rest: string[] = [];
  readonly #values = new Map<string, string[]>();
  readonly #known: Flag[];
  readonly #program: string;

  constructor(program: string, usages: string[], words: string[]) {
    this.#program = program;
    this.#known = usages.map(flagOf);
    const queue = [...words];
    for (let word; (word = queue.shift()) !== undefined;) {
      if (word === "--") this.rest.push(...queue.splice(0));
      else if (word.startsWith("--")) this.#readLong(word, queue);
      else if (/^-./.test(word)) this.#readShort(word, queue);
      else this.args.push(word);
    }
  }

  /** For a program to which `--` only ends the flags. */
  get operands(): string[] {
    return [...this.args, ...this.rest];
  }

  /** The same flags, as if that one had not been given. */
  without(name: string): Flags {
    const copy = new Flags(this.#program, [], []);
    for (const [other, values] of this.#values) if (other !== name) copy.#values.set(other, values);
    return copy;
  }

  text(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  all(name: string): string[] {
    return this.#values.get(name) ?? [];
  }

  /** A flag that may be repeated, or hold several values with commas between. */
  list(name: string): string[] {
    return this.all(name).flatMap((value) => value.split(",").filter(Boolean));
  }

  required(name: string): string {
    return this.text(name) ?? fail(`required flag(s) "${name}" not set`);
  }

  integer(name: string): number | undefined {
    return this.#values.has(name) ? Number(this.text(name)) : undefined;
  }

  /** In milliseconds. */
  duration(name: string): number | undefined {
    return parseDuration(this.text(name) ?? "");
  }

  on(name: string): boolean {
    return /^(1|t|true)$/i.test(this.text(name) ?? "");
  }

  #readLong(word: string, queue: string[]): void {
    const [, name, attached] = /^--([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    const flag = this.#known.find((known) => known.name === name);
    if (!flag) this.#refuseUnknown(`--${name}`, `unknown flag: --${name}`);
    const value = attached ?? (flag.isValueOptional ? "true" : queue.shift());
    this.#set(flag, value ?? this.#refuse(`flag needs an argument: --${name}`));
  }

  #readShort(word: string, queue: string[]): void {
    for (let letters = word.slice(1); letters; letters = letters.slice(1)) {
      const where = `'${letters[0]}' in -${letters}`;
      const flag = this.#known.find(({ short }) => short === letters[0]);
      if (!flag) this.#refuseUnknown(`-${letters[0]}`, `unknown shorthand flag: ${where}`);
      if (letters[1] === "=" && letters.length > 2) return this.#set(flag, letters.slice(2));
      if (flag.value) {
        const value = letters.slice(1) || queue.shift();
        return this.#set(flag, value ?? this.#refuse(`flag needs an argument: ${where}`));
      }
      this.#set(flag, "true");
    }
  }

  #set({ name, short, value: form }: Flag, value: string): void {
    const cause = faultOf(value, form);
    if (cause) {
      const flag = `${short ? `-${short}, ` : ""}--${name}`;
      this.#refuse(`invalid argument "${value}" for "${flag}" flag: ${cause}`);
    }
    this.#values.set(name, [...this.all(name), value]);
  }

  #refuseUnknown(flag: string, reason: string): never {
    if (this.#program.startsWith("kubectl") && REAL.test(flag.replace(/^-+/, "")))
      unsupported(`${this.#program} ${flag}`);
    this.#refuse(reason, "Flags that are not listed there are not supported in this page.");
  }

  #refuse(reason: string, note?: string): never {
    fail(`${reason}\nSee '${this.#program} --help' for usage.`, note);
  }
}

function faultOf(value: string, form: string | undefined): string | undefined {
  if (form === "DURATION" && parseDuration(value) === undefined)
    return `time: ${/^\d+$/.test(value) ? "missing unit in" : "invalid"} duration "${value}"`;
  const parser = form === "N" ? "ParseInt" : form ? undefined : "ParseBool";
  const isValid = !parser || (form ? /^[-+]?\d{1,15}$/ : /^([01tf]|true|false)$/i).test(value);
  return isValid ? undefined : `strconv.${parser}: parsing "${value}": invalid syntax`;
}
