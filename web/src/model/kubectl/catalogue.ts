import type { Command } from "./command.ts";
import { apply } from "./commands/apply.ts";
import { cordon, uncordon } from "./commands/cordon.ts";
import { create, createDeployment, createNamespace, run } from "./commands/create.ts";
import { remove } from "./commands/delete.ts";
import { describe } from "./commands/describe.ts";
import { drain } from "./commands/drain.ts";
import { events } from "./commands/events.ts";
import { apiResources, get } from "./commands/get.ts";
import { annotate, label } from "./commands/label.ts";
import { patch } from "./commands/patch.ts";
import { taint } from "./commands/taint.ts";
import { rolloutRestart, scale, setResources } from "./commands/workloads.ts";
import { align } from "./print/layout.ts";

export const COMMANDS: Command[] = [
  ...[get, describe, events, apiResources],
  ...[apply, create, createDeployment, createNamespace, run, remove],
  ...[label, annotate, patch, scale, setResources, rolloutRestart],
  ...[taint, cordon, uncordon, drain],
];

export function flagsOf({ flags }: Command): string[] {
  return [...flags, "-n, --namespace=NAME", "-h, --help"];
}

/** Finds the command among the words after `kubectl`. Only a namespace or -h may come before it. */
export function findCommand(words: string[]): {
  command?: Command;
  name: string[];
  rest: string[];
} {
  const isNamespace = (index: number) => ["-n", "--namespace"].includes(words[index - 1]);
  const plain = [...words.keys()].filter(
    (index) => !words[index].startsWith("-") && !isNamespace(index),
  );
  for (const taken of [plain.slice(0, 2), plain.slice(0, 1)]) {
    const name = taken.map((index) => words[index]);
    const command = COMMANDS.find((one) =>
      [one.name, ...(one.aliases ?? [])].includes(name.join(" ")),
    );
    if (command) return { command, name, rest: words.filter((_, index) => !taken.includes(index)) };
  }
  return { name: plain.slice(0, 2).map((index) => words[index]), rest: [] };
}

export function help(command?: Command): string {
  if (!command) {
    const lines = COMMANDS.map(({ name, summary }) => `  ${name}\t${summary}`);
    return align(["Commands:", ...lines, "", "kubectl COMMAND --help lists a command's flags."], 3);
  }
  return [
    `${command.summary}.`,
    "\nExamples:",
    ...command.examples.map((example) => `  kubectl ${command.name} ${example}`.trimEnd()),
    "\nFlags:",
    ...flagsOf(command).map((flag) => `${flag.startsWith("--") ? "      " : "  "}${flag}`),
  ].join("\n");
}
