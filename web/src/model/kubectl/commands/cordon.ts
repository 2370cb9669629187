import type { Manifest, Step } from "../../../engine/scenario.ts";
import { DRY_RUN, SELECTOR, type Call, type Command } from "../command.ts";
import { fail, misuse } from "../failure.ts";
import { at, targetOf } from "../json.ts";
import { findToChange, inBrief } from "../targets.ts";

export const cordon = switching("cordon", "Keep new pods off a node");
export const uncordon = switching("uncordon", "Let a node take new pods again");

function switching(name: "cordon" | "uncordon", summary: string): Command {
  const closes = name === "cordon";
  return {
    name,
    summary,
    examples: ["node-a"],
    flags: [SELECTOR, DRY_RUN],
    takes: "nodes",
    async run(call) {
      const nodes = await findNodes(call, name);
      const steps = nodes.flatMap((node) => cordonStep(node, closes));
      await call.act(`${closes ? "Cordon" : "Uncordon"} ${inBrief(nodes)}`, steps);
      for (const node of nodes) call.report(node, cordonOutcome(node, closes));
    },
  };
}

export async function findNodes(call: Call, command: string): Promise<Manifest[]> {
  const { args } = call.flags;
  if (!args.length && !call.flags.text("selector"))
    misuse(command, `USAGE: ${command} NODE [flags]`);
  const named = args.map((arg) => (arg.includes("/") ? arg : `node/${arg}`));
  const nodes = await findToChange(call, args.length ? named : ["nodes"]);
  if (nodes.some(({ kind }) => kind !== "Node")) fail(`${command} takes only nodes`);
  return nodes;
}

export function cordonStep(node: Manifest, unschedulable: boolean): Step[] {
  if (!!at(node, "spec.unschedulable") === unschedulable) return [];
  return [{ patch: { ...targetOf(node), merge: { spec: { unschedulable } } } }];
}

export function cordonOutcome(node: Manifest, unschedulable: boolean): string {
  const already = cordonStep(node, unschedulable).length ? "" : "already ";
  return `${already}${unschedulable ? "cordoned" : "uncordoned"}`;
}
