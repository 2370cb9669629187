// A node, as a card or as a row. The layers fill it.
import type { NodeView } from "../../engine/protocol.ts";
import type { Subject } from "../../model/store/view-model.ts";
import type { Context } from "./layer.ts";
import { withoutPrefixes } from "./names.ts";
import { type Panel, panel } from "./panels.ts";
import * as draw from "./pieces.ts";
import { CHIP_HEIGHT, chips, menuButton, unfoldButton } from "./pods.ts";
import { label, pill, plain, reason } from "./text.ts";
import { HOST_LABEL } from "../../model/actions/node-traits.ts";
import { verdict } from "./verdicts.ts";

/** One node that is drawn, and those like it that it stands for. */
export interface NodeGroup {
  node: NodeView;
  others: NodeView[];
  /** What the reader unfolds to see each of them. */
  id?: string;
}

/** `keys` are the topology keys that have no box around the node. */
export function nodeCard(context: Context, group: NodeGroup, keys: string[], width: number): Panel {
  const { node } = group;
  const padding = width < 140 ? 7 : 10;
  const inner = width - 2 * padding;
  const top = [title(context, node, inner), ...body(context, group, keys, inner, false)];
  return panel({
    top: draw.column(top, 5),
    bottom: answer(context, node, inner),
    width,
    padding,
    look: lookOf(context, node),
    facts: factsOf(node),
  });
}

/** Rows have their bars one below another, from one edge, which is best for comparing them. */
export function nodeRows(context: Context, groups: NodeGroup[], keys: string[], width: number) {
  const [padding, gap] = [10, 14];
  const has = (part: "bars" | "score") => context.layers.some((layer) => layer[part]);
  const inner = width - 2 * padding;
  const titles = groups.map(({ node }) => title(context, node, 0.22 * inner, true));
  const left = draw.most(titles.map((one) => one.width));
  const share = has("score") ? (has("bars") ? 0.33 : 0.5) : has("bars") ? 0.26 : 0.36;
  const right = context.focus ? share * inner : 0;
  const middle = inner - left - right - (right ? 2 : 1) * gap;
  const rows = groups.map((group, index) => {
    const { node } = group;
    const parts = [
      draw.sized(titles[index], left),
      draw.sized(draw.column(body(context, group, keys, middle, true), 5), middle),
      right && draw.sized(answer(context, node, right), right),
    ];
    const content = draw.padded(draw.sized(draw.row(parts, gap), inner, 32), padding, 7);
    return draw.about(draw.framed(content, lookOf(context, node)), factsOf(node));
  });
  return draw.column(rows, 6);
}

function title(context: Context, { name }: NodeView, width: number, isTight = false): draw.Piece {
  const subject: Subject = { kind: "Node", key: name };
  const menu = menuButton(context, subject);
  const text = label(name, { bold: true }, width - (menu ? menu.width : 0));
  const seen = text.mark?.tag === "text" ? text.mark.runs[0].text : name;
  const button = draw.about(draw.sized(text, CHIP_HEIGHT, CHIP_HEIGHT), {
    id: `title ${name}`,
    label: seen === name ? name : `${seen} (${name})`,
    action: { type: "select", subject },
  });
  return isTight ? draw.row([button, menu], 0) : draw.apart(button, menu, width);
}

function body(context: Context, group: NodeGroup, keys: string[], width: number, isRow: boolean) {
  const { layers } = context;
  const { node } = group;
  const traits = [
    node.unschedulable && pill("lock", reason("Picture.Cordoned"), width, "warn"),
    !node.ready && pill("warning", reason("Picture.NotReady"), width, "warn"),
    ...keys
      .filter((key) => key !== HOST_LABEL && key in node.labels)
      .map((key) => pill(undefined, withoutPrefixes(`${key}=${node.labels[key]}`), width, "muted")),
    ...layers.flatMap((layer) => layer.traits?.(node, width) ?? []),
  ];
  const bars = layers.find((layer) => layer.bars)?.bars?.(node, width, isRow);
  const unnamed = context
    .podsOn(node)
    .filter((pod) => context.isFound(pod) && !bars?.named.has(pod.key));
  const pods = chips(context, `pods on ${node.name}`, unnamed, width, group.others.length ? 3 : 8);
  // In a row with no bar, all fits on one line.
  const lines = isRow && !bars ? [[...traits, ...pods]] : [traits, [bars?.piece], pods];
  return [
    ...lines.map((line) => draw.flow(line, width)),
    ...layers.flatMap((layer) => layer.holdings?.(node, width) ?? []),
    ...keys.flatMap((key) =>
      layers.flatMap((layer) => layer.domainNotes?.(key, node.labels[key], width) ?? []),
    ),
    likeNodes(context, group, width),
  ];
}

function answer(context: Context, node: NodeView, width: number): draw.Piece {
  const scores = context.layers.map((layer) => layer.score?.(node, width));
  return draw.column([...scores, verdict(context, node, width)], 3);
}

const MOST_TILES = 120;

/** A tile for each node that this one stands for, filled as far as its cpu is requested. */
function likeNodes(context: Context, { others, id }: NodeGroup, width: number): draw.Maybe {
  if (!id) return false;
  const tiles = others.slice(0, MOST_TILES).map(({ name, requested, allocatable }) => {
    const full = 9 * Math.min(1, (requested.cpu ?? 0) / (allocatable.cpu || Infinity));
    const fill = draw.at(0, 9 - full, draw.rect(6, full, { fill: "edge" }));
    return draw.about(draw.overlay(draw.rect(6, 9, { fill: "rule" }), fill), { names: [name] });
  });
  const text = reason("Picture.LikeNodes", { count: others.length });
  return draw.column([unfoldButton(context, id, text, width), draw.flow(tiles, width, 2)], 0);
}

function lookOf({ chosen, focus, showsVerdicts, sourceNode }: Context, node: NodeView): draw.Look {
  const nominated = showsVerdicts && (focus?.pod.nominatedNode ?? focus?.preemption?.node);
  const isLit = node.name === (chosen ?? nominated) || node.name === sourceNode;
  const look = { fill: "paper", radius: 8, dashed: node.unschedulable } as const;
  if (isLit) return { ...look, stroke: "accent", thickness: 2 };
  return { ...look, stroke: node.unschedulable ? "edge" : "rule" };
}

function factsOf({ name }: NodeView): draw.About {
  const spoken = plain(reason("Picture.Node", { name }));
  return { id: `node ${name}`, role: "group", label: spoken, names: [name], node: name };
}
