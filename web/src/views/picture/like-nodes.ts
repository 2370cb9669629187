// Many nodes stay readable where one stands for all that the decision cannot tell apart.
import { groupBy } from "../../base/group-by.ts";
import type { NodeView } from "../../engine/protocol.ts";
import { totalScore } from "../../model/store/plugin-turns.ts";
import type { Context } from "./layer.ts";
import type { NodeGroup } from "./node.ts";
import { rejectionsOn, wasExamined } from "./verdicts.ts";

const MOST_SEPARATE = 9;
const MOST_GROUPS = 12;
const MOST_UNFOLDED = 60;

/** `keys` are those whose domains are drawn as boxes. No group spans two of them. */
export function groupsOf(context: Context, nodes: NodeView[], keys: string[]): NodeGroup[] {
  if (nodes.length <= MOST_SEPARATE && !context.sample)
    return nodes.map((node) => ({ node, others: [] }));
  const { focus, chosen, sourceNode, layers, showsVerdicts } = context;
  const apart = [chosen, sourceNode, focus?.pod.nominatedNode, focus?.preemption?.node];
  const answer = (node: NodeView) =>
    focus && showsVerdicts && wasExamined(focus, node.name)
      ? rejectionsOn(focus, node.name).map(({ plugin, detailCode }) => [plugin, detailCode])
      : "none";
  const essentials = (node: NodeView) => [
    apart.includes(node.name) && node.name,
    keys.map((key) => node.labels[key]),
    answer(node),
  ];
  const flags = (node: NodeView) => [
    node.unschedulable,
    node.ready,
    !focus && context.podsOn(node).length === 0,
    context.evidenceOn(node).short,
  ];
  const details = (node: NodeView) => layers.map((layer) => layer.likeness?.(node));
  // The finest likeness that leaves few enough groups.
  const groupings = [[essentials, flags, details], [essentials, flags], [essentials]].map(
    (aspects) => groupBy(nodes, (node) => JSON.stringify(aspects.map((aspect) => aspect(node)))),
  );
  const groups = groupings.find(({ size }) => size <= MOST_GROUPS) ?? groupings[2];
  return [...groups.values()].flatMap((members) => asGroups(context, members));
}

function asGroups(context: Context, members: NodeView[]): NodeGroup[] {
  const id = members.length > 1 ? `nodes like ${members[0].name}` : undefined;
  if (id && context.unfolded.has(id)) {
    const shown = members.slice(0, MOST_UNFOLDED).map((node) => ({ node, others: [] }));
    return [
      ...shown.slice(0, -1),
      { ...shown[shown.length - 1], others: members.slice(shown.length), id },
    ];
  }
  const [node, ...others] = members.toSorted((a, b) => promise(context, b) - promise(context, a));
  return [{ node, others, id }];
}

/** The node that stands for a group is its best: by score, or by what it has left. */
function promise({ focus, ...context }: Context, node: NodeView): number {
  const scores = focus?.attempt?.scores?.[node.name];
  if (scores) return totalScore(scores);
  const [resource = "cpu"] = context.evidenceOn(node).short ?? [];
  return (node.allocatable[resource] ?? 0) - (node.requested[resource] ?? 0);
}
