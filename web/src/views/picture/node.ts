// A node, as a card or as a row. The layers fill it.
import { figure } from "../../base/numbers.ts";
import { firstFew } from "../../base/reason.ts";
import type { NodeView } from "../../engine/protocol.ts";
import { HOST_LABEL } from "../../model/actions/node-traits.ts";
import type { Subject } from "../../model/store/view-model.ts";
import type { Context, Room } from "./layer.ts";
import { labelOf, labelText, shortPodName } from "./names.ts";
import { type Panel, panel } from "./panels.ts";
import * as kit from "./pieces.ts";
import { CHIP_HEIGHT, chip, chips, menuButton, standsOut, swatch, unfoldButton } from "./pods.ts";
import { label, paragraph, pill, plain, reason, SMALL, strong } from "./text.ts";
import { verdict } from "./verdicts.ts";

/** One node that is drawn, and those like it that it stands for. */
export interface NodeGroup {
  node: NodeView;
  others: NodeView[];
  /** What the reader unfolds to see each of them. */
  id?: string;
  /** Otherwise they share only their answer. */
  areAlike?: boolean;
}

const LEAST_FOR_FACTS_AND_BARS = 760;

/** `keys` are the topology keys that have no box around the node. */
export function nodeCard(
  context: Context,
  group: NodeGroup,
  keys: string[],
  width: number,
  isAlone: boolean,
): Panel {
  const { node } = group;
  const padding = width < 140 ? 7 : 10;
  const inner = width - 2 * padding;
  const [name, answered] = [title(context, node, inner, true), answer(context, node, inner)];
  // On a phone, where each card has a line to itself, a short answer stands beside the name.
  // Score bars must start at one edge.
  const isBeside =
    isAlone &&
    !context.layers.some((layer) => layer.score?.(node, inner)) &&
    answered.height < CHIP_HEIGHT &&
    name.width + answered.width + 12 <= inner;
  const top = [
    isBeside ? kit.apart(name, answered, inner) : title(context, node, inner),
    kit.flow(traits(context, node, keys, inner), inner),
    ...contents(context, group, keys, { width: inner, isRow: false, named: new Set() }),
  ];
  return panel({
    top: kit.column(top, isAlone ? 3 : 5),
    bottom: isBeside ? kit.space(0, 0) : answered,
    width,
    padding,
    look: lookOf(context, node),
    facts: factsOf(node),
  });
}

/** Rows have their bars one below another, from one edge, which is best for comparing them. */
export function nodeRows(context: Context, groups: NodeGroup[], keys: string[], width: number) {
  const [padding, gap] = [10, 12];
  const has = (part: "bars" | "score" | "outcome") => context.layers.some((layer) => layer[part]);
  const inner = width - 2 * padding;
  const titles = groups.map(({ node }) => title(context, node, 0.22 * inner, true));
  const factsIn = (room: number) =>
    groups.map(({ node }) => kit.flow(traits(context, node, keys, room), room, 3));
  const widest = (pieces: kit.Piece[]) => kit.most(pieces.map((piece) => piece.width));
  const [withBars, without] = has("score") ? [0.31, 0.42] : [has("outcome") ? 0.27 : 0.23, 0.36];
  const share = has("bars") ? withBars : without;
  const last = context.showsVerdicts
    ? Math.min(Math.max(140, share * inner), has("score") ? 440 : 250)
    : 0;
  // Bars need the width more than facts do, so short facts go below the name and long ones above.
  const facts = factsIn((has("bars") ? 0.24 : 0.32) * inner);
  const isRoomy = inner >= LEAST_FOR_FACTS_AND_BARS || !context.focus;
  const hasColumn =
    isRoomy || (!has("bars") && widest(titles) + widest(facts) + last + 150 <= inner);
  const areShort = !hasColumn && widest(facts) <= 0.17 * inner;
  const first = widest(areShort ? [...titles, ...facts] : titles);
  const second = hasColumn ? widest(facts) : 0;
  const middle = inner - kit.sum([first, second, last].map((size) => size && size + gap));
  const above = hasColumn || areShort ? [] : factsIn(middle);
  const rows = groups.map((group, index) => {
    const room = { width: middle, isRow: true, named: new Set<string>() };
    const parts = [
      kit.sized(kit.column([titles[index], areShort && facts[index]], 0), first),
      second && kit.sized(facts[index], second),
      kit.sized(kit.column([above[index], ...contents(context, group, keys, room)], 4), middle),
      last && kit.sized(answer(context, group.node, last), last),
    ];
    const content = kit.padded(kit.sized(kit.row(parts, gap), inner, 32), padding, 7);
    return kit.about(kit.framed(content, lookOf(context, group.node)), factsOf(group.node));
  });
  return kit.column(rows, 6);
}

function title(context: Context, { name }: NodeView, width: number, isTight = false): kit.Piece {
  const subject: Subject = { kind: "Node", key: name };
  const menu = menuButton(context, subject);
  const text = label(name, { bold: true }, width - (menu ? menu.width : 0));
  const seen = text.mark?.tag === "text" ? text.mark.runs[0].text : name;
  const button = kit.about(kit.sized(text, CHIP_HEIGHT, CHIP_HEIGHT), {
    id: `title ${name}`,
    label: seen === name ? name : `${seen} (${name})`,
    action: { type: "select", subject },
  });
  return isTight ? kit.row([button, menu], 0) : kit.apart(button, menu, width);
}

function traits({ layers }: Context, node: NodeView, keys: string[], width: number): kit.Maybe[] {
  const domain = (key: string) => labelText(key, node.labels[key]);
  return [
    node.unschedulable && pill("lock", reason("Picture.Cordoned"), width, "warn"),
    !node.ready && pill("warning", reason("Picture.NotReady"), width, "warn"),
    ...keys
      .filter((key) => key !== HOST_LABEL && Object.hasOwn(node.labels, key))
      .map((key) => pill(undefined, domain(key), width, "muted")),
    ...layers.flatMap((layer) => layer.traits?.(node, width) ?? []),
  ];
}

/** A pod that no bar or slot has named gets a chip. */
function contents(context: Context, group: NodeGroup, keys: string[], room: Room): kit.Maybe[] {
  const { layers, podsOn, isFound } = context;
  const { node, others } = group;
  const bars = layers.map((layer) => layer.bars?.(node, room));
  // What follows a bar starts where the bar does.
  const indent = room.isRow ? kit.most(layers.map((layer) => layer.indent?.(room.width) ?? 0)) : 0;
  const width = room.width - indent;
  const holdings = layers.flatMap((layer) => layer.holdings?.(node, { ...room, width }) ?? []);
  const unnamed = podsOn(node).filter((pod) => isFound(pod) && !room.named.has(pod.key));
  const drawn: typeof swatch = (_, pod, most) =>
    (layers.some((layer) => layer.isInBar?.(pod)) ? swatch : chip)(context, pod, most);
  const notesFor = (key: string) =>
    layers.flatMap((layer) => layer.domainNotes?.(key, labelOf(node, key), width, true) ?? []);
  const listed = chips(
    context,
    `pods on ${node.name}`,
    unnamed,
    width,
    others.length ? 3 : 8,
    drawn,
  );
  const rest = kit.column(
    [
      kit.flow([kit.flow(listed, width), ...holdings], width, 14, 5, 1),
      ...keys.flatMap(notesFor),
      likeNodes(context, group, width),
    ],
    5,
  );
  return [...bars, kit.overlay(kit.at(indent, 0, rest))];
}

function answer(context: Context, node: NodeView, width: number): kit.Piece {
  const scores = context.layers.map((layer) => layer.score?.(node, width));
  return kit.column([...scores, verdict(context, node, width)], 3);
}

const TILE = { width: 10, height: 10, gap: 2 };

/** A tile for each node that this one stands for, and those of their pods that matter. */
function likeNodes(
  context: Context,
  { node, others, id, areAlike }: NodeGroup,
  width: number,
): kit.Maybe {
  const unlistedBy = ({ name }: NodeView) => context.sample?.unlisted.get(name) ?? 0;
  const unlisted = kit.sum([node, ...others].map(unlistedBy));
  const text = reason(areAlike ? "Picture.LikeNodes" : "Picture.MoreNodes", {
    count: figure(others.length + unlisted),
  });
  if (unlisted > 0) return paragraph(text, width, { size: SMALL, bold: true });
  if (!id) return false;
  const button = unfoldButton(context, id, others.length > 0 && text, width);
  const fitting = Math.floor((width - button.width - kit.GAP) / (TILE.width + TILE.gap));
  const tile = kit.rect(TILE.width, TILE.height, { fill: "edge", tint: 0.45, radius: 2 });
  const tiles = others
    .slice(0, Math.max(0, fitting))
    .map(({ name }) => kit.about(tile, { names: [name] }));
  const telling = others.flatMap(context.podsOn).filter((pod) => standsOut(context, pod));
  const held = reason("Picture.TheyHold", {
    pods: firstFew(
      telling.map((pod) => strong(shortPodName(pod))),
      2,
    ),
  });
  return kit.column(
    [
      kit.row([button, kit.row(tiles, TILE.gap)]),
      telling.length > 0 && paragraph(held, width, { size: SMALL }),
    ],
    0,
  );
}

function lookOf({ chosen, focus, showsVerdicts, layers }: Context, node: NodeView): kit.Look {
  const nominated = showsVerdicts && (focus?.pod.nominatedNode ?? focus?.preemption?.node);
  const look = { fill: "paper", radius: 8, dashed: node.unschedulable } as const;
  const isChosen =
    node.name === (chosen ?? nominated) || layers.some((one) => one.isChosen?.(node));
  if (isChosen) return { ...look, stroke: "accent", thickness: 2 };
  return { ...look, stroke: node.unschedulable ? "edge" : "rule" };
}

function factsOf({ name }: NodeView): kit.About {
  const spoken = plain(reason("Picture.Node", { name }));
  return { id: `node ${name}`, role: "group", label: spoken, names: [name], node: name };
}
