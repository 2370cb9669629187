// The answers on capacity and drains, as lines.
import type { Capacity, DrainOutcome } from "../engine/diagnosis.ts";
import { count } from "../narration/phrases.ts";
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

export function outlineDrain(outcome: DrainOutcome): Line[] {
  const { nodes, moved, stranded, blocked, lost, victims, unjudged, staying, gaps } = outcome;
  const tally = Object.entries({
    moved,
    stranded,
    blocked,
    lost,
    preempted: victims,
    "not judged": unjudged,
  })
    .filter(([label, pods]) => pods.length > 0 || label === "moved")
    .map(([label, pods]) => `${pods.length} ${label}`);
  return [
    {
      role: "title",
      text: `Draining ${nodes.length === 1 ? nodes[0] : count(nodes.length, "node")}: ${tally.join(", ")}`,
      tone: tally.length === 1 ? "good" : "bad",
    },
    ...section(
      "Evicted, with nowhere to go",
      stranded.flatMap(({ pod, message }): Line[] => [
        ...items([pod], "bad"),
        { role: "detail", text: message, tone: "faint" },
      ]),
    ),
    ...section(
      "Held by a disruption budget, so the drain never ends",
      items(
        blocked.map(({ pod, budgets }) => `${pod}: ${budgets.join(", ")}`),
        "bad",
      ),
    ),
    ...section(
      "Lost, since no controller makes them again (kubectl asks for --force)",
      items(lost, "bad"),
    ),
    ...section("Preempted by the pods that move", items(victims, "notable")),
    ...section("Moved", items(moved.map(({ pod, node }) => `${pod} → ${node}`))),
    ...section("Left in place: DaemonSet and static pods", items(staying, "faint")),
    ...section("Not judged", [...items(unjudged, "notable"), ...outlineGaps(gaps)]),
  ];
}
