// The sessions that were had with real kubectl: NAME.txt is what was typed, and NAME.json the recording.
import { readdirSync, readFileSync } from "node:fs";
import { isUnfinished } from "../../web/src/model/kubectl/shell/syntax.ts";

export const here = (name) => new URL(name, import.meta.url);
export const read = (name) => readFileSync(here(name), "utf8");

export const SESSIONS = readdirSync(here("sessions"))
  .filter((file) => file.endsWith(".txt"))
  .map((file) => file.replace(".txt", ""))
  .map((name) => {
    const hasControllers = name === "rollouts";
    return { name, hasControllers, cluster: hasControllers ? "running.yaml" : "cluster.yaml" };
  });

export function commandsIn(text) {
  const commands = [];
  for (const line of text.trimEnd().split("\n")) {
    if (isUnfinished(commands.at(-1) ?? "")) commands.push(`${commands.pop()}\n${line}`);
    else commands.push(line);
  }
  return commands;
}
