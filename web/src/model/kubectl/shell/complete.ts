import type { Manifest } from "../../../engine/scenario.ts";
import { COMMANDS, findCommand, flagsOf } from "../catalogue.ts";
import type { Cluster } from "../cluster.ts";
import type { Command } from "../command.ts";
import { flagOf, type Flag } from "../flags.ts";
import { nameOf } from "../json.ts";
import { findKind, type Kind } from "../kinds.ts";
import type { Home } from "./home.ts";
import { PROGRAMS } from "./programs/catalogue.ts";

export interface Completion {
  /** The end of the text, which any of the candidates would replace. */
  typed: string;
  candidates: string[];
}

/** What could finish the last word of `text`. */
export async function complete(text: string, cluster: Cluster, home: Home): Promise<Completion> {
  const words = (text.split(/[\n;|&(]/).at(-1) ?? "")
    .replace(/[<>]+/g, " > ")
    .trimStart()
    .split(/\s+/);
  const typed = words.pop() ?? "";
  const all = await candidatesAfter(words, typed, cluster, home);
  return { typed, candidates: [...new Set(all)].filter((one) => one.startsWith(typed)).sort() };
}

/** What can be filled in without choosing. A finished word gets its space. */
export function sharedStart([first = "", ...others]: string[]): string {
  if (others.length === 0) return /[=/.]$|^$/.test(first) ? first : `${first} `;
  let length = 0;
  while (length < first.length && others.every((other) => other[length] === first[length]))
    length++;
  return first.slice(0, length);
}

function candidatesAfter(words: string[], typed: string, cluster: Cluster, home: Home) {
  if (typed.startsWith("$")) return home.variables.names().map((name) => `$${name}`);
  const [first, ...rest] = words;
  if (first === undefined)
    return [...PROGRAMS.map(({ names }) => names[0]), "vim", "nano", ...home.aliases.names()];
  if (words.at(-1) === ">") return paths(typed, home);
  const [name, ...given] = (home.aliases.get(first) ?? first).trim().split(/\s+/);
  const program = PROGRAMS.find(({ names }) => names.includes(name));
  if (program?.names[0] === "kubectl") return ofKubectl([...given, ...rest], typed, cluster, home);
  return typed.startsWith("-") ? spellings((program?.flags ?? []).map(flagOf)) : paths(typed, home);
}

function paths(typed: string, home: Home): string[] {
  const folder = typed.slice(0, typed.lastIndexOf("/") + 1);
  const all = home.list(folder || ".").map((name) => folder + name);
  return all.map((path) => (home.isFolder(path) ? `${path}/` : path));
}

function spellings(flags: Flag[]): string[] {
  return flags.map(({ name, value }) => `--${name}${value ? "=" : ""}`);
}

async function ofKubectl(words: string[], typed: string, cluster: Cluster, home: Home) {
  const namespace =
    /(?:^| )(?:-n|--namespace)[ =]?(\S+)/.exec(words.join(" "))?.[1] ?? home.namespace;
  const kinds = await cluster.kinds();
  const names = async (type = "") => {
    const { kind, namespaced } = findKind(kinds, type) ?? {};
    const objects: Manifest[] = kind
      ? await cluster.objects({ kind, ...(namespaced && { namespace }) })
      : [];
    return objects.map(nameOf);
  };
  const valuesOf = async ({ name, value = "" }: Flag) => {
    if (name === "namespace") return names("ns");
    if (name === "context") return home.contexts.names();
    if (value === "FILE") return paths(typed.replace(/^-.*?=/, ""), home);
    if (value === "pod/NAME") return (await names("pods")).map((pod) => `pod/${pod}`);
    return /^[A-Z=:/]*$/.test(value) ? [] : value.split("|");
  };

  const { command, name, rest } = findCommand(words);
  const flags = (command ? flagsOf(command) : ["-n, --namespace=NAME"]).map(flagOf);
  const taking = (word = "") =>
    flags.find(({ name, short, value }) => value && [`--${name}`, `-${short}`].includes(word));
  const [attached, before] = [taking(/^([^=]*)=/.exec(typed)?.[1]), taking(words.at(-1))];
  if (before && !before.isValueOptional) return valuesOf(before);
  if (attached) return (await valuesOf(attached)).map((value) => typed.replace(/=.*/, "=") + value);
  if (typed.startsWith("-")) return spellings(flags);

  const args = rest.filter((word, index) => !word.startsWith("-") && !taking(rest[index - 1]));
  const said = [...name, ...args];
  // Short spellings are understood, and not offered.
  const verbs = COMMANDS.filter((one) =>
    [one.name, ...(one.aliases ?? [])].some((spelling) =>
      said.every((word, index) => spelling.split(" ")[index] === word),
    ),
  ).flatMap((one) => one.name.split(" ")[said.length] ?? []);
  if (!command || verbs.length) return verbs;
  if (command.takes === "contexts") return home.contexts.names();
  if (command.takes === "fields" && typed.includes("."))
    return (await import("../explain/explain.ts")).fieldsAfter(kinds, typed);
  return argumentsOf(command, args, typed, kinds, names);
}

async function argumentsOf(
  { takes }: Command,
  args: string[],
  typed: string,
  kinds: Kind[],
  names: (type: string) => Promise<string[]>,
): Promise<string[]> {
  if (!takes) return [];
  if (typed.includes("/")) {
    const [type] = typed.split("/");
    return (await names(type)).map((name) => `${type}/${name}`);
  }
  if (takes === "nodes" || args.length > 0) {
    const all = await names(takes === "nodes" ? takes : args[0]);
    return all.filter((name) => !args.includes(name));
  }
  return Array.isArray(takes) ? takes : kinds.map(({ plural }) => plural);
}
