// In place of a pod's heading: the group, and a slot for each member, framed up to its minCount.
import { reasonsIn } from "../../../base/reason.ts";
import type { MemberTrial } from "../../../engine/pod-groups.ts";
import type { PodView } from "../../../engine/protocol.ts";
import { podName } from "../../../model/narration/phrases.ts";
import type { GroupScene } from "../../../model/store/group-scene.ts";
import { strip } from "../heading.ts";
import type { Context, VerdictLine } from "../layer.ts";
import { keyInWords, shortPodName } from "../names.ts";
import type { Colour } from "../palette.ts";
import * as kit from "../pieces.ts";
import { chip, CHIP_HEIGHT, hueOf } from "../pods.ts";
import { label, marked, paragraph, plain, QUIET, strong } from "../text.ts";
import { standingOf, stateOf, triesToPreempt } from "./gang-words.ts";
import english from "./gangs.txt";

const reason = reasonsIn(english);

const MOST_NAMED = 8;
const MOST_SQUARES = 128;
const SQUARE = 13;
const PADDING = 5;

/** In the order in which they are drawn. */
const KINDS = ["fits", "stuck", "waits", "absent"] as const;

interface Slot {
  kind: (typeof KINDS)[number];
  pod?: PodView;
}

/** The turns that the members' slots show. */
export function turnsOf({ cycle, moment, foremost }: GroupScene): Map<string, MemberTrial> {
  const afterwards = !moment && cycle?.preemption?.trials.length && cycle.preemption.trials;
  return new Map((afterwards || foremost?.trials)?.map((turn) => [turn.pod, turn]));
}

/** Unless it `holdsWaiting`, the members that wait stand in the queue, and it only names them. */
export function roster(context: Context, group: GroupScene, holdsWaiting: boolean, width: number) {
  const lines = standingOf(group);
  const slots = slotsOf(group);
  const areNamed = slots.length <= MOST_NAMED;
  const inner = width - 2 * PADDING;
  const drawn = areNamed
    ? slots.map((slot) => namedSlot(context, slot, holdsWaiting, inner))
    : squares(context, slots);
  const all = framedUpTo(group.podGroup?.minCount, drawn, slots, lines[0].colour, width);
  const count = (kind: Slot["kind"]) => slots.filter((slot) => slot.kind === kind).length;
  const spoken = reason("Gang.Slots", {
    fit: count("fits"),
    stuck: count("stuck") + count("waits"),
    absent: count("absent"),
  });
  const meter = kit.about(all, { role: areNamed ? "group" : "img", label: plain(spoken) });
  const beside = width - meter.width - 10;
  const isBeside = beside >= 200;
  const verdict = kit.column(
    lines.map((line) => said(line, isBeside ? beside : width)),
    1,
  );
  const waiting = group.members.filter(({ node }) => !node);
  return kit.about(
    kit.column([
      title(context, group, width),
      isBeside ? kit.row([meter, verdict], 10) : kit.column([meter, verdict], 4),
      !areNamed && holdsWaiting && strip(context, reason("Heading.Waiting"), waiting, width, 2),
    ]),
    { id: `group ${group.key}`, role: "group", label: plain(nameOf(group.key, group.podGroup)) },
  );
}

export function said({ text, colour, icon }: VerdictLine, width: number): kit.Piece {
  return marked(icon, text, width, { size: 12.5, colour, bold: colour !== "muted" });
}

export function nameOf(key: string, podGroup?: { minCount?: number }) {
  return reason(podGroup?.minCount ? "Gang.Name" : "Gang.BasicName", {
    name: strong(podName(key)),
  });
}

function title({ layers, focus }: Context, group: GroupScene, width: number): kit.Piece {
  const { key, podGroup, cycle } = group;
  const { minCount, topologyKey, priority = 0 } = podGroup ?? {};
  const state = label(stateOf(group), { colour: "muted" });
  const name = kit.about(label(nameOf(key, podGroup), {}, width - state.width - 8), {
    names: [key, key.split("/")[1]],
  });
  const pods = strong(reason("Count.Pods", { count: minCount ?? 0 }));
  const ofMember = layers.flatMap((layer) => layer.asks ?? []);
  const asks = [
    podGroup && (minCount ? reason("Gang.AllOrNothing", { pods }) : reason("Gang.Basic")),
    topologyKey && reason("Gang.InOneDomain", { key: strong(keyInWords(topologyKey)) }),
    cycle && triesToPreempt(cycle) && reason("Preemption.Priority", { priority: strong(priority) }),
    focus &&
      ofMember.length > 0 &&
      reason("Gang.Member", { pod: shortPodName(focus.pod), asks: ofMember }),
  ].flatMap((ask) => ask || []);
  const who = kit.sized(kit.row([state, name], 8), 0, CHIP_HEIGHT);
  const words = paragraph(reason("Heading.Asks", { asks }), width, {}, 6);
  return kit.flow([who, words], width, 10, 0);
}

function slotsOf(group: GroupScene): Slot[] {
  const turns = turnsOf(group);
  const order = new Map(group.cycle?.members.map((key, index) => [key, index]));
  const slots = group.members
    .toSorted((a, b) => (order.get(a.key) ?? -1) - (order.get(b.key) ?? -1))
    .map((pod): Slot => {
      const turn = turns.get(pod.key);
      return { pod, kind: (pod.node ?? turn?.node) ? "fits" : turn ? "stuck" : "waits" };
    });
  const missing = Math.min((group.podGroup?.minCount ?? 0) - slots.length, MOST_SQUARES);
  return [...slots, ...Array<Slot>(Math.max(0, missing)).fill({ kind: "absent" })].sort(
    // Those that wait for their turn keep their places.
    (a, b) => (group.moment ? 0 : KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind)),
  );
}

function namedSlot(context: Context, { pod, kind }: Slot, holdsWaiting: boolean, room: number) {
  if (pod && !pod.node && holdsWaiting) return chip(context, pod, room);
  const colour = pod ? hueOf(context, pod) : "edge";
  const name = pod
    ? label(shortPodName(pod), { size: 12, bold: true }, Math.min(room - 30, 170))
    : label(reason("Gang.Absent"), QUIET);
  const sign =
    kind === "fits"
      ? kit.icon("check", "ink", 12)
      : kind === "stuck" && kit.icon("cross", "bad", 12);
  const content = kit.row([sign, name], 3);
  const look = { stroke: colour, dashed: !pod, thickness: 1.4, radius: 4 };
  return kit.framed(kit.sized(kit.padded(content, 7, 0), 0, CHIP_HEIGHT), look);
}

/** One for each slot, or for an even share of very many. */
function squares(context: Context, slots: Slot[]): kit.Piece[] {
  const count = Math.min(slots.length, MOST_SQUARES);
  return Array.from({ length: count }, (_, index) => {
    const { kind, pod } = slots[Math.floor((index * slots.length) / count)];
    const own = pod ? hueOf(context, pod) : "edge";
    const looks: Record<Slot["kind"], kit.Look> = {
      fits: pod?.node ? { fill: own } : { fill: own, tint: 0.35, stroke: own },
      waits: { stroke: own, thickness: 1.4 },
      stuck: { fill: "bad", tint: 0.12 },
      absent: { stroke: "edge", dashed: true },
    };
    const sign = kind === "stuck" && kit.icon("cross", "bad", SQUARE);
    return kit.overlay(kit.rect(SQUARE, SQUARE, { ...looks[kind], radius: 2 }), sign);
  });
}

function framedUpTo(
  minCount: number | undefined,
  drawn: kit.Piece[],
  slots: Slot[],
  stroke: Colour,
  width: number,
): kit.Piece {
  const gap = slots.length > MOST_NAMED ? 2 : 4;
  if (!minCount) return kit.flow(drawn, width, gap);
  const needed = Math.ceil((minCount * drawn.length) / slots.length);
  const words = label(reason("Gang.MinCount", { count: strong(minCount) }), { size: 12 });
  const inside = [kit.padded(words, 3, 0), ...drawn.slice(0, needed)];
  const frame = kit.framed(kit.padded(kit.flow(inside, width - 2 * PADDING, gap), PADDING), {
    fill: "paper",
    stroke,
    thickness: 1.4,
    radius: 8,
  });
  return kit.flow([kit.about(frame, { names: ["minCount"] }), ...drawn.slice(needed)], width, gap);
}
