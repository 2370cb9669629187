import type { Manifest } from "../../engine/scenario.ts";
import { COMMANDS, findCommand, flagsOf } from "./catalogue.ts";
import type { Cluster } from "./cluster.ts";
import type { Command } from "./command.ts";
import { flagOf, type Flag } from "./flags.ts";
import { nameOf } from "./json.ts";
import { findKind, type Kind } from "./kinds.ts";
import { PROGRAMS } from "./shell.ts";

export interface Completion {
  /** The end of the text, which any of the candidates would replace. */
  typed: string;
  candidates: string[];
}

/** What could finish the last word of `text`. */
export async function complete(text: string, cluster: Cluster): Promise<Completion> {
  const words = (text.split(/[\n;|&]/).at(-1) ?? "").trimStart().split(/\s+/);
  const typed = words.pop() ?? "";
  const all = await candidatesAfter(words, typed, cluster);
  return { typed, candidates: [...new Set(all)].filter((one) => one.startsWith(typed)).sort() };
}

/** What can be filled in without choosing. A finished word gets its space. */
export function sharedStart([first = "", ...others]: string[]): string {
  if (others.length === 0) return /[=/]$|^$/.test(first) ? first : `${first} `;
  let length = 0;
  while (length < first.length && others.every((other) => other[length] === first[length]))
    length++;
  return first.slice(0, length);
}

async function candidatesAfter([program, ...words]: string[], typed: string, cluster: Cluster) {
  if (program === undefined) return ["kubectl", "help", "clear"];
  if (!PROGRAMS.includes(program)) return [];
  const namespace = /(?:^| )(?:-n|--namespace)[ =]?(\S+)/.exec(words.join(" "))?.[1] ?? "default";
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
    if (name === "for") return (await names("pods")).map((pod) => `pod/${pod}`);
    return /^[A-Z=]*$/.test(value) ? [] : value.split("|");
  };

  const { command, name, rest } = findCommand(words);
  const flags = (command ? flagsOf(command) : ["-n, --namespace=NAME"]).map(flagOf);
  const taking = (word = "") =>
    flags.find(({ name, short, value }) => value && [`--${name}`, `-${short}`].includes(word));
  const [attached, before] = [taking(/^([^=]*)=/.exec(typed)?.[1]), taking(words.at(-1))];
  if (before) return valuesOf(before);
  if (attached) return (await valuesOf(attached)).map((value) => typed.replace(/=.*/, "=") + value);
  if (typed.startsWith("-")) return flags.map(({ name, value }) => `--${name}${value ? "=" : ""}`);

  const verbs = COMMANDS.map((one) => one.name.split(" "))
    .filter((parts) => name.every((part, index) => parts[index] === part))
    .flatMap((parts) => parts[name.length] ?? []);
  if (!command || verbs.length) return verbs;
  const args = rest.filter((word, index) => !word.startsWith("-") && !taking(rest[index - 1]));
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
  return takes === "any" ? kinds.map(({ plural }) => plural) : takes;
}
