// One resource of one node: the pods that hold it, and the pod in focus laid after them.
import type { PodView } from "../../../engine/protocol.ts";
import type { Context } from "../layer.ts";
import { shortPodName } from "../names.ts";
import * as kit from "../pieces.ts";
import { bareBlock, block } from "../pods.ts";
import { label, reason, SMALL } from "../text.ts";

export const THIN = 12;
const MOST_BLOCKS = 40;

export interface Bar {
  resource: string;
  allocatable: number;
  holders: PodView[];
  /** The pod where it is not: `bad` if it overhangs, `muted` if something else keeps it off. */
  ghost?: { pod: PodView; colour: "accent" | "muted" | "bad"; isPlanned?: boolean };
  height: number;
  length: number;
  /** Pixels for an amount of 1, and the amount between two ticks. */
  perUnit: number;
  tick: number;
}

export function amountOf({ requests }: PodView, resource: string): number {
  return resource === "pods" ? 1 : (requests[resource] ?? 0);
}

/** Without `named`, no pod stands in it: it only repeats them. */
export function capacityBar(context: Context, bar: Bar, named?: Set<string>): kit.Piece {
  const { resource, holders, ghost, height, length, perUnit } = bar;
  const reach = (amount: number) => Math.min(length, amount * perUnit);
  const capacity = reach(bar.allocatable);
  const inset = height > THIN ? 2 : 1;
  const inner = height - 2 * inset;
  const parts: kit.Placed[] = [];
  let amount = 0;
  const lay = (pods: PodView[], make: (width: number) => kit.Piece) => {
    const from = reach(amount);
    amount += kit.sum(pods.map((pod) => amountOf(pod, resource)));
    const width = reach(amount) - from;
    const gap = Math.min(1, width / 4);
    if (width > 0) parts.push(kit.at(from + gap, inset, make(width - 2 * gap)));
  };

  const isCrowded = holders.length > MOST_BLOCKS;
  const crowd = isCrowded ? holders.filter((pod) => pod !== context.focus?.pod) : [];
  lay(crowd, (width) => kit.rect(width, inner, { fill: "edge", radius: 3 }));
  for (const pod of holders.slice(crowd.length)) {
    lay(
      [pod],
      (width) =>
        (named && block(context, pod, width, inner, named)) ??
        bareBlock(context, pod, width, inner),
    );
  }
  const free = Math.max(0, capacity - reach(amount) - 1);
  if (ghost) lay([ghost.pod], (width) => ghostOf(ghost, width, inner, free));

  const step = bar.tick * perUnit;
  let ticks = "";
  for (let x = step; step >= 14 && x < capacity - 2; x += step) {
    if (x > reach(amount) + 1) ticks += `M${kit.round(x)} ${height - 4}v3`;
  }
  return kit.overlay(
    kit.space(length, height),
    capacity > 0 && kit.rect(capacity, height, { fill: "wash", radius: 4 }),
    ticks && kit.path(capacity, height, ticks, { stroke: "edge" }),
    ...parts,
    capacity > 0 && kit.rect(capacity, height, { stroke: "muted", radius: 4 }),
    amount * perUnit > length + 1 && goesOn(length, height),
  );
}

/** At the end of a bar that is cut off, whose length would otherwise read as the amount. */
function goesOn(length: number, height: number): kit.Placed {
  const arrow = kit.sized(kit.icon("arrow", "bad", THIN), THIN, height, 0.5);
  return kit.at(length - THIN, 0, kit.framed(arrow, { fill: "paper" }));
}

/**
 * Where it only might go it has no name, which would read as a placement. Its words are inside the
 * node if there is room, or else on the overhang, or else after it.
 */
export function ghostOf(
  { pod, colour, isPlanned }: NonNullable<Bar["ghost"]>,
  width: number,
  height: number,
  free: number,
) {
  const within = colour === "bad" ? Math.min(free, width) : width;
  const name =
    colour === "bad" || isPlanned
      ? label(shortPodName(pod), { size: SMALL, bold: true, colour })
      : label(reason(colour === "muted" ? "Resources.HasRoom" : "Resources.WouldFit"), {
          size: SMALL,
          colour,
        });
  const backed = kit.framed(kit.padded(name, 3, 0), { fill: "paper", radius: 3 });
  const places = [
    name.width + 8 <= within && kit.at(5, 0, name),
    backed.width + 6 <= width - within && kit.at((within + width - backed.width) / 2, 0, backed),
    width + name.width + 10 <= free && kit.at(width + 5, 0, name),
  ];
  const place = height >= name.height && places.find(Boolean);
  return kit.overlay(
    kit.rect(width, height, {
      fill: colour,
      tint: 0.1,
      stroke: colour,
      dashed: true,
      thickness: 1.4,
      radius: 3,
    }),
    within < width && kit.at(within, 0, kit.hatch(width - within, height, "bad")),
    place && { ...place, y: (height - name.height) / 2 },
  );
}
