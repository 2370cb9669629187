// Each node's capacity to one scale, with the pod laid on it. It overhangs where it does not fit.
import type { NodeView, PodView } from "../../../engine/protocol.ts";
import { resourcesIn } from "../../widgets/format.ts";
import type { Context, Layer, Room } from "../layer.ts";
import { shortPodName, unitFor } from "../names.ts";
import * as kit from "../pieces.ts";
import { bareBlock, block, hueOf } from "../pods.ts";
import { label, plain, QUIET, reason, SMALL, strong } from "../text.ts";
import { requestParts } from "./request-parts.ts";

const MOST_BARS = 3;
const THIN = 12;
/**
 * The scale's length, in largest nodes. It has steps, so that it holds still while a reader drags a
 * request. A huge request is cut off, so that the nodes stay visible.
 */
const LENGTHS = [1, 1.25, 1.5, 1.8, 2.2];
const MOST_BLOCKS = 40;

export function resourcesLayer(context: Context): Layer {
  const { view, focus, showsVerdicts } = context;
  const shown = resourcesThatDecide(context);
  const occupants = (node: NodeView) => [
    ...context.podsOn(node).filter((pod) => pod !== focus?.pod && pod.state !== "Finished"),
    ...(context.evidenceOn(node).nominated ?? []).flatMap(
      (key) => context.podsByKey.get(key) ?? [],
    ),
  ];
  const used = (node: NodeView, name: string) =>
    kit.sum(occupants(node).map((pod) => amountOf(pod, name)));
  const wanted = (name: string) => (focus ? amountOf(focus.pod, name) : 0);
  const left = (node: NodeView, name: string) =>
    (node.allocatable[name] ?? 0) - used(node, name) - wanted(name);
  const largest = (name: string) => kit.most(view.nodes.map((one) => one.allocatable[name] ?? 0));
  const units = new Map<string, ReturnType<typeof unitFor>>();
  const unit = (name: string) => {
    const known = units.get(name) ?? unitFor(name, largest(name) || wanted(name));
    units.set(name, known);
    return known;
  };
  const inWords = (name: string, amount: number) =>
    name === "pods"
      ? reason("Resources.PodSlots", { count: amount })
      : reason("Resources.Amount", { amount: unit(name).text(amount), resource: shortName(name) });

  const scales = shown.map((name) => {
    const needed = kit.most(view.nodes.map((node) => used(node, name) + wanted(name)));
    // A node has slots for far more pods than it runs, so only the first ones are drawn.
    if (name === "pods" && needed < largest(name) / 2) return needed + 3;
    const lengths = LENGTHS.map((times) => times * largest(name));
    return (lengths.find((length) => length >= needed) ?? lengths.at(-1)) || needed || 1;
  });
  const caption = (node: NodeView, name: string) => {
    const [part, whole] = [
      unit(name).number(used(node, name) + (focus?.pod.node === node.name ? wanted(name) : 0)),
      node.allocatable[name] ?? 0,
    ];
    const operands = { resource: shortName(name), part, whole: unit(name).text(whole) };
    return reason("Resources.Share", operands);
  };
  const longestCaption = view.nodes
    .flatMap((node) => shown.map((name) => plain(caption(node, name))))
    .reduce((a, b) => (b.length > a.length ? b : a), "");
  const captionWidth = (width: number) =>
    Math.min(label(longestCaption, QUIET).width + 4, 0.36 * width);

  function bars(node: NodeView, { width, isRow, named }: Room): kit.Piece {
    const hasNotes = context.layers.some((layer) => layer.marksEveryPod);
    const beside = isRow ? captionWidth(width) : 0;
    const length = width - (isRow ? beside + 8 : 0);
    const lines = shown.map((name, index) => {
      const height = index > 0 ? THIN : hasNotes ? 40 : 30;
      const size = { height, length, perUnit: length / scales[index], unit: unit(name).size };
      const drawn = bar(context, node, name, occupants(node), size, named);
      const words = label(caption(node, name), QUIET, isRow ? beside : width);
      const line = isRow
        ? kit.row([kit.sized(words, beside, 0, 1), drawn], 8)
        : kit.column([words, drawn], 1);
      return kit.about(line, { names: [name, shortName(name)] });
    });
    return kit.column(lines, 3);
  }

  const requested = shown.filter((name) => wanted(name) > 0);
  return {
    asks: requested.length
      ? [
          reason("Resources.Requests", {
            amounts: requested.map((name) => strong(inWords(name, wanted(name)))),
          }),
        ]
      : [],
    above: (width) => focus && requestParts(context, focus, shown[0], unit(shown[0]), width),
    bars,
    indent: (width) => captionWidth(width) + 8,
    wordsFor: ({ detailCode }, node) => {
      const short = context.evidenceOn(node).short ?? [];
      if (detailCode !== "NodeResourcesFit.Insufficient" || short.length === 0) return undefined;
      const lacks = short.map((name) =>
        node.allocatable[name]
          ? reason("Resources.Short", { amount: inWords(name, -left(node, name)) })
          : reason("Resources.HasNone", { resource: shortName(name) }),
      );
      return reason("Resources.Shortages", { lacks });
    },
    wordsForFit: (node) =>
      showsVerdicts && requested.length === 1
        ? reason("Resources.Left", { amount: inWords(requested[0], left(node, requested[0])) })
        : undefined,
    likeness: ({ allocatable }) => shown.map((name) => allocatable[name]),
  };
}

/** The one that most nodes lack comes first, and has the tall bar. */
function resourcesThatDecide({ view, focus, evidenceOn }: Context): string[] {
  if (!focus) {
    const isTelling = (name: string) => name === "cpu" || name === "memory" || name.includes("/");
    const all = resourcesIn(...view.nodes.map(({ allocatable }) => allocatable));
    return all.filter(isTelling).slice(0, MOST_BARS);
  }
  const lacking = view.nodes.flatMap((node) => evidenceOn(node).short ?? []);
  const times = (name: string) => lacking.filter((other) => other === name).length;
  const short = [...new Set(lacking)].sort((a, b) => times(b) - times(a));
  const asked = resourcesIn(focus.pod.requests).filter((name) => name !== "pods");
  const weighed = focus.attempt?.scores ? (focus.evidence.scoring?.resources ?? []) : asked;
  const isUsed = (name: string) => view.pods.some(({ requests }) => requests[name]);
  const isScored = !!focus.attempt?.scores;
  const others =
    short.length > 0 && !isScored
      ? []
      : weighed.filter(isScored ? isUsed : (name) => focus.pod.requests[name]);
  const names = [...new Set([...short, ...others])].slice(0, MOST_BARS);
  return names.length > 0 ? names : ["cpu"];
}

interface Size {
  height: number;
  length: number;
  /** Pixels for an amount of 1, and the amount between two ticks. */
  perUnit: number;
  unit: number;
}

function bar(
  context: Context,
  node: NodeView,
  name: string,
  occupants: PodView[],
  { height, length, perUnit, unit }: Size,
  named: Set<string>,
): kit.Piece {
  const reach = (amount: number) => Math.min(length, amount * perUnit);
  const capacity = reach(node.allocatable[name] ?? 0);
  const inset = height > THIN ? 2 : 1;
  const inner = height - 2 * inset;
  const parts: kit.Placed[] = [];
  let amount = 0;
  const lay = (size: number, make: (width: number) => kit.Piece) => {
    const from = reach(amount);
    const width = reach((amount += size)) - from;
    const gap = Math.min(1, width / 4);
    if (width > 0) parts.push(kit.at(from + gap, inset, make(width - 2 * gap)));
  };
  const asBlock = (pod: PodView) => (width: number) =>
    block(context, pod, width, inner, named) ?? bareBlock(context, pod, width, inner);

  const holders = occupants.filter((pod) => amountOf(pod, name) > 0);
  if (holders.length > MOST_BLOCKS) {
    const all = kit.sum(holders.map((pod) => amountOf(pod, name)));
    lay(all, (width) => kit.rect(width, inner, { fill: "edge", radius: 3 }));
  } else for (const pod of holders) lay(amountOf(pod, name), asBlock(pod));

  const pod = context.focus?.pod;
  const start = reach(amount);
  if (pod && amountOf(pod, name) > 0) {
    const isShort = !!context.evidenceOn(node).short?.includes(name);
    const within = Math.max(0, capacity - start - 1);
    if (pod.node === node.name) lay(amountOf(pod, name), asBlock(pod));
    else if (context.showsVerdicts)
      lay(amountOf(pod, name), (width) =>
        ghost(context, pod, width, inner, isShort ? within : undefined),
      );
  }
  const step = unit * perUnit;
  let ticks = "";
  if (step >= 14)
    for (let x = step; x < capacity - 2; x += step) ticks += `M${kit.round(x)} ${height - 4}v3`;
  return kit.overlay(
    kit.space(length, height),
    capacity > 0 && kit.rect(capacity, height, { fill: "wash", radius: 4 }),
    ticks && kit.path(capacity, height, ticks, { stroke: "edge" }),
    ...parts,
    capacity > 0 && kit.rect(capacity, height, { stroke: "muted", radius: 4 }),
  );
}

/** The pod where it is not. From `within` on, it overhangs the node. */
function ghost(context: Context, pod: PodView, width: number, height: number, within?: number) {
  const colour = within === undefined ? hueOf(context, pod) : "bad";
  const room = Math.min(within ?? width, width);
  const name = label(shortPodName(pod), {
    size: SMALL,
    bold: true,
    colour: within === undefined ? "ink" : "bad",
  });
  const backing = kit.framed(kit.padded(name, 3, 0), { fill: "paper", radius: 3 });
  const isInside = name.width + 8 <= room;
  const x = isInside ? 5 : (room + width - backing.width) / 2;
  const hasName = height > THIN && (isInside || backing.width + 6 <= width - room);
  return kit.overlay(
    kit.rect(width, height, {
      fill: colour,
      tint: 0.1,
      stroke: colour,
      dashed: true,
      thickness: 1.4,
      radius: 3,
    }),
    room < width && kit.at(room, 0, kit.hatch(width - room, height, "bad")),
    hasName && kit.at(x, (height - name.height) / 2, isInside ? name : backing),
  );
}

function amountOf({ requests }: PodView, name: string): number {
  return name === "pods" ? 1 : (requests[name] ?? 0);
}

function shortName(resource: string): string {
  return resource.split("/").at(-1) ?? resource;
}
