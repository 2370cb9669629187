import { shellWord } from "../../base/escape.ts";
import { COMMANDS, findCommand, flagsOf, help } from "./catalogue.ts";
import type { Cluster } from "./cluster.ts";
import type { Call, Reader } from "./command.ts";
import { Failure, unsupported } from "./failure.ts";
import { Flags } from "./flags.ts";
import { grep } from "./grep.ts";
import { parseScript, type Invocation, type Pipeline } from "./syntax.ts";

export interface Output {
  /** A `note` is the page's own; the others are what kubectl would print. */
  stream: "out" | "warning" | "error" | "note";
  text: string;
}

export interface Outcome {
  outputs: Output[];
  /** Whether any command failed. */
  failed: boolean;
}

export const PROGRAMS = ["kubectl", "k"];

/** Runs what was typed. It never rejects: a failure is part of the outcome. */
export async function runScript(source: string, cluster: Cluster, read: Reader): Promise<Outcome> {
  const outputs: Output[] = [];
  const write = (stream: Output["stream"]) => (text: string) => {
    if (text) outputs.push({ stream, text });
  };
  const attempt = async (work: () => Promise<void>) => {
    try {
      await work();
      return true;
    } catch (error) {
      const { name, message } = error as Error;
      const cause = name === "AbortError" ? "stopped; nothing has changed" : message;
      write("error")(error instanceof Failure ? message : `error: ${cause}`);
      if (error instanceof Failure) write("note")(error.note ?? "");
      return false;
    }
  };
  const host = { cluster, read, warn: write("warning"), note: write("note") };
  await attempt(async () => {
    let succeeded = true;
    // Commands are shown with a prompt before them, which is easily copied too.
    for (const pipeline of parseScript(source.replace(/^\s*\$ /, ""))) {
      if (pipeline.needsSuccess && !succeeded) continue;
      succeeded = await attempt(() => runPipeline(pipeline, { ...host, print: write("out") }));
    }
  });
  return { outputs, failed: outputs.some(({ stream }) => stream === "error") };
}

type Host = Pick<Call, "cluster" | "read" | "print" | "warn" | "note">;

async function runPipeline({ stages }: Pipeline, host: Host): Promise<void> {
  for (const { words } of stages) checkProgram(words[0]);
  let piped: string | undefined;
  for (const stage of stages) {
    const printed: string[] = [];
    const print = stage === stages.at(-1) ? host.print : (text: string) => void printed.push(text);
    await runStage({ input: piped, ...stage }, { ...host, print });
    piped = printed.join("\n");
  }
}

function checkProgram(program: string): void {
  if ([...PROGRAMS, "cat", "grep", "help"].includes(program)) return;
  const isVerb = COMMANDS.some(({ name }) => name.split(" ")[0] === program);
  unsupported(`"${program}"`, isVerb ? `Try kubectl ${program}.` : "Type help for the commands.");
}

async function runStage({ words: [program, ...words], input }: Invocation, host: Host) {
  if (program === "grep") return host.print(grep(words, input));
  if (program === "cat") {
    return words.length ? unsupported("reading a file") : host.print(input ?? "");
  }
  if (program === "help" || words[0] === "help") {
    return host.print(help(findCommand(words.slice(program === "help" ? 0 : 1)).command));
  }
  const { command, name, rest } = findCommand(words);
  if (name.length === 0) return host.print(help());
  if (!command) {
    const group = COMMANDS.find((one) => one.name.startsWith(`${name[0]} `));
    const advice = group ? `There is kubectl ${group.name}.` : "Type help for the commands.";
    unsupported(`kubectl ${name.slice(0, group ? 2 : 1).join(" ")}`, advice);
  }
  const flags = new Flags(`kubectl ${command.name}`, flagsOf(command), rest);
  if (flags.on("help")) return host.print(help(command));
  host.cluster.catchUp();
  if (!command.readsOnly) await host.cluster.readyToAct();
  const unfinished = command.readsOnly && host.cluster.unfinishedAction();
  if (unfinished)
    host.note(`This is the moment on the stage: “${unfinished}” has not played to its end.`);
  const typed = input === undefined ? ["kubectl", ...words].map(shellWord).join(" ") : undefined;
  await command.run({
    ...host,
    kinds: await host.cluster.kinds(),
    flags,
    input,
    namespace: flags.text("namespace") || "default",
    act: async (label, steps) => (steps.length ? host.cluster.act(label, steps, typed) : undefined),
  });
}
