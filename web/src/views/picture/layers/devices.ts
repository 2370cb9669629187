// A node's devices and host ports as slots, what devices share as bars, and who holds each.
import { groupBy } from "../../../base/group-by.ts";
import { firstFew, type Operand, type Reason, reasonsIn } from "../../../base/reason.ts";
import type { Device, DeviceHolder, DeviceRequest, Gauge } from "../../../engine/evidence.ts";
import type { NodeView } from "../../../engine/protocol.ts";
import type { FocusedContext, Layer, Room } from "../layer.ts";
import { shortPodName, withoutPrefixes } from "../names.ts";
import type { Colour } from "../palette.ts";
import * as kit from "../pieces.ts";
import { block, hueOf } from "../pods.ts";
import { label, marked, paragraph, pill, plain, QUIET, SMALL, strong } from "../text.ts";
import { ghostOf } from "./capacity-bar.ts";
import english from "./devices.txt";

const reason = reasonsIn(english);

const MOST_SLOTS = 8;
const MOST_GAUGES = 3;
/** In a gauge's totals: how far a share may overhang before it is cut off. */
const LONGEST_GAUGE = 1.6;
const SLOT = { least: 42, widest: 130, height: 32 };

const WORDS: Record<string, string | undefined> = {
  "DynamicResources.NoDevices": "Devices.None",
  "DynamicResources.OutOfReach": "Devices.Elsewhere",
  "DynamicResources.BindingFailed": "Devices.NotReady",
  "DynamicResources.BindingOverdue": "Devices.NotReady",
  "NodePorts.TakenBy": "Ports.Taken",
  "NodePorts.Taken": "Ports.Taken",
};

/** For a device that matches and is not taken: the word in its slot, and the node's answer. */
const OBSTACLES: Record<string, [string, string] | undefined> = {
  "Device.Tainted": ["Devices.Tainted", "Devices.KeptOffByTaint"],
  "Device.CounterShort": ["Devices.NoRoom", "Devices.CounterShort"],
  "Device.CapacityShort": ["Devices.TooSmall", "Devices.CapacityShort"],
  "Device.NoSuchCapacity": ["Devices.TooSmall", "Devices.CapacityShort"],
  "Device.AgainstPolicy": ["Devices.TooSmall", "Devices.AgainstPolicy"],
};

const CONDITIONS = {
  awaited: ["timer", "warn"],
  met: ["check", "good"],
  failed: ["cross", "bad"],
} as const;

/** What is in a slot. */
interface Filling {
  text: Operand;
  look: kit.Look;
  ink: Colour;
  /** The key of the pod that has it. */
  holder?: string;
}

const FREE: Filling = { text: reason("Devices.Free"), look: { stroke: "edge" }, ink: "muted" };
const BARRED: kit.Look = { fill: "bad", tint: 0.08, stroke: "bad" };
const NO_MATCH: Filling = { text: reason("Devices.NoMatch"), look: { fill: "rule" }, ink: "ink" };

export function devicesLayer(context: FocusedContext): Layer {
  const { focus, podsByKey, showsVerdicts, chosen, evidenceOn } = context;
  const { deviceRequests, providedResources = [], hostPorts } = focus.evidence;
  const gaugesOn = (node: NodeView): Gauge[] => {
    const { counters = [], devices = [] } = evidenceOn(node);
    return [...counters, ...devices.flatMap(({ capacities }) => capacities ?? [])];
  };
  const needed = context.view.nodes
    .flatMap(gaugesOn)
    .map(({ held, wanted }) => kit.sum([...held, wanted].map((part) => part?.thousandths ?? 0)));
  const gaugeLength = Math.min(kit.most([1000, ...needed]), 1000 * LONGEST_GAUGE);

  function taken(holder: string | undefined, otherwise: string): Filling {
    const pod = podsByKey.get(holder ?? "");
    const look = { fill: pod ? hueOf(context, pod) : "muted" } as const;
    return { text: pod ? shortPodName(pod) : otherwise, look, ink: "paper", holder };
  }

  function offered(node: NodeView): Filling {
    if (node.name === chosen) return taken(focus.pod.key, "");
    if (evidenceOn(node).rejections) return FREE;
    const own = hueOf(context, focus.pod);
    const look = { fill: own, tint: 0.1, stroke: own, dashed: true, thickness: 1.4 };
    return { text: shortPodName(focus.pod), look, ink: "ink" };
  }

  const heldBy = ({ pods, claim }: DeviceHolder) => taken(pods[0], claim);

  function fillingOf({ holder, picked, matches, obstacle = "" }: Device, node: NodeView): Filling {
    if (picked && showsVerdicts && !evidenceOn(node).rejections) return offered(node);
    if (picked && focus.pod.node === node.name) return taken(focus.pod.key, "");
    if (holder) return heldBy(holder);
    if (!showsVerdicts) return FREE;
    const [word] = OBSTACLES[obstacle] ?? [];
    if (word) return { text: reason(word), look: BARRED, ink: "bad" };
    return matches ? FREE : NO_MATCH;
  }

  /** A pod stands in the first box that it holds. */
  function box(node: NodeView, room: Room, filling: Filling, width: number): kit.Piece {
    const { text, look, ink, holder = "" } = filling;
    const pod = podsByKey.get(holder);
    const itself = pod?.node === node.name && block(context, pod, width, SLOT.height, room.named);
    const words = width > SLOT.least / 2 ? nameIn(text, ink, width) : kit.space(0, 0);
    const inside = words.width > width ? kit.space(0, 0) : words;
    return itself || kit.framed(kit.sized(inside, width, SLOT.height, 0.5), { ...look, radius: 4 });
  }

  function slot(
    node: NodeView,
    room: Room,
    title: kit.Piece,
    filling: Filling,
    notes: kit.Piece[] = [],
  ) {
    const words = nameIn(filling.text, filling.ink, Math.min(room.width, SLOT.widest));
    const width = kit.most([
      SLOT.least,
      words.width + 10.1,
      ...[title, ...notes].map((one) => one.width),
    ]);
    return kit.column([title, box(node, room, filling, width), ...notes], 2, 0.5);
  }

  function notesOn({ traits, taints = [], conditions = [], matches }: Device, width: number) {
    const small = (colour: Colour) => ({ size: 11, colour });
    return [
      ...traits.slice(0, 3).map((trait) => paragraph(trait, width, { size: 11 }, 2)),
      ...taints.slice(0, 2).map(({ taint, tolerated }) => {
        const text = reason("Taints.Taint", { taint: withoutPrefixes(taint) });
        if (!showsVerdicts || !matches) return paragraph(text, width, small("warn"));
        return marked(
          tolerated ? "check" : "cross",
          text,
          width,
          small(tolerated ? "good" : "bad"),
        );
      }),
      ...conditions.map(({ type, state }) => {
        const [icon, colour] = CONDITIONS[state];
        const text = reason("Devices.Condition", { type: withoutPrefixes(type) });
        return marked(
          icon,
          state === "awaited" ? text : withoutPrefixes(type),
          width,
          small(colour),
        );
      }),
    ];
  }

  /** The holders' shares, and the pod's after them. It overhangs where it does not fit. */
  function gauge(node: NodeView, room: Room, owner: string, shown: Gauge): kit.Piece {
    const { name, left, total, held, short } = shown;
    const isHere = node.name === (chosen ?? focus.pod.node);
    const wanted = showsVerdicts || isHere ? shown.wanted : undefined;
    const reach = (thousandths: number) =>
      (Math.min(thousandths, gaugeLength) * room.width) / gaugeLength;
    const parts: kit.Placed[] = [];
    let used = 0;
    const lay = (thousandths: number, make: (width: number, free: number) => kit.Piece) => {
      const from = reach(used);
      used += thousandths;
      const width = reach(used) - from - 2;
      if (width > 0)
        parts.push(kit.at(from + 1, 2, make(width, Math.max(0, reach(1000) - from - 1))));
    };
    for (const { thousandths, holder } of held)
      lay(thousandths, (width) => box(node, room, heldBy(holder), width));
    const colour = short ? "bad" : evidenceOn(node).rejections ? "muted" : "accent";
    if (wanted) {
      lay(wanted.thousandths, (width, free) =>
        isHere
          ? box(node, room, taken(focus.pod.key, ""), width)
          : ghostOf({ pod: focus.pod, colour }, width, SLOT.height, free),
      );
    }
    const frame = (look: kit.Look) =>
      kit.rect(reach(1000), SLOT.height + 4, { ...look, radius: 4 });
    const facts = { owner, name: withoutPrefixes(name), left, total };
    const caption = reason(isHere && wanted ? "Devices.GaugeBefore" : "Devices.Gauge", facts);
    const asked =
      "set" in shown || deviceRequests.length > 1
        ? undefined
        : deviceRequests.at(0)?.capacity?.[name];
    const share =
      wanted &&
      (asked && asked !== wanted.amount
        ? reason("Devices.RoundedUp", { asked, wanted: strong(wanted.amount) })
        : reason("Devices.Takes", { wanted: strong(wanted.amount) }));
    const bar = kit.overlay(frame({ fill: "wash" }), ...parts, frame({ stroke: "muted" }));
    const piece = kit.column(
      [
        kit.flow(
          [
            paragraph(caption, room.width, QUIET, 2),
            share && paragraph(share, room.width, { size: SMALL, colour: short ? "bad" : "ink" }),
          ],
          room.width,
          10,
          0,
        ),
        bar,
      ],
      2,
    );
    return kit.about(kit.sized(piece, room.width), { names: [owner, name] });
  }

  function devices(node: NodeView, room: Room): kit.Maybe[] {
    const { devices: all = [], counters = [] } = evidenceOn(node);
    const likeness = (device: Device) =>
      all.length > MOST_SLOTS
        ? JSON.stringify([{ ...device, name: "", holder: "" }, fillingOf(device, node)])
        : device;
    const groups = [...groupBy<Device, unknown>(all, likeness).values()];
    const widest = Math.min(room.width, SLOT.widest);
    // Before the slots, so that a pod stands in its share.
    const shared = mostTelling(counters).map((counter) => gauge(node, room, counter.set, counter));
    const slots = groups.slice(0, MOST_SLOTS).map(([device, ...like]) => {
      const name = like.length
        ? plain(reason("Devices.Several", { count: like.length + 1 }))
        : device.name;
      const bars = mostTelling(device.capacities ?? []).map((one) => gauge(node, room, name, one));
      if (bars.length > 0) {
        const traits = device.traits.filter(
          (trait) => !device.capacities?.some((one) => trait.startsWith(`${one.name}=`)),
        );
        return kit.column([...bars, ...notesOn({ ...device, traits }, room.width)], 2);
      }
      const title = label(name, QUIET, widest);
      const piece = slot(node, room, title, fillingOf(device, node), notesOn(device, widest));
      return kit.about(piece, { names: [device.name] });
    });
    const more = groups.slice(MOST_SLOTS).flat().length;
    return [
      ...shared,
      ...slots,
      more > 0 && label(reason("Picture.More", { count: more }), QUIET, room.width),
    ];
  }

  /** Where the node counts an extended resource itself, no class has a say. */
  function ownCounts(node: NodeView, width: number): kit.Maybe[] {
    return providedResources.map(({ resource }) => {
      const [total, left] = [node.allocatable[resource], evidenceOn(node).free?.[resource] ?? 0];
      if (!total) return undefined;
      const facts = { resource: strong(resource), left: Math.max(0, left), total };
      return pill(undefined, reason("Devices.OwnCount", facts), width, "muted");
    });
  }

  function ports(node: NodeView, room: Room): kit.Piece[] {
    const used = evidenceOn(node).ports ?? [];
    const inTheWay = showsVerdicts ? used.filter(({ conflicts }) => conflicts) : [];
    // Beside another protocol, TCP may be why two ports do not clash.
    const isAllTcp = [...hostPorts, ...used.map(({ port }) => port)].every((port) =>
      port.endsWith("/TCP"),
    );
    const drawn = (port: string, filling: Filling, isInTheWay = false) => {
      const name = reason("Ports.Port", { port: isAllTcp ? withoutTcp(port) : port });
      const type = isInTheWay ? ({ size: SMALL, colour: "bad", bold: true } as const) : QUIET;
      const title = marked(
        isInTheWay ? "cross" : undefined,
        name,
        Math.min(room.width, SLOT.widest),
        type,
        1,
      );
      return kit.about(slot(node, room, title, filling), { names: [port, withoutTcp(port)] });
    };
    const wanted = showsVerdicts && inTheWay.length === 0 ? hostPorts : [];
    return [
      ...wanted.slice(0, MOST_SLOTS).map((port) => drawn(port, offered(node))),
      ...[...new Set([...inTheWay, ...used])]
        .slice(0, MOST_SLOTS / 2)
        .map((one) => drawn(one.port, taken(one.holder, one.holder), inTheWay.includes(one))),
    ];
  }

  const wantedPorts = firstFew(hostPorts.map((port) => strong(withoutTcp(port))));
  return {
    asks: [
      ...firstFew(deviceRequests.map(inWords)),
      ...providedResources.map(({ resource, count, deviceClass }) =>
        reason("Devices.Provided", {
          count,
          resource: strong(resource),
          class: strong(deviceClass),
        }),
      ),
      ...(hostPorts.length ? [reason("Ports.Needs", { ports: wantedPorts })] : []),
    ],
    holdings: (node, room) => {
      const slots = [...devices(node, room), ...(hostPorts.length ? ports(node, room) : [])];
      return [kit.flow(slots, room.width, 7, 5, 0)];
    },
    traits: ownCounts,
    wordsFor: ({ detailCode = "", operands }) => {
      if (WORDS[detailCode]) return reason(WORDS[detailCode]);
      // With several requests, the engine's sentence is needed to say which one falls short.
      if (deviceRequests.length + providedResources.length > 1) return undefined;
      const [shortage] = (operands?.shortages ?? []) as (Reason | undefined)[];
      return shortage && shortageInWords(shortage);
    },
    likeness: (node) => [
      evidenceOn(node).devices?.map(({ matches, holder, obstacle }) => [
        matches,
        !holder,
        obstacle,
      ]),
      gaugesOn(node).map(({ left }) => left),
    ],
  };
}

function shortageInWords({ code, operands = {} }: Reason): Reason | undefined {
  if (code === "DynamicResources.Obstructed") {
    const [, why] = OBSTACLES[(operands.obstacles as Reason[])[0].code] ?? [];
    return why ? reason(why) : undefined;
  }
  const [matching, free] = [Number(operands.matching), Number(operands.free)];
  if (matching === 0) return reason("Devices.NoneMatch");
  return free ? reason("Devices.TooFew", { count: free }) : reason("Devices.AllTaken");
}

function nameIn(text: Operand, ink: Colour, width: number): kit.Piece {
  return label(text, { size: 12, colour: ink, bold: ink !== "muted" }, width - 10);
}

/** Those that are short, then those that the pod wants. */
function mostTelling<Shown extends Gauge>(gauges: Shown[]): Shown[] {
  const rank = ({ short, wanted }: Gauge) => (short ? 0 : wanted ? 1 : 2);
  return [...gauges].sort((a, b) => rank(a) - rank(b)).slice(0, MOST_GAUGES);
}

function inWords(request: DeviceRequest): Reason {
  const { deviceClass, count, selectors, capacity = {}, tolerates, fallback } = request;
  const amount = { count: count ?? reason("Devices.All"), class: strong(deviceClass) };
  const amounts = Object.entries(capacity).map(([name, asked]) =>
    reason("Devices.Amount", { amount: strong(asked), name: withoutPrefixes(name) }),
  );
  const demands = [...selectors.map(simplified), ...amounts];
  let devices = reason("Devices.OfClass", amount);
  if (demands.length) devices = reason("Devices.Where", { devices, selectors: demands });
  if (tolerates) {
    const keys = firstFew(tolerates.map((key) => strong(withoutPrefixes(key))));
    devices = reason("Devices.Tolerating", { devices, keys });
  }
  return reason(fallback ? "Devices.OrElse" : "Devices.Needs", { devices });
}

/** `device.capacity["gpu.example.com"].memory` is `memory` to a reader, and `.compareTo(x) > 0` is `> x`. */
function simplified(selector: string): string {
  return selector
    .replace(/device\.(attributes|capacity)\[[^\]]*\]\./g, "")
    .replace(/\.compareTo\(\w+\(["']([^"']*)["']\)\) *([<>=]=?) *0\b/g, " $2 $1");
}

function withoutTcp(port: string): string {
  return port.replace("/TCP", "");
}
