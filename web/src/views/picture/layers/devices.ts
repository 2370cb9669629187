// A node's devices and host ports as slots, and who holds each.
import { groupBy } from "../../../base/group-by.ts";
import { firstFew, type Operand, type Reason } from "../../../base/reason.ts";
import type { Device, DeviceRequest } from "../../../engine/evidence.ts";
import type { NodeView } from "../../../engine/protocol.ts";
import type { FocusedContext, Layer, Room } from "../layer.ts";
import { shortPodName } from "../names.ts";
import type { Colour } from "../palette.ts";
import * as kit from "../pieces.ts";
import { block, hueOf } from "../pods.ts";
import { label, marked, paragraph, QUIET, reason, SMALL, strong } from "../text.ts";

const MOST_SLOTS = 8;
const SLOT = { least: 42, widest: 130, height: 32 };

const WORDS: Record<string, string | undefined> = {
  "DynamicResources.NoDevices": "Devices.None",
  "DynamicResources.OutOfReach": "Devices.Elsewhere",
  "NodePorts.TakenBy": "Ports.Taken",
  "NodePorts.Taken": "Ports.Taken",
};

/** What is in a slot. */
interface Filling {
  text: Operand;
  look: kit.Look;
  ink: Colour;
  /** The key of the pod that has it. */
  holder?: string;
}

const FREE: Filling = { text: reason("Devices.Free"), look: { stroke: "edge" }, ink: "muted" };
const NO_MATCH: Filling = { text: reason("Devices.NoMatch"), look: { fill: "rule" }, ink: "ink" };

export function devicesLayer(context: FocusedContext): Layer {
  const { focus, podsByKey, showsVerdicts, chosen, evidenceOn } = context;
  const { deviceRequests, hostPorts } = focus.evidence;

  function taken(holder: string | undefined, otherwise: string): Filling {
    const pod = podsByKey.get(holder ?? "");
    const look = { fill: pod ? hueOf(context, pod) : "muted" } as const;
    return { text: pod ? shortPodName(pod) : otherwise, look, ink: "paper", holder };
  }

  function offered(node: NodeView): Filling {
    if (node.name === chosen) return taken(focus.pod.key, "");
    const own = hueOf(context, focus.pod);
    const look = { fill: own, tint: 0.1, stroke: own, dashed: true, thickness: 1.4 };
    return { text: shortPodName(focus.pod), look, ink: "ink" };
  }

  function fillingOf({ holder, picked, matches }: Device, node: NodeView): Filling {
    if (picked && showsVerdicts && !evidenceOn(node).rejections) return offered(node);
    if (holder) return taken(holder.pods[0], holder.claim);
    return matches || !showsVerdicts ? FREE : NO_MATCH;
  }

  /** A pod stands in the first slot that it holds. */
  function slot(
    node: NodeView,
    room: Room,
    title: kit.Piece,
    filling: Filling,
    traits: string[] = [],
  ) {
    const { text, look, ink, holder = "" } = filling;
    const widest = Math.min(room.width, SLOT.widest);
    const notes = traits.slice(0, 3).map((trait) => paragraph(trait, widest, { size: 11 }, 2));
    const words = label(text, { size: 12, colour: ink, bold: ink !== "muted" }, widest - 10);
    const width = kit.most([
      SLOT.least,
      words.width + 10,
      ...[title, ...notes].map((one) => one.width),
    ]);
    const pod = podsByKey.get(holder);
    const itself = pod?.node === node.name && block(context, pod, width, SLOT.height, room.named);
    const socket = kit.framed(kit.sized(words, width, SLOT.height, 0.5), { ...look, radius: 4 });
    return kit.column([title, itself || socket, ...notes], 2, 0.5);
  }

  function devices(node: NodeView, room: Room): kit.Maybe[] {
    const all = evidenceOn(node).devices ?? [];
    const likeness = (device: Device) =>
      all.length > MOST_SLOTS ? JSON.stringify([device.traits, fillingOf(device, node)]) : device;
    const groups = [...groupBy<Device, unknown>(all, likeness).values()];
    const slots = groups.slice(0, MOST_SLOTS).map(([device, ...like]) => {
      const name = like.length
        ? reason("Devices.Several", { count: like.length + 1 })
        : device.name;
      const title = label(name, QUIET, Math.min(room.width, SLOT.widest));
      const piece = slot(node, room, title, fillingOf(device, node), device.traits);
      return kit.about(piece, { names: [device.name] });
    });
    const more = groups.slice(MOST_SLOTS).flat().length;
    return [
      ...slots,
      more > 0 && label(reason("Picture.More", { count: more }), QUIET, room.width),
    ];
  }

  function ports(node: NodeView, room: Room): kit.Piece[] {
    const used = evidenceOn(node).ports ?? [];
    const inTheWay = showsVerdicts ? used.filter(({ conflicts }) => conflicts) : [];
    const drawn = (port: string, filling: Filling, isInTheWay = false) => {
      const name = reason("Ports.Port", { port: withoutTcp(port) });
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
      ...(hostPorts.length ? [reason("Ports.Needs", { ports: wantedPorts })] : []),
    ],
    holdings: (node, room) => {
      const slots = [...devices(node, room), ...(hostPorts.length ? ports(node, room) : [])];
      return [kit.flow(slots, room.width, 7, 5, 0)];
    },
    wordsFor: ({ detailCode = "" }, node) => {
      if (detailCode !== "DynamicResources.Insufficient")
        return WORDS[detailCode] && reason(WORDS[detailCode]);
      // With several requests, only the engine can say which one falls short.
      if (deviceRequests.length > 1) return undefined;
      const matching = evidenceOn(node).devices?.filter(({ matches }) => matches) ?? [];
      const free = matching.filter(({ holder }) => !holder).length;
      if (matching.length === 0) return reason("Devices.NoneMatch");
      return free ? reason("Devices.TooFew", { count: free }) : reason("Devices.AllTaken");
    },
    likeness: (node) => evidenceOn(node).devices?.map(({ matches, holder }) => [matches, !holder]),
  };
}

function inWords({ deviceClass, count, selectors, fallback }: DeviceRequest): Reason {
  const amount = { count: count ?? reason("Devices.All"), class: strong(deviceClass) };
  const devices = reason("Devices.OfClass", amount);
  const wanted = selectors.length
    ? reason("Devices.Where", { devices, selectors: selectors.map(simplified) })
    : devices;
  return reason(fallback ? "Devices.OrElse" : "Devices.Needs", { devices: wanted });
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
