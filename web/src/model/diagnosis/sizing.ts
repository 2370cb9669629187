// The answers on how many nodes are needed, as lines, and the parts that the page shares.
import { type Reason, reasonsIn } from "../../base/reason.ts";
import type { LeastNodes, ResourceNeed, Shortage, SpareNodes } from "../../engine/sizing.ts";
import { type Line, outlineGaps, section } from "./outline.ts";
import english from "./sizing.txt";

const reason = reasonsIn(english);

export const SIZING_HEADINGS = {
  needs: reason("OutlineSizing.Needs"),
  caveats: reason("OutlineSizing.Caveats"),
  spare: reason("OutlineSizing.CouldGo"),
  needed: reason("OutlineSizing.Needed"),
};
const MOST_TOLD = 8;

/** The worst first. */
export function shortagesOf(answer: LeastNodes): [heading: Reason, Shortage[]][] {
  return [
    [reason("OutlineSizing.NeverHeld"), answer.neverHeld],
    [reason("OutlineSizing.NeverBack"), answer.neverBack],
    [reason("OutlineSizing.OneFewer"), answer.withOneFewer],
  ];
}

export const waitingOf = ({ workload, pods }: Shortage): Reason =>
  reason("OutlineSizing.Waiting", { workload, count: pods });

export const amountsOf = ({ requested, allocatable, daemonSets }: ResourceNeed): Reason =>
  reason("OutlineSizing.Amounts", { requested, allocatable, daemonSets });

export const zonesOf = ({ zones }: LeastNodes): Reason => reason("OutlineSizing.Zones", { zones });

/** "2.35". */
export const nodesWorth = ({ percentOfNode }: ResourceNeed): string =>
  (percentOfNode / 100).toFixed(2);

export function outlineLeastNodes(answer: LeastNodes): Line[] {
  const { count, summary, limit, needs, neverHeld, neverBack, caveats } = answer;
  const isWhole = count && neverHeld.length + neverBack.length === 0;
  const told = (need: ResourceNeed) =>
    reason("OutlineSizing.Need", {
      resource: need.resource,
      nodes: nodesWorth(need),
      amounts: amountsOf(need),
    });
  return [
    { role: "title", text: reason("OutlineSizing.Least"), tone: isWhole ? "good" : "bad" },
    { role: "text", text: summary },
    ...(limit ? [{ role: "text", text: limit } as const] : []),
    { role: "text", text: zonesOf(answer), tone: "faint" },
    ...section(SIZING_HEADINGS.needs, items(needs.map(told))),
    ...shortagesOf(answer).flatMap(([heading, list]) => section(heading, outlineShortages(list))),
    ...section(SIZING_HEADINGS.caveats, items(caveats)),
  ];
}

function outlineShortages(shortages: Shortage[]): Line[] {
  const count = shortages.length - MOST_TOLD;
  return [
    ...shortages
      .slice(0, MOST_TOLD)
      .flatMap((shortage): Line[] => [
        { role: "item", text: waitingOf(shortage) },
        ...(shortage.message
          ? [{ role: "detail", text: shortage.message, tone: "faint" } as const]
          : []),
      ]),
    ...items(count > 0 ? [reason("OutlineSizing.MoreWorkloads", { count })] : []),
  ];
}

export function outlineSpareNodes({ summary, spare, needed, gaps, caveats }: SpareNodes): Line[] {
  const kept = needed.map(({ node, why }) => reason("About.Object", { subject: node, what: why }));
  return [
    { role: "title", text: reason("OutlineSizing.Spare") },
    { role: "text", text: summary },
    ...section(SIZING_HEADINGS.spare, items(spare)),
    ...section(SIZING_HEADINGS.needed, items(kept)),
    ...section(SIZING_HEADINGS.caveats, [...outlineGaps(gaps), ...items(caveats)]),
  ];
}

function items(texts: Line["text"][]): Line[] {
  return texts.map((text) => ({ role: "item", text }));
}
