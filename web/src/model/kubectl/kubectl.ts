// kubectl as a program of the shell: finds the command, and gives it what it needs.
import { shellWord } from "../../base/escape.ts";
import type { Manifest } from "../../engine/scenario.ts";
import { findCommand, flagsOf, help, helpOrRefusal } from "./catalogue.ts";
import { DRY_RUN, dryRunSuffix, OUTPUT, type Call, type Command } from "./command.ts";
import { fail, Failure, howToRemake, Immutable } from "./failure.ts";
import { Flags } from "./flags.ts";
import { targetOf } from "./json.ts";
import { fullName, identityOf } from "./kinds.ts";
import { printerFor } from "./print/objects.ts";
import type { Process, Program } from "./shell/program.ts";
import { editFile } from "./shell/programs/editor.ts";
import { TypedValues } from "./typed-values.ts";

export const kubectl: Program = {
  names: ["kubectl", "k"],
  usage: "COMMAND",
  async run(process) {
    const { words, write, note, cluster } = process;
    const wantsHelp = words[0] === "help";
    const { command, name, rest } = findCommand(words.slice(Number(wantsHelp)));
    if (!command) return write(`${helpOrRefusal(name)}\n`);
    const flags = new Flags(`kubectl ${command.name}`, flagsOf(command), rest);
    if (wantsHelp || flags.on("help")) return write(`${help(command)}\n`);
    const watches = command.watches?.(flags);
    if (!watches) cluster.catchUp();
    if (!command.readsOnly) await cluster.readyToAct();
    const unfinished = command.readsOnly && !watches && cluster.unfinishedAction();
    if (unfinished)
      note(`This is the moment on the stage: “${unfinished}” has not played to its end.`);
    try {
      return await command.run(await callOf(process, command, flags));
    } catch (error) {
      const file = ["apply", "replace"].includes(command.name) && flags.text("filename");
      throw error instanceof Immutable && file
        ? new Failure(error.message, howToRemake(file))
        : error;
    }
  },
};

async function callOf(process: Process, command: Command, flags: Flags): Promise<Call> {
  const { home, input, read, write, warn, note } = process;
  const cluster = process.cluster.showing(new TypedValues(home.typed));
  const kinds = await cluster.kinds();
  const print = (text: string) => write(text && `${text}\n`);
  const context = flags.text("context") ?? home.context;
  if (home.contexts.get(context) === undefined && !command.name.startsWith("config "))
    throw new Failure(
      `Error in configuration: context was not found for specified context: ${context}`,
    );
  const dryRun = command.flags.includes(DRY_RUN) ? dryRunOf(flags, warn) : undefined;
  const printer = command.flags.includes(OUTPUT) ? printerFor(flags) : undefined;
  // The page shows it beside the step, where it must make sense alone.
  const standsAlone = input === undefined && !flags.text("filename") && command.name !== "edit";
  const typed =
    standsAlone && home.namespace === "default" ? ["kubectl", ...process.words] : undefined;
  const results = new Map<string, Manifest>();
  let reported = 0;
  return {
    ...{ cluster, kinds, flags, home, input, read, dryRun, write, print, warn, note },
    namespace: flags.text("namespace") || home.contexts.get(context) || "default",
    editFile: (path) => editFile(process, path),
    async act(label, steps) {
      if (steps.length === 0) return;
      const isShown = printer && (dryRun !== "client" || steps.some(({ patch }) => patch));
      if (isShown || dryRun === "server") {
        const targets = steps.flatMap(({ apply = [], patch }) =>
          patch ? [patch] : [apply].flat().map(targetOf),
        );
        const objects = await cluster.tryOut(steps, targets);
        for (const object of objects) results.set(identityOf(kinds, object), object);
      }
      if (!dryRun) await cluster.act(label, steps, typed?.map(shellWord).join(" "));
    },
    report(object, outcome) {
      const suffix = command.hidesDryRun ? "" : dryRunSuffix({ dryRun });
      if (!printer) return print(`${fullName(object)} ${outcome}${suffix}`);
      if (reported++ > 0 && flags.text("output") === "yaml") print("---");
      write(printer(results.get(identityOf(kinds, object)) ?? object));
    },
  };
}

function dryRunOf(flags: Flags, warn: Call["warn"]): Call["dryRun"] {
  const value = flags.text("dry-run") ?? "none";
  if (value === "client" || value === "server") return value;
  if (value === "none" || value === "false") return undefined;
  if (value !== "true")
    fail(`Invalid dry-run value (${value}). Must be "none", "server", or "client".`);
  warn("--dry-run is deprecated and can be replaced with --dry-run=client.");
  return "client";
}
