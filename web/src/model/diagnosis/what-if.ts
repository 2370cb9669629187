// The answers on capacity and drains, as lines.
import type { Capacity, DrainOutcome } from "../../engine/diagnosis.ts";
import type { PodKey } from "../../engine/trace.ts";
import { count, list } from "../narration/phrases.ts";
import { type Line, outlineGaps, outlineGroups, section } from "./outline.ts";

const items = (texts: string[], tone?: Line["tone"]): Line[] =>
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
  const number = copies === 1 ? "1 more copy" : `${copies} more copies`;
  return [
    {
      role: "title",
      text: `${pod}: room for ${atLeast ? "at least " : ""}${number}`,
      tone: copies ? "good" : "bad",
    },
    ...section(
      "Where they go",
      items(Object.entries(nodes).map(([node, number]) => `${number} on ${node}`)),
    ),
    ...section("What stops the next", [
      ...items(message ? [message] : [], "faint"),
      ...outlineGroups(groups),
    ]),
    ...section("Not judged", items(caveats, "notable")),
  ];
}

/** The pods that a drain leaves with one outcome. */
export interface DrainPart {
  heading: string;
  /** Follows their number in a tally. Absent if the drain does nothing to them. */
  label?: string;
  tone?: Line["tone"];
  pods: { pod: PodKey; node?: string; reason?: string }[];
}

/** The worst first. The text and the page both tell these. */
export function drainParts(outcome: DrainOutcome): DrainPart[] {
  const bare = (pods: PodKey[]) => pods.map((pod) => ({ pod }));
  const parts: DrainPart[] = [
    {
      heading: "Evicted, with nowhere to go",
      label: "stranded",
      tone: "bad",
      pods: outcome.stranded.map(({ pod, message }) => ({ pod, reason: message })),
    },
    {
      heading: "Held by a disruption budget, so the drain never ends",
      label: "blocked",
      tone: "bad",
      pods: outcome.blocked.map(({ pod, budgets }) => ({
        pod,
        reason: `${budgets.length > 1 ? "eviction allows only one budget, and it has" : "its budget is"} ${list(budgets)}`,
      })),
    },
    {
      heading: "Held by a finalizer or a node that does not answer, so the drain never ends",
      label: "stuck terminating",
      tone: "bad",
      pods: bare(outcome.stuck),
    },
    {
      heading: "Lost: it has no controller (kubectl asks for --force), or its Job fails",
      label: "lost",
      tone: "bad",
      pods: bare(outcome.lost),
    },
    {
      heading: "Made again on a drained node: the pod names it, or tolerates the cordon",
      label: "back on a drained node",
      tone: "notable",
      pods: outcome.returned,
    },
    {
      heading: "On other nodes: preempted to make room, or deleted with a failed Job",
      label: "removed elsewhere",
      tone: "notable",
      pods: bare(outcome.victims),
    },
    {
      heading: "The input lacks what decides these",
      label: "not judged",
      tone: "notable",
      pods: bare(outcome.unjudged),
    },
    { heading: "Moved", label: "moved", pods: outcome.moved },
    {
      heading: "Left in place: DaemonSet and static pods",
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
  const troubles = drainTroubles(parts).map(({ label, pods }) => `${pods.length} ${label}`);
  const drained = nodes.length > 3 ? count(nodes.length, "node") : list(nodes);
  return [
    {
      role: "title",
      text: `Draining ${drained}: ${[`${moved.length} moved`, ...troubles].join(", ")}`,
      tone: troubles.length ? "bad" : "good",
    },
    ...parts.flatMap(({ heading, tone, pods }) =>
      section(
        heading,
        items(
          pods.map(
            ({ pod, node, reason }) => pod + (node ? ` → ${node}` : reason ? `: ${reason}` : ""),
          ),
          tone,
        ),
      ),
    ),
    ...section("Not judged", [...outlineGaps(gaps), ...items(caveats, "notable")]),
  ];
}
