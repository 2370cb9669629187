// Why a placed pod is on its node, as lines.
import { type Reason, reasonsIn } from "../../base/reason.ts";
import type { Reconstruction } from "../../engine/reconstruction.ts";
import type { PodKey } from "../../engine/trace.ts";
import type { Line } from "./outline.ts";
import english from "./sizing.txt";

const reason = reasonsIn(english);

export const REFUSING = reason("OutlinePlaced.Refusing");

export function refusalOf({ title, count, nodes }: Reconstruction["refusing"][number]): Reason {
  const names = count > nodes.length ? [...nodes, "…"] : nodes;
  return reason("OutlinePlaced.Alike", { nodes: reason("Count.Nodes", { count }), title, names });
}

export function outlinePlaced(pod: PodKey, found: Reconstruction): Line[] {
  const { node, summary, feasible, ranking, refusing, caveats } = found;
  const differs = (plugin: string) =>
    ranking.some(({ scores }) => scores[plugin] !== ranking[0].scores[plugin]);
  const ranked = ranking.flatMap(({ node: other, total, scores }): Line[] => {
    const name = other === node ? reason("OutlinePlaced.Own", { node }) : other;
    if (feasible === 1) return [{ role: "item", text: name }];
    const parts = Object.keys(scores)
      .filter(differs)
      .map((plugin) => `${plugin} ${scores[plugin]}`);
    return [
      { role: "item", text: reason("OutlinePlaced.Score", { node: name, total }) },
      ...(parts.length ? [{ role: "detail", text: parts.join(", "), tone: "faint" } as const] : []),
    ];
  });
  const under = (text: Reason, lines: Line[]): Line[] =>
    lines.length ? [{ role: "heading", text }, ...lines] : [];
  return [
    { role: "title", text: reason("OutlinePlaced.Title", { pod, node }) },
    { role: "text", text: summary },
    ...under(reason("OutlinePlaced.Ranking", { count: feasible }), ranked),
    ...under(
      REFUSING,
      refusing.map((alike) => ({ role: "item", text: refusalOf(alike) })),
    ),
    ...under(
      reason("OutlineSizing.Caveats"),
      caveats.map((text) => ({ role: "item", text })),
    ),
  ];
}
