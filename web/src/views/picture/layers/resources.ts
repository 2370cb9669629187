// Each node's capacity to one scale, with the pod laid on it. It overhangs where it does not fit.
import type { Reason } from "../../../base/reason.ts";
import type { NodeView } from "../../../engine/protocol.ts";
import { rejectionsOn } from "../../../model/store/rejections.ts";
import { resourcesIn } from "../../widgets/format.ts";
import type { Context, Layer, Room } from "../layer.ts";
import { shortKey, unitFor } from "../names.ts";
import * as kit from "../pieces.ts";
import { label, plain, QUIET, reason, strong } from "../text.ts";
import { amountOf, type Bar, capacityBar, THIN } from "./capacity-bar.ts";
import { requestParts } from "./request-parts.ts";

const MOST_BARS = 3;
/** Gi, in which people think of memory even where a node has more than 1Ti. */
const LARGEST_UNIT = 1024 ** 3;
/**
 * The scale's length, in largest nodes. It has steps, so that it holds still while a reader drags a
 * request. A huge request is cut off, so that the nodes stay visible.
 */
const LENGTHS = [1, 1.25, 1.5, 1.8, 2.2];

export function resourcesLayer(context: Context): Layer {
  const { view, focus, group, showsVerdicts } = context;
  const shown = resourcesThatDecide(context);
  const offered = resourcesIn(
    ...view.nodes.map(({ allocatable }) => allocatable),
    focus?.pod.requests ?? {},
  );
  /** Without its prefix, unless that is all that tells it from another. */
  const nameOf = (name: string) =>
    offered.some((other) => other !== name && shortKey(other) === shortKey(name))
      ? name
      : shortKey(name);
  const occupants = (node: NodeView) => [
    ...context.podsOn(node).filter((pod) => pod !== focus?.pod && pod.state !== "Finished"),
    ...(context.evidenceOn(node).nominated ?? [])
      .flatMap((key) => context.podsByKey.get(key) ?? [])
      .filter((pod) => !pod.node),
  ];
  const used = (node: NodeView, name: string) =>
    kit.sum(occupants(node).map((pod) => amountOf(pod, name)));
  const wanted = (name: string) => (focus ? amountOf(focus.pod, name) : 0);
  const guestOn = (node: NodeView) => {
    const layer = context.layers.find((one) => one.guestOn);
    return layer ? layer.guestOn?.(node) : focus?.pod;
  };
  const left = (node: NodeView, name: string) => {
    const guest = guestOn(node);
    return (context.evidenceOn(node).free?.[name] ?? 0) - (guest ? amountOf(guest, name) : 0);
  };
  const largest = (name: string) => kit.most(view.nodes.map((one) => one.allocatable[name] ?? 0));
  const units = new Map<string, ReturnType<typeof unitFor>>();
  const unit = (name: string) => {
    const known =
      units.get(name) ?? unitFor(name, Math.min(largest(name) || wanted(name), LARGEST_UNIT));
    units.set(name, known);
    return known;
  };
  const inWords = (name: string, amount: number) =>
    name === "pods"
      ? reason("Resources.PodSlots", { count: amount })
      : reason("Resources.Amount", {
          amount: unitFor(name, unit(name).size / 4 <= amount ? unit(name).size : amount).text(
            amount,
          ),
          resource: nameOf(name),
        });

  const scales = shown.map((name) => {
    const needed = kit.most(view.nodes.map((node) => used(node, name) + wanted(name)));
    // A node has slots for far more pods than it runs, so only the first ones are drawn.
    if (name === "pods" && needed < largest(name) / 2) return needed + 3;
    const lengths = LENGTHS.map((times) => times * largest(name));
    return (lengths.find((length) => length >= needed) ?? lengths.at(-1)) || needed || 1;
  });
  const newcomers = new Set(group?.cycle?.members);
  const caption = (node: NodeView, name: string) => {
    const { number, text } = unit(name);
    const members = occupants(node).filter((pod) => pod.node && newcomers.has(pod.key));
    const ofMembers = kit.sum(members.map((pod) => amountOf(pod, name)));
    const joins = ofMembers + (focus?.pod.node === node.name ? wanted(name) : 0);
    // The pod's own part stands apart, so that the figure can be compared with the other nodes'.
    const part = number(used(node, name) - ofMembers) + (joins ? `+${number(joins)}` : "");
    return reason("Resources.Share", {
      resource: nameOf(name),
      part,
      whole: text(node.allocatable[name] ?? 0),
    });
  };
  const longestCaption = view.nodes
    .flatMap((node) => shown.map((name) => plain(caption(node, name))))
    .reduce((a, b) => (b.length > a.length ? b : a), "");
  const captionWidth = (width: number) =>
    Math.min(label(longestCaption, QUIET).width + 4, 0.55 * width);

  function ghostOn(node: NodeView, name: string): Bar["ghost"] {
    const pod = guestOn(node);
    if (!focus || !pod || !showsVerdicts || pod.node === node.name) return undefined;
    if (context.evidenceOn(node).short?.includes(name)) return { pod, colour: "bad" };
    return { pod, colour: rejectionsOn(focus, node.name).length > 0 ? "muted" : "accent" };
  }

  /** Where it preempts, a second bar shows the node without the victims. */
  function afterwards(node: NodeView, all: Bar[]): Bar | undefined {
    const survivors = (victims: string[]) =>
      all[0].holders.filter((pod) => !victims.includes(pod.key) && !newcomers.has(pod.key));
    const change = context.layers.map((layer) => layer.afterwards?.(node)).find(Boolean);
    if (change) return { ...all[0], holders: [...survivors(change.without), ...change.with] };
    const { node: won, candidates = [] } = focus?.preemption ?? {};
    const victims = won === node.name && candidates.find((one) => one.node === won)?.victims;
    const freed = all.find(({ ghost }) => ghost?.colour === "bad");
    if (!focus || !victims || !freed) return undefined;
    const ghost = { pod: focus.pod, colour: "accent", isPlanned: true } as const;
    return { ...freed, holders: survivors(victims), ghost };
  }

  function bars(node: NodeView, { width, isRow, named }: Room): kit.Piece {
    const hasNotes = context.layers.some((layer) => layer.marksEveryPod);
    const beside = isRow ? captionWidth(width) : 0;
    const length = width - (isRow ? beside + 8 : 0);
    const holders = occupants(node).concat(focus?.pod.node === node.name ? focus.pod : []);
    const all: Bar[] = shown.map((resource, index) => ({
      resource,
      allocatable: node.allocatable[resource] ?? 0,
      holders,
      ghost: ghostOn(node, resource),
      height: index > 0 ? THIN : hasNotes ? 40 : 30,
      length,
      perUnit: length / scales[index],
      tick: unit(resource).size,
    }));
    const captioned = (text: Reason, bar: Bar, standing?: Set<string>) => {
      const [words, drawn] = [
        label(text, QUIET, isRow ? beside : width),
        capacityBar(context, bar, standing),
      ];
      const line = isRow
        ? kit.row([kit.sized(words, beside, 0, 1), drawn], 8)
        : kit.column([words, drawn], 1);
      return kit.about(line, { names: [bar.resource, nameOf(bar.resource)] });
    };
    const after = afterwards(node, all);
    const isLeftToDevices = ({ resource, allocatable }: Bar) =>
      !allocatable && focus?.evidence.providedResources?.some((one) => one.resource === resource);
    const now = all
      .filter((bar) => !isLeftToDevices(bar))
      .map((bar) =>
        captioned(caption(node, bar.resource), after ? { ...bar, ghost: undefined } : bar, named),
      );
    // The pods of the first bar are named by now, so only those that arrive are named in the second.
    const arrivals = group && new Set(holders.map(({ key }) => key));
    return kit.column(
      [
        ...now,
        after && captioned(reason("Resources.Afterwards"), { ...after, height: 24 }, arrivals),
      ],
      3,
    );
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
    isInBar: (pod) => pod.state !== "Finished" && shown.some((name) => amountOf(pod, name) > 0),
    indent: (width) => captionWidth(width) + 8,
    wordsFor: ({ detailCode }, node) => {
      const short = context.evidenceOn(node).short ?? [];
      if (detailCode !== "NodeResourcesFit.Insufficient" || short.length === 0) return undefined;
      const lacks = short.map((name) =>
        node.allocatable[name]
          ? reason("Resources.Short", { amount: inWords(name, -left(node, name)) })
          : reason("Resources.HasNone", { resource: nameOf(name) }),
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
function resourcesThatDecide({ view, focus, group }: Context): string[] {
  if (!focus) {
    const isTelling = (name: string) =>
      name === "cpu" ||
      name.includes("/") ||
      (name === "memory" && view.pods.some(({ requests }) => requests.memory));
    const all = resourcesIn(...view.nodes.map(({ allocatable }) => allocatable));
    return all.filter(isTelling).slice(0, MOST_BARS);
  }
  const { nodes } = group?.ending ?? focus.evidence;
  const lacking = view.nodes.flatMap(({ name }) => nodes[name]?.short ?? []);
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
