import { COMMANDS, findCommand, flagLines, help as kubectlHelp } from "../../catalogue.ts";
import { Failure } from "../../failure.ts";
import { kubectl } from "../../kubectl.ts";
import { align } from "../../print/layout.ts";
import type { Program } from "../program.ts";
import { awk } from "./awk.ts";
import { BUILTINS, runFile } from "./builtins.ts";
import { editor } from "./editor.ts";
import { FILES } from "./files.ts";
import { FILTERS } from "./filters.ts";
import { grep } from "./grep.ts";
import { sed } from "./sed.ts";

const help: Program = {
  names: ["help", "man"],
  usage: "[COMMAND]",
  run({ words, write }) {
    const program = PROGRAMS.find(({ names }) => names.includes(words[0]));
    if (program && program !== kubectl) return write(usageOf(program));
    const { command } = findCommand(words.slice(program ? 1 : 0));
    const groups = Object.entries(GROUPS).map(
      ([title, programs]) => `  ${title}\t${programs.map(({ names }) => names[0]).join(" ")}`,
    );
    const shell = align(["", "", "In the shell:", ...groups], 3);
    write(`${kubectlHelp(command)}${command ? "" : shell}\n`);
  },
};

const GROUPS = {
  Files: [editor, ...FILES],
  Text: [grep, sed, awk, ...FILTERS],
  Others: BUILTINS,
};

export const PROGRAMS: Program[] = [kubectl, help, ...Object.values(GROUPS).flat()];

/** Programs that people try, and why there are none here. */
const ABSENT: [string, string][] = [
  [
    "ssh scp",
    "nodes are simulated, so there is no machine to log in to. Use kubectl describe node.",
  ],
  [
    "systemctl service journalctl crictl docker ctr kubelet ps top",
    "nodes are simulated, and run no processes. Use kubectl describe node and kubectl events.",
  ],
  [
    "kubeadm etcdctl etcdutl",
    "the control plane is simulated. The page's settings choose its release.",
  ],
  ["curl wget ping nc nslookup dig", "this page has no network, and its pods run no programs."],
  [
    "apt apt-get yum dnf snap pip",
    "nothing can be installed in this page. Type help for the commands.",
  ],
  ["jq yq", "not in this page. Use kubectl's -o jsonpath or -o custom-columns."],
  [
    "helm kustomize",
    "not in this page. Render the manifests elsewhere, and paste them into a file.",
  ],
  ["sudo su", "not needed: you may do everything here. Type the command without it."],
  ["exit logout tmux screen", "this page has only one shell, and it stays open."],
  ["which whereis type", "programs here are not files. Type help for the commands."],
  ["whoami id hostname uname", "this shell is on no machine, and has one user: student."],
  ["date uptime", "time here is simulated. kubectl get shows ages, and sleep lets time pass."],
  ["env printenv", "not in this page. Type export for the variables."],
  ["history", "press ↑ for earlier commands."],
  ["complete", "completion is already on: press Tab."],
  [
    "kubens kubectx",
    "not in this page. Use kubectl config set-context --current --namespace=NAME.",
  ],
];

export function findProgram(name: string): Program {
  const program = PROGRAMS.find(({ names }) => names.includes(name));
  if (program) return program;
  if (name.includes("/")) return runFile;
  const [, reason] = ABSENT.find(([names]) => names.split(" ").includes(name)) ?? [];
  if (reason) throw new Failure(`${name}: ${reason}`);
  const isVerb = COMMANDS.some((command) => command.name.split(" ")[0] === name);
  throw new Failure(
    `${name}: command not found`,
    isVerb ? `Try kubectl ${name}.` : "Type help for the commands.",
  );
}

export function usageOf({ names, usage, flags = [] }: Program): string {
  return [`Usage: ${names[0]} ${usage}`.trimEnd(), ...flagLines(flags), ""].join("\n");
}
