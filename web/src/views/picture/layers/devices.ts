// A node's devices and host ports as slots, and who holds each.
import { groupBy } from "../../../base/group-by.ts";
import { firstFew, type Operand } from "../../../base/reason.ts";
import type { Device } from "../../../engine/evidence.ts";
import type { NodeView } from "../../../engine/protocol.ts";
import type { FocusedContext, Layer } from "../layer.ts";
import { shortPodName } from "../names.ts";
import type { Colour } from "../palette.ts";
import * as draw from "../pieces.ts";
import { hueOf } from "../pods.ts";
import { label, paragraph, QUIET, reason, SMALL, strong } from "../text.ts";

const MOST_SLOTS = 8;
const WIDEST_SLOT = 130;

const WORDS: Record<string, string | undefined> = {
  "DynamicResources.NoDevices": "Devices.None",
  "NodePorts.TakenBy": "Ports.Taken",
  "NodePorts.Taken": "Ports.Taken",
};

export function devicesLayer(context: FocusedContext): Layer {
  const { focus, podsByKey, showsVerdicts, chosen } = context;
  const { deviceRequests, hostPorts } = focus.evidence;
  const own = hueOf(context, focus.pod);

  function taken(holder: string | undefined, otherwise: string): Filling {
    const pod = podsByKey.get(holder ?? "");
    const look = { fill: pod ? hueOf(context, pod) : "muted" } as const;
    return { text: pod ? shortPodName(pod) : otherwise, look, ink: "paper" };
  }
  function offered(node: NodeView): Filling {
    if (node.name === chosen)
      return { text: shortPodName(focus.pod), look: { fill: own }, ink: "paper" };
    return {
      text: shortPodName(focus.pod),
      look: { fill: own, tint: 0.1, stroke: own, dashed: true, thickness: 1.4 },
      ink: "ink",
    };
  }
  function fillingOf({ holder, picked, matches }: Device, node: NodeView): Filling {
    if (picked && showsVerdicts && !context.evidenceOn(node).rejections) return offered(node);
    if (holder) return taken(holder.pods[0], holder.claim);
    return matches || !showsVerdicts
      ? FREE
      : { text: reason("Devices.NoMatch"), look: { fill: "rule" }, ink: "ink" };
  }

  function devices(node: NodeView, width: number): draw.Maybe[] {
    const all = context.evidenceOn(node).devices ?? [];
    const likeness = (device: Device) =>
      all.length > MOST_SLOTS ? JSON.stringify([device.traits, fillingOf(device, node)]) : device;
    const groups = [...groupBy<Device, unknown>(all, likeness).values()];
    const slots = groups.slice(0, MOST_SLOTS).map(([device, ...like]) => {
      const name = like.length
        ? reason("Devices.Several", { count: like.length + 1 })
        : device.name;
      return slot(name, fillingOf(device, node), device.traits, width);
    });
    const more = groups.slice(MOST_SLOTS).flat().length;
    return [...slots, more > 0 && label(reason("Picture.More", { count: more }), QUIET, width)];
  }

  function ports(node: NodeView, width: number): draw.Piece[] {
    const used = (context.evidenceOn(node).ports ?? []).toSorted(
      (a, b) => Number(!!b.conflicts) - Number(!!a.conflicts),
    );
    const isFree = showsVerdicts && !used.some(({ conflicts }) => conflicts);
    const wanted = isFree ? hostPorts.slice(0, MOST_SLOTS) : [];
    const name = (port: string) => reason("Ports.Port", { port });
    return [
      ...used
        .slice(0, MOST_SLOTS / 2)
        .map(({ port, holder, conflicts }) =>
          slot(name(port), taken(holder, holder), [], width, !!conflicts && showsVerdicts),
        ),
      ...wanted.map((port) => slot(name(port), offered(node), [], width)),
    ];
  }

  return {
    asks: [
      ...deviceRequests.slice(0, 3).map(({ deviceClass, count, selectors, fallback }) => {
        const devices = strong(
          reason("Devices.OfClass", { count: count ?? reason("Devices.All"), class: deviceClass }),
        );
        const wanted = selectors.length
          ? reason("Devices.Where", { devices, selectors: selectors.map(withoutDriver) })
          : devices;
        return reason(fallback ? "Devices.OrElse" : "Devices.Needs", { devices: wanted });
      }),
      ...(hostPorts.length
        ? [reason("Ports.Needs", { ports: firstFew(hostPorts.map(strong)) })]
        : []),
    ],
    holdings: (node, width) => [
      draw.flow(
        [...devices(node, width), ...(hostPorts.length ? ports(node, width) : [])],
        width,
        6,
      ),
    ],
    wordsFor: ({ detailCode = "" }, node) => {
      if (detailCode !== "DynamicResources.Insufficient")
        return WORDS[detailCode] && reason(WORDS[detailCode]);
      const matching = context.evidenceOn(node).devices?.filter(({ matches }) => matches) ?? [];
      const free = matching.filter(({ holder }) => !holder).length;
      if (matching.length === 0) return reason("Devices.NoneMatch");
      return free ? reason("Devices.TooFew", { count: free }) : reason("Devices.AllTaken");
    },
    likeness: (node) =>
      context.evidenceOn(node).devices?.map(({ matches, holder }) => [matches, !holder]),
  };
}

interface Filling {
  text: Operand;
  look: draw.Look;
  ink: Colour;
}

const FREE: Filling = { text: reason("Devices.Free"), look: { stroke: "edge" }, ink: "muted" };

function slot(
  name: Operand,
  { text, look, ink }: Filling,
  traits: string[],
  room: number,
  isInTheWay = false,
) {
  const widest = Math.min(room, WIDEST_SLOT);
  const title = label(
    name,
    isInTheWay ? { size: SMALL, colour: "bad", bold: true } : QUIET,
    widest - 15,
  );
  const heading = draw.row([isInTheWay && draw.icon("cross", "bad", 13), title], 2);
  const notes = traits.slice(0, 3).map((trait) => paragraph(trait, widest, { size: 11 }, 2));
  const holder = label(text, { size: 12, colour: ink, bold: ink !== "muted" }, widest - 12);
  const width = draw.most([
    44,
    holder.width + 12,
    heading.width,
    ...notes.map((note) => note.width),
  ]);
  const socket = draw.framed(draw.sized(holder, width, 32, 0.5), { ...look, radius: 4 });
  return draw.about(draw.column([heading, socket, ...notes], 2, 0.5), {
    names: typeof name === "string" ? [name] : [],
  });
}

/** `device.capacity["gpu.example.com"].memory` is `memory` to a reader. */
function withoutDriver(selector: string): string {
  return selector.replace(/device\.(attributes|capacity)\[[^\]]*\]\./g, "");
}
