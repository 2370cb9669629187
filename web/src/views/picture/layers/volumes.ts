// Each disk in its zone or on its node, tied to its pod.
import { type Reason, reasonsIn } from "../../../base/reason.ts";
import type { Claim, Reach, Volume } from "../../../engine/evidence.ts";
import type { NodeView } from "../../../engine/protocol.ts";
import { HOST_LABEL } from "../../../model/actions/node-traits.ts";
import type { FocusedContext, Layer } from "../layer.ts";
import type { Colour } from "../palette.ts";
import * as kit from "../pieces.ts";
import { hueOf, outline } from "../pods.ts";
import { label, marked, paragraph, QUIET, SMALL, strong } from "../text.ts";
import english from "./volumes.txt";

const reason = reasonsIn(english);

const MOST_CLAIMS = 3;
const MOST_SLOTS = 16;

/** A volume, or with none the one that the claim's class would make. */
interface Disk {
  claim: Claim;
  volume?: Volume;
  reach: Reach;
}

const CLAIM_STATES: Record<Claim["state"], string> = {
  bound: "VolumeClaim.Bound",
  waits: "VolumeClaim.Waits",
  unbound: "VolumeClaim.Unbound",
  missing: "VolumeClaim.Missing",
};

const NONE_IS_MADE = {
  noClass: "Disk.NoClass",
  noSuchClass: "Disk.NoSuchClass",
  noProvisioner: "Disk.NoProvisioner",
};

const MISMATCHES = {
  size: "Mismatch.Size",
  accessModes: "Mismatch.AccessModes",
  volumeMode: "Mismatch.VolumeMode",
  selector: "Mismatch.Selector",
  other: "Mismatch.Other",
};

const WORDS: Record<string, string | undefined> = {
  "VolumeBinding.OutOfReach": "Disk.OutOfReach",
  "VolumeZone.OtherZone": "Disk.OutOfReach",
  "VolumeZone.NoZoneLabel": "Disk.OutOfReach",
  "VolumeBinding.CannotProvision": "Disk.NoneFree",
  "VolumeBinding.OutsideTopology": "Disk.NoneMade",
  "VolumeBinding.NoCapacity": "Disk.NoCapacity",
  "NodeVolumeLimits.OverLimit": "Disk.NoSlot",
  "NodeVolumeLimits.DriverMissing": "Disk.NoDriver",
};

export function volumesLayer(context: FocusedContext): Layer {
  const { focus, view, chosen, showsVerdicts } = context;
  const reachOf = ({ state, heldBy, volumes, provisioning }: Claim) =>
    state === "waits" || (state === "bound" && !heldBy)
      ? kit.most(
          [...volumes, ...(provisioning ? [provisioning] : [])].map(({ nodes }) => nodes.length),
        )
      : -1;
  // Those that leave the fewest nodes are the ones that decide.
  const claims = focus.evidence.claims
    .toSorted((a, b) => reachOf(a) - reachOf(b))
    .slice(0, MOST_CLAIMS);
  const undrawn = focus.evidence.claims.length - claims.length;
  const keyOf = ({ topology }: Reach) => (topology?.key === HOST_LABEL ? undefined : topology?.key);
  // No node is tried for these, so it does not matter where their disks are.
  const lacking = claims.filter(({ state }) => state === "unbound" || state === "missing");
  const disks: Disk[] = claims
    .filter((claim) => !lacking.includes(claim))
    .flatMap((claim) => [
      ...claim.volumes.map((volume) => ({ claim, volume, reach: volume })),
      ...(claim.provisioning ? [{ claim, reach: claim.provisioning }] : []),
    ]);
  const isEverywhere = ({ nodes, topology }: Reach) =>
    !topology && nodes.length === view.nodes.length;

  function drawn({ claim, volume }: Omit<Disk, "reach">, width: number): kit.Piece {
    const isOwn = claim.state === "bound";
    const colour = volume?.unsuitable ? "edge" : hueOf(context, focus.pod);
    const what = !volume
      ? reason("Disk.CanBeMade", { size: claim.size ?? "" })
      : reason(isOwn ? "Disk.Bound" : volume.unsuitable ? "Disk.Unsuitable" : "Disk.Free", {
          name: strong(isOwn ? claim.name : volume.name),
          size: volume.size,
          why: reason(MISMATCHES[volume.unsuitable ?? "other"]),
        });
    const room = width - 36;
    const tie =
      isOwn &&
      room > 90 &&
      kit.row(
        [
          kit.path(18, 2, "M0 1h18", { stroke: colour, thickness: 2 }),
          outline(focus.pod, room - 18, colour),
        ],
        0,
      );
    const words = paragraph(what, room - 10, { size: SMALL, colour: volume ? "ink" : "muted" }, 3);
    const beside = tie ? kit.column([tie, kit.padded(words, 5, 0)], 4) : kit.padded(words, 3, 0);
    return kit.about(kit.row([cylinder(colour, !volume), beside], tie ? 0 : 3, tie ? 0.2 : 0.5), {
      names: [claim.name, volume?.name ?? ""],
    });
  }

  /** The pod on a node that its disk cannot reach. */
  function brokenTie({ name }: NodeView, width: number): kit.Maybe {
    const isCutOff = disks.some(
      ({ claim, reach }) => claim.state === "bound" && !reach.nodes.includes(name),
    );
    // With bars, the pod is on the node already.
    const hasBars = context.layers.some((layer) => layer.bars);
    if (!isCutOff || !showsVerdicts || hasBars || width < 110) return false;
    const look = { stroke: "bad", dashed: true, thickness: 1.4 } as const;
    const thread = kit.path(14, 2, "M0 1h14", look);
    const ghost = outline(focus.pod, width - 46, "bad");
    return kit.row([thread, kit.icon("ban", "bad", 16), thread, ghost], 0);
  }

  function attachments(node: NodeView, width: number): kit.Piece[] {
    return (context.evidenceOn(node).attachments ?? []).map(({ driver, limit, used, wanted }) => {
      const slot = (index: number) => {
        const stroke = index < limit ? "edge" : "bad";
        const look =
          index < used
            ? ({ fill: "edge" } as const)
            : ({ stroke, dashed: index < used + wanted } as const);
        return kit.rect(13, 15, { ...look, radius: 3 });
      };
      const count = Math.max(limit, used + wanted);
      const slots =
        count <= MOST_SLOTS ? Array.from({ length: count }, (_, index) => slot(index)) : [];
      return kit.column(
        [
          kit.flow(slots, width, 2),
          paragraph(reason("Disk.Attached", { used, limit, driver, wanted }), width, QUIET),
        ],
        2,
      );
    });
  }

  const isOn = ({ reach, volume }: Disk, { name }: NodeView) =>
    !keyOf(reach) &&
    reach.nodes.includes(name) &&
    (isEverywhere(reach) ? !volume && name === chosen : true);
  const labelsOf = new Map(view.nodes.map(({ name, labels }) => [name, labels]));
  const adrift = disks.filter(
    ({ reach, volume }) =>
      volume && !keyOf(reach) && (isEverywhere(reach) || reach.nodes.length === 0),
  );
  return {
    asks: claims
      .flatMap(({ name, state, size = "", heldBy }) => [
        reason(CLAIM_STATES[state], { name: strong(name), size }),
        ...(heldBy ? [reason("VolumeClaim.Held", { pod: strong(heldBy.split("/")[1]) })] : []),
      ])
      .concat(undrawn ? reason("VolumeClaim.More", { count: undrawn }) : []),
    topologyKeys: disks.flatMap(({ reach }) => keyOf(reach) ?? []),
    emptyDomains: (key) =>
      disks.flatMap(({ reach, volume }) =>
        volume && keyOf(reach) === key ? (reach.topology?.values ?? []) : [],
      ),
    domainNotes: (key, value = "", width) =>
      disks
        .filter(({ reach }) => keyOf(reach) === key && reach.topology?.values.includes(value))
        .filter(
          ({ volume, reach }) =>
            volume ?? reach.nodes.some((name) => labelsOf.get(name)?.[key] === value),
        )
        .map((disk) => drawn(disk, width)),
    holdings: (node, { width }) => [
      brokenTie(node, width),
      ...disks.filter((disk) => isOn(disk, node)).map((disk) => drawn(disk, width)),
      ...attachments(node, width),
    ],
    above: (width) =>
      kit.column(
        lacking.map((claim) => {
          const words = paragraph(whyItLacks(claim), width - 40, { colour: "bad" });
          const offers = claim.volumes.map((volume) =>
            drawn({ claim, volume }, Math.min(width, 280)),
          );
          return kit.column([
            kit.row([cylinder("bad", true), words], 8),
            kit.flow(offers, width, 16, 6),
          ]);
        }),
      ),
    below: (width) =>
      kit.column(
        adrift.map((disk) => {
          const isLost = disk.reach.nodes.length === 0;
          const where = isLost
            ? marked("cross", reason("Disk.Nowhere"), width, { colour: "bad", bold: true })
            : label(reason("Disk.Everywhere"), QUIET, width);
          return kit.flow([drawn(disk, Math.min(width, 260)), where], width, 12);
        }),
      ),
    markOf: ({ key }) =>
      claims.some(({ heldBy }) => heldBy === key)
        ? { isBystander: false, icon: "lock", note: reason("VolumeClaim.Holds") }
        : { isBystander: true },
    wordsFor: ({ detailCode = "" }) => {
      const code = WORDS[detailCode];
      return code && reason(code);
    },
    likeness: ({ name }) => disks.map(({ reach }) => reach.nodes.includes(name)),
  };
}

function whyItLacks(claim: Claim): Reason {
  const { state, namedVolume, noneIsMade, storageClass = "", volumes } = claim;
  const name = strong(claim.name);
  if (state === "missing") return reason("Disk.NoSuchClaim", { name });
  const isHopeless = noneIsMade && volumes.every(({ unsuitable }) => unsuitable);
  const why = namedVolume
    ? reason("Disk.NamedVolume", { volume: strong(namedVolume) })
    : reason(isHopeless ? NONE_IS_MADE[noneIsMade] : "Disk.NotYet", {
        class: strong(storageClass),
      });
  return reason("Disk.Lacking", { name, why });
}

function cylinder(colour: Colour, isImagined: boolean): kit.Piece {
  const look = { stroke: colour, thickness: 1.5, dashed: isImagined };
  return kit.overlay(
    kit.path(30, 36, "M1 6a14 5 0 0 1 28 0v24a14 5 0 0 1-28 0z", {
      ...look,
      fill: colour,
      tint: isImagined ? 0 : 0.22,
    }),
    kit.path(30, 36, "M1 6a14 5 0 0 0 28 0M1 18a14 5 0 0 0 28 0", look),
  );
}
