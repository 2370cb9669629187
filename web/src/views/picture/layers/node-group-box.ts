// One node group: its size between its limits, the nodes that boot, and its answer to the pod.
import { firstFew, reasonsIn } from "../../../base/reason.ts";
import type { NodeGroupState } from "../../../engine/node-groups.ts";
import { podName, timeLeft } from "../../../model/narration/phrases.ts";
import type { NodeGroupScene } from "../../../model/store/node-group-scene.ts";
import type { Context } from "../layer.ts";
import { asInPicture, shortKey, withoutPrefixes } from "../names.ts";
import { type Panel, panel } from "../panels.ts";
import * as kit from "../pieces.ts";
import { label, marked, paragraph, plain, QUIET, SMALL, strong } from "../text.ts";
import english from "./autoscaler.txt";

const reason = reasonsIn(english);

const PADDING = 10;
const MOST_BOOTING = 4;
const MOST_LINES = 8;
const SLOT = { width: 14, height: 14, gap: 3 };
const MOST_SLOTS = 20;
export const ANSWER = { size: 12.5, bold: true };

export function groupBox(
  context: Context,
  all: NodeGroupScene,
  group: NodeGroupState,
  width: number,
): Panel {
  const inner = width - 2 * PADDING;
  const { name, min, max, size } = group;
  const limits = reason("GroupBox.Limits", {
    size: strong(reason("GroupBox.Size", { count: size })),
    min,
    max,
  });
  const title = reason("GroupBox.Title", { name: strong(name) });
  const top = [
    kit.flow(
      [
        paragraph(title, inner),
        gauge(all, group, Math.min(inner, MOST_SLOTS * (SLOT.width + SLOT.gap))),
        paragraph(limits, inner, { size: 12 }),
      ],
      inner,
      12,
      4,
    ),
    paragraph(machineOf(group), inner, QUIET),
    booting(context, group, inner),
  ];
  const grows = all.scaleUp?.nodeGroup === name;
  return panel({
    top: kit.column(top, 4),
    bottom: kit.column([answer(context, all, group, inner), ...upgrade(context, group, inner)], 3),
    width,
    padding: PADDING,
    look: { fill: "paper", radius: 8, stroke: grows ? "accent" : "edge", thickness: grows ? 2 : 1 },
    facts: { id: `node group ${name}`, role: "group", label: plain(title), names: [name] },
  });
}

/** A sentence of the engine's, with pods and keys named as the picture names them. */
export function inPicture(text: string, context: Context): string {
  return withoutPrefixes(asInPicture(text, context)).replace(/(?<![\w.-])default\//g, "");
}

function machineOf({ shape, allocatable }: NodeGroupState) {
  const amounts = Object.entries(allocatable)
    .filter(([name]) => name === "cpu" || name === "memory" || name.includes("/"))
    .map(([name, amount]) => reason("GroupBox.Amount", { amount, resource: shortKey(name) }));
  return shape
    ? reason("GroupBox.Machine", { shape, amounts })
    : reason("GroupBox.Template", { amounts });
}

/** A slot for each node up to `max`, with a line below the `min`. A large group is one bar. */
function gauge({ nodes }: NodeGroupScene, group: NodeGroupState, room: number): kit.Maybe {
  const { name, min, max, size } = group;
  const total = Math.max(max, size);
  if (total === 0) return false;
  const down = nodes.filter((one) => one.nodeGroup === name && !one.ready).length;
  const up = Math.max(0, size - group.booting.length - down);
  const parts: [count: number, look: kit.Look][] = [
    [up, { fill: "edge" }],
    [down, { fill: "bad", tint: 0.12, stroke: "bad" }],
    [group.booting.length, { fill: "accent", tint: 0.15, stroke: "accent", dashed: true }],
    [total - size, { stroke: "edge", thickness: 0.6 }],
  ];
  const hasSlots = total * (SLOT.width + SLOT.gap) <= room;
  const perNode = hasSlots ? SLOT.width + SLOT.gap : Math.min(room, 160) / total;
  const drawn = parts.flatMap(([count, look]) => {
    const length = hasSlots ? SLOT.width : count * perNode;
    const box = kit.rect(length, SLOT.height, { ...look, radius: 2 });
    const slot = kit.overlay(box, look.fill === "bad" && kit.hatch(length, SLOT.height, "bad"));
    return Array<kit.Piece>(hasSlots ? count : 1).fill(slot);
  });
  const floor = min > 0 && kit.rect(min * perNode - (hasSlots ? SLOT.gap : 0), 2, { fill: "ink" });
  return kit.column([kit.row(drawn, hasSlots ? SLOT.gap : 0), floor], 2);
}

function booting({ clock }: Context, group: NodeGroupState, width: number): kit.Piece {
  const shown = group.booting.slice(
    0,
    group.booting.length > MOST_BOOTING + 1 ? MOST_BOOTING : undefined,
  );
  const cards = shown.map(({ name, zone, readyAt }) => {
    const time = timeLeft(readyAt, clock);
    const when = zone
      ? reason("GroupBox.BootsInZone", { zone, time })
      : reason("GroupBox.Boots", { time });
    const room = width - 16;
    const content = kit.column(
      [label(name, { bold: true }, room), marked("timer", when, room, QUIET, 2)],
      0,
    );
    const look = { fill: "accent", tint: 0.06, stroke: "accent", dashed: true, radius: 8 } as const;
    const facts = { id: `booting ${name}`, names: [name] };
    return kit.about(kit.framed(kit.padded(content, 8, 5), look), facts);
  });
  const count = group.booting.length - shown.length;
  const more = count > 0 && label(reason("GroupBox.MoreBooting", { count }), QUIET, width);
  return kit.flow([...cards, more], width, 6);
}

function answer(context: Context, all: NodeGroupScene, group: NodeGroupState, width: number) {
  const { outlook, scaleUp, tellsWhyNodesStay, nodes } = all;
  const verdict = outlook?.verdicts.find(({ nodeGroup }) => nodeGroup === group.name);
  if (!context.showsVerdicts || !verdict) {
    const own = nodes.filter(({ nodeGroup }) => nodeGroup === group.name);
    const isHeld =
      tellsWhyNodesStay && isAtMin(group) && own.some(({ state }) => state === "atMin");
    return isHeld && marked("lock", reason("GroupBox.AtMin"), width, QUIET);
  }
  if (scaleUp?.nodeGroup === group.name) {
    const pods = (scaleUp.pods ?? []).map((key) => inPicture(podName(key), context));
    const text = reason("GroupBox.Grows", {
      count: scaleUp.nodes?.length ?? 0,
      pods: firstFew(pods, 2),
    });
    return marked("check", text, width, { ...ANSWER, colour: "accent" }, MOST_LINES);
  }
  const fits = verdict.outcome === "fits";
  const type = { ...ANSWER, colour: fits ? "good" : "bad" } as const;
  return marked(fits ? "check" : "cross", inPicture(verdict.why, context), width, type, MOST_LINES);
}

/** Then the box says so once, and its nodes do not each give a reason. */
export function isAtMin({ size, min }: NodeGroupState): boolean {
  return size <= min;
}

function upgrade(context: Context, { upgrade }: NodeGroupState, width: number): kit.Maybe[] {
  if (!upgrade) return [];
  const { done, total, waitsFor } = upgrade;
  const progress = marked("redo", reason("GroupBox.Upgrading", { done, total }), width, ANSWER);
  if (!waitsFor) return [progress];
  const hold = { node: waitsFor.node, why: inPicture(waitsFor.why, context) };
  const [icon, text, type] = waitsFor.stalled
    ? (["cross", reason("GroupBox.UpgradeStalled", hold), { ...ANSWER, colour: "bad" }] as const)
    : (["timer", reason("GroupBox.UpgradeWaits", hold), { size: SMALL, colour: "warn" }] as const);
  return [progress, marked(icon, text, width, type, MOST_LINES)];
}
