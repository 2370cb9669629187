import { groupBy } from "../../base/group-by.ts";
import { firstFew, reasonsIn, sentence } from "../../base/reason.ts";
import type { NodeGroups, NodeGroupState, NodeStanding } from "../../engine/node-groups.ts";
import type { Line } from "./chapters.ts";
import { duration } from "./phrases.ts";
import english from "./node-groups.txt";

const reason = reasonsIn(english);

/** Each group's size, what becomes of its nodes, and why Pending pods get none. */
export function nodeGroupsEnding(all: NodeGroups): Line[] {
  const { halted, groups, pending } = all;
  const lines: Line[] = [
    { text: reason("GroupsEnding.Title"), style: "strong" },
    ...groups.flatMap((group) => groupLines(group, all)),
  ];
  if (halted) {
    const text = reason("GroupsEnding.Halted", { why: halted });
    return [...lines, { label: "  ", text, style: "notable" }];
  }
  for (const alike of groupBy(pending, ({ why }) => why).values()) {
    const [{ state, why }] = alike;
    const pods = firstFew(alike.flatMap((each) => each.pods));
    lines.push(
      state === "noScaleUp"
        ? { label: "  ", text: reason("GroupsEnding.NoScaleUp", { pods, why }), style: "bad" }
        : { label: "  ", text: reason("GroupsEnding.ScaleUp", { pods, why }) },
    );
  }
  return lines;
}

function groupLines(group: NodeGroupState, all: NodeGroups): Line[] {
  const { name, size, min, max, booting, upgrade } = group;
  const nodes = all.nodes.filter(({ nodeGroup }) => nodeGroup === name);
  const unready = nodes.filter(({ ready }) => !ready).length;
  const parts = [
    reason("GroupsEnding.Size", { count: size, min, max }),
    ...(booting.length > 0 ? [reason("GroupsEnding.Booting", { count: booting.length })] : []),
    ...(unready > 0 ? [reason("GroupsEnding.NotReady", { count: unready })] : []),
    ...(upgrade
      ? [reason("GroupsEnding.Upgrading", { done: upgrade.done, total: upgrade.total })]
      : []),
  ];
  const lines: Line[] = [{ label: `  ${name}  `, text: reason("GroupsEnding.Parts", { parts }) }];
  if (upgrade?.waitsFor) {
    const { node, why } = upgrade.waitsFor;
    const text = reason("GroupsEnding.WaitsFor", { node, why });
    lines.push({ label: "    ", text, style: "notable" });
  }
  // A group at its min raises no question about any node.
  if (all.halted || upgrade || size <= min) return lines;
  for (const [fate, alike] of groupBy(nodes, (node) => sentence(fateOf(node, all)))) {
    const names = firstFew(alike.map((node) => node.name));
    const text = reason("GroupsEnding.Nodes", { nodes: names, fate });
    lines.push({ label: "    ", text, style: "faint" });
  }
  return lines;
}

function fateOf({ state, ready, why, removeAt }: NodeStanding, { time, threshold }: NodeGroups) {
  if (state === "busy" && !ready) return reason("GroupsEnding.BusyAndDown");
  if (state === "busy") return reason("GroupsEnding.Busy", { threshold });
  if (state === "leaving" || state === "booting") return why;
  if (removeAt === undefined) return reason("GroupsEnding.Stays", { why });
  const seconds = Math.ceil((removeAt - time) / 1000);
  return reason("GroupsEnding.Goes", { duration: duration(seconds * 1000), why });
}
