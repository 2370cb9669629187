import type { Command } from "./command.ts";
import { apiResources, version } from "./commands/about.ts";
import { apply } from "./commands/apply.ts";
import { CONFIG } from "./commands/config.ts";
import { cordon, uncordon } from "./commands/cordon.ts";
import { create } from "./commands/create.ts";
import { remove } from "./commands/delete.ts";
import { describe } from "./commands/describe.ts";
import { drain } from "./commands/drain.ts";
import { edit } from "./commands/edit.ts";
import { events } from "./commands/events.ts";
import { explain } from "./commands/explain.ts";
import { CREATE_DATA } from "./commands/generate/data.ts";
import { CREATE_POLICIES } from "./commands/generate/policies.ts";
import { run } from "./commands/generate/run.ts";
import { CREATE_SERVICES, expose } from "./commands/generate/services.ts";
import { CREATE_WORKLOADS } from "./commands/generate/workloads.ts";
import { get } from "./commands/get.ts";
import { annotate, label } from "./commands/label.ts";
import { patch } from "./commands/patch.ts";
import { replace } from "./commands/replace.ts";
import { history, undo } from "./commands/rollout/history.ts";
import { status } from "./commands/rollout/status.ts";
import { pause, restart, resume } from "./commands/rollout/switches.ts";
import { scale } from "./commands/scale.ts";
import { setEnv } from "./commands/set-env.ts";
import { setImage, setResources, setSelector, setServiceAccount } from "./commands/set.ts";
import { taint } from "./commands/taint.ts";
import { wait } from "./commands/wait.ts";
import { fail, Failure } from "./failure.ts";
import { align } from "./print/layout.ts";

export const COMMANDS: Command[] = [
  ...[get, describe, events, wait, explain, apiResources, version],
  ...[run, create, ...CREATE_WORKLOADS, ...CREATE_POLICIES, ...CREATE_DATA, ...CREATE_SERVICES],
  ...[expose, apply, replace, remove, edit, label, annotate, patch, scale],
  ...[setImage, setResources, setEnv, setServiceAccount, setSelector],
  ...[status, history, undo, pause, resume, restart],
  ...[taint, cordon, uncordon, drain, ...CONFIG],
];

/** Commands of the real kubectl, and why they have no meaning here. */
const ABSENT: [string, string][] = [
  [
    "top",
    "pods here use nothing; the scheduler counts requests. See them with kubectl describe node.",
  ],
  [
    "logs",
    "no containers run here. The scheduler's messages are in kubectl events and kubectl describe pod.",
  ],
  ["exec attach cp debug port-forward proxy", "no containers run here. Use kubectl describe pod."],
  ["autoscale", "pods here use nothing, so there is no load to follow. Use kubectl scale."],
  ["auth certificate", "users and permissions are not modelled: you may do everything."],
  [
    "cluster-info",
    "the cluster is simulated in this page, and has no address. Use kubectl get nodes.",
  ],
  ["completion", "completion is already on: press Tab."],
  ["diff", "not in this page. Use kubectl apply --dry-run=server -o yaml."],
  ["api-versions", "not in this page. Use kubectl api-resources."],
  ["kustomize plugin", "not in this page. Type help for the commands."],
];

const GLOBAL_FLAGS = ["-n, --namespace=NAME", "--context=NAME", "-h, --help"];

export function flagsOf({ flags }: Command): string[] {
  return [...flags, ...GLOBAL_FLAGS];
}

/** Finds the command among the words after `kubectl`. Only global flags may come before it. */
export function findCommand(words: string[]): {
  command?: Command;
  name: string[];
  rest: string[];
} {
  const isValue = (index: number) => ["-n", "--namespace", "--context"].includes(words[index - 1]);
  const plain = [...words.keys()].filter(
    (index) => !words[index].startsWith("-") && !isValue(index),
  );
  for (const taken of [3, 2, 1].map((count) => plain.slice(0, count))) {
    const name = taken.map((index) => words[index]);
    const command = COMMANDS.find((one) =>
      [one.name, ...(one.aliases ?? [])].includes(name.join(" ")),
    );
    if (command) return { command, name, rest: words.filter((_, index) => !taken.includes(index)) };
  }
  return { name: plain.slice(0, 2).map((index) => words[index]), rest: [] };
}

/** For words that are no command: the help of a group, such as `rollout`, or a refusal. */
export function helpOrRefusal([first, second]: string[]): string {
  if (first === undefined) return help();
  const [, reason] = ABSENT.find(([names]) => names.split(" ").includes(first)) ?? [];
  if (reason) throw new Failure(`kubectl ${first}: ${reason}`);
  const group = within(first);
  if (group.length === 0)
    fail(`unknown command "${first}" for "kubectl"`, "Type help for the commands.");
  if (second === undefined) return listing(group.map(({ name, summary }) => [name, summary]));
  throw new Failure(
    `kubectl ${first} ${second}: not in this page. There are: ${nextWords(first)}.`,
  );
}

export function help(command?: Command): string {
  if (!command) {
    const verbs = [...new Set(COMMANDS.map(({ name }) => name.split(" ")[0]))];
    const summaryOf = (verb: string) => COMMANDS.find(({ name }) => name === verb)?.summary;
    const rows = verbs.map((verb) => [verb, summaryOf(verb) ?? nextWords(verb)]);
    return `${listing(rows)}\n\nkubectl COMMAND --help lists a command's flags.`;
  }
  const group = within(command.name).map(({ name, summary }) => [name, summary]);
  return [
    `${command.summary}.`,
    "\nExamples:",
    ...command.examples.map((example) => `  kubectl ${command.name} ${example}`.trimEnd()),
    ...(group.length ? [`\n${listing(group)}`] : []),
    "\nFlags:",
    ...flagLines(flagsOf(command)),
  ].join("\n");
}

export function flagLines(flags: string[]): string[] {
  return flags.map((flag) => `${flag.startsWith("--") ? "      " : "  "}${flag}`);
}

function within(group: string): Command[] {
  return COMMANDS.filter(({ name }) => name.startsWith(`${group} `));
}

function nextWords(group: string): string {
  return [...new Set(within(group).map(({ name }) => name.split(" ")[1]))].join(", ");
}

function listing(rows: string[][]): string {
  return align(["Commands:", ...rows.map((row) => `  ${row.join("\t")}`)], 3);
}
