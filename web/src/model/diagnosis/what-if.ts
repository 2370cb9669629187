// The answers on capacity and drains, as lines.
import { firstFew, type Reason, reasonsIn } from "../../base/reason.ts";
import type { Capacity, DrainOutcome } from "../../engine/diagnosis.ts";
import type { PodKey } from "../../engine/trace.ts";
import { type Line, outlineGaps, outlineGroups, section } from "./outline.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const items = (texts: Line["text"][], tone?: Line["tone"]): Line[] =>
  texts.map((text) => ({ role: "item", text, tone }));

export function outlineCapacity({
  pod,
  copies,
  atLeast,
  nodes,
  message,
  groups,
  caveats,
}: Capacity): Line[] {
  const code = atLeast ? "OutlineCapacity.RoomAtLeast" : "OutlineCapacity.Room";
  return [
    {
      role: "title",
      text: reason(code, { pod, count: copies }),
      tone: copies ? "good" : "bad",
    },
    ...section(
      reason("OutlineCapacity.Where"),
      items(
        Object.entries(nodes).map(([node, count]) =>
          reason("OutlineCapacity.OnNode", { count, node }),
        ),
      ),
    ),
    ...section(reason("OutlineCapacity.WhatStops"), [
      ...items(message ? [message] : [], "faint"),
      ...outlineGroups(groups),
    ]),
    ...section(reason("Outline.NotJudged"), items(caveats, "notable")),
  ];
}

/** The pods that a drain leaves with one outcome. */
export interface DrainPart {
  heading: Reason;
  /** Follows their number in a tally. Absent if the drain does nothing to them. */
  label?: Reason;
  tone?: Line["tone"];
  pods: { pod: PodKey; node?: string; why?: Reason | string }[];
}

/** The worst first. The text and the page both tell these. */
export function drainParts(outcome: DrainOutcome): DrainPart[] {
  const bare = (pods: PodKey[]) => pods.map((pod) => ({ pod }));
  const parts: DrainPart[] = [
    {
      heading: reason("OutlineDrain.Stranded"),
      label: reason("OutlineDrain.StrandedLabel"),
      tone: "bad",
      pods: outcome.stranded.map(({ pod, message }) => ({ pod, why: message })),
    },
    {
      heading: reason("OutlineDrain.Blocked"),
      label: reason("OutlineDrain.BlockedLabel"),
      tone: "bad",
      pods: outcome.blocked.map(({ pod, budgets }) => ({
        pod,
        why:
          budgets.length > 1
            ? reason("OutlineDrain.SeveralBudgets", { budgets: firstFew(budgets) })
            : reason("OutlineDrain.Budget", { budgets }),
      })),
    },
    {
      heading: reason("OutlineDrain.Stuck"),
      label: reason("OutlineDrain.StuckLabel"),
      tone: "bad",
      pods: bare(outcome.stuck),
    },
    {
      heading: reason("OutlineDrain.Lost"),
      label: reason("OutlineDrain.LostLabel"),
      tone: "bad",
      pods: bare(outcome.lost),
    },
    {
      heading: reason("OutlineDrain.Returned"),
      label: reason("OutlineDrain.ReturnedLabel"),
      tone: "notable",
      pods: outcome.returned,
    },
    {
      heading: reason("OutlineDrain.Victims"),
      label: reason("OutlineDrain.VictimsLabel"),
      tone: "notable",
      pods: bare(outcome.victims),
    },
    {
      heading: reason("OutlineDrain.Unjudged"),
      label: reason("OutlineDrain.UnjudgedLabel"),
      tone: "notable",
      pods: bare(outcome.unjudged),
    },
    {
      heading: reason("OutlineDrain.Moved"),
      label: reason("OutlineDrain.MovedLabel"),
      pods: outcome.moved,
    },
    {
      heading: reason("OutlineDrain.Staying"),
      tone: "faint",
      pods: bare(outcome.staying),
    },
  ];
  return parts.filter(({ pods }) => pods.length > 0);
}

/** The parts that keep a drain from being clean. */
export function drainTroubles(parts: DrainPart[]): DrainPart[] {
  return parts.filter(({ tone }) => tone === "bad" || tone === "notable");
}

export function outlineDrain(outcome: DrainOutcome): Line[] {
  const { nodes, moved, gaps, caveats } = outcome;
  const parts = drainParts(outcome);
  const troubles = drainTroubles(parts);
  const counts = [{ label: reason("OutlineDrain.MovedLabel"), pods: moved }, ...troubles].map(
    ({ label = "", pods }) => reason("Outline.Count", { count: pods.length, label }),
  );
  const drained = nodes.length > 3 ? reason("Count.Nodes", { count: nodes.length }) : nodes;
  return [
    {
      role: "title",
      text: reason("OutlineDrain.Title", { nodes: drained, counts }),
      tone: troubles.length ? "bad" : "good",
    },
    ...parts.flatMap(({ heading, tone, pods }) => section(heading, items(pods.map(podLine), tone))),
    ...section(reason("Outline.NotJudged"), [...outlineGaps(gaps), ...items(caveats, "notable")]),
  ];
}

function podLine({ pod, node, why }: DrainPart["pods"][number]): Line["text"] {
  if (node) return `${pod} → ${node}`;
  return why ? reason("About.Object", { subject: pod, what: why }) : pod;
}
