import type { Cluster } from "../cluster.ts";
import type { Reader } from "../command.ts";
import { Failure } from "../failure.ts";
import { flagOf, Flags } from "../flags.ts";
import type { Home } from "./home.ts";

/** Gives the text that was saved, or nothing if the editor was left without saving. */
export type Editor = (file: { name: string; text: string }) => Promise<string | undefined>;

export interface Machine {
  cluster: Cluster;
  read: Reader;
  home: Home;
  edit?: Editor;
}

/** One run of a program. */
export interface Process extends Machine {
  name: string;
  /** Those after its name. */
  words: string[];
  flags: Flags;
  /** A here-document, or what was piped in. */
  input: string | undefined;
  write: (text: string) => void;
  /** A line of its standard error. */
  warn: (line: string) => void;
  /** The page's own words, which a real program would not print. */
  note: (text: string) => void;
  /** Empties the transcript. */
  clear: () => void;
  variable: (name: string) => string;
  /** These two give the exit status. */
  runWords: (words: string[]) => Promise<number>;
  runScript: (source: string, args?: string[]) => Promise<number>;
}

export interface Program {
  /** Help shows the first. */
  names: string[];
  /** What follows the name. */
  usage: string;
  /** As help shows them. Without these, the program reads its `words` itself. */
  flags?: string[];
  /** The flag for which `-5` stands. */
  numberFlag?: string;
  /** Gives its exit status, if that may be other than 0 without a `Failure`. */
  run(process: Process): Promise<number | void> | number | void;
}

export function flagsFor({ flags, numberFlag }: Program, name: string, words: string[]): Flags {
  if (!flags) return new Flags(name, [], []);
  const takingValues = flags.map(flagOf).flatMap(({ short, value }) => (value ? `-${short}` : []));
  const end = [...words, "--"].indexOf("--");
  const spelled = words.map((word, at) =>
    numberFlag && at < end && /^-\d+$/.test(word) && !takingValues.includes(words[at - 1])
      ? `--${numberFlag}=${word.slice(1)}`
      : word,
  );
  return new Flags(name, flags, spelled);
}

export function complain({ name }: Process, reason: string, note?: string): never {
  throw new Failure(`${name}: ${reason}`, note);
}

/** With `-`, the input. */
export function readFile(process: Process, path: string): string {
  const { home, input } = process;
  if (path === "-") {
    return input ?? complain(process, "nothing to read", "Name a file, or use a pipe or <<EOF.");
  }
  const reason = home.isFolder(path) ? "Is a directory" : "No such file or directory";
  return home.read(path) ?? complain(process, `${path}: ${reason}`, noteOnPath(home.resolve(path)));
}

/** For the places in which people look for a control plane. */
export function noteOnPath(path: string): string | undefined {
  return /^\/(etc|var|usr)(\/|$)|\/\.kube\b/.test(path)
    ? "Nodes and the control plane are simulated, and have no files. Use kubectl describe and kubectl config."
    : undefined;
}

/** Of the files one after the other or, without any, of the input. */
export function readAll(process: Process, paths = process.flags.operands): string {
  return (paths.length ? paths : ["-"]).map((path) => readFile(process, path)).join("");
}

export function linesOf(text: string): string[] {
  return text ? text.replace(/\n$/, "").split("\n") : [];
}

export function textOf(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
