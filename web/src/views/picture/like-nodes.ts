// Many nodes stay readable where one stands for all that the decision cannot tell apart.
import { groupBy } from "../../base/group-by.ts";
import type { NodeView } from "../../engine/protocol.ts";
import { HOST_LABEL } from "../../model/actions/node-traits.ts";
import { totalScore } from "../../model/store/plugin-turns.ts";
import { rejectionsOn, wasExamined } from "../../model/store/rejections.ts";
import type { Context } from "./layer.ts";
import { labelOf } from "./names.ts";
import type { NodeGroup } from "./node.ts";

const MOST_SEPARATE = 9;
const MOST_GROUPS = 12;
/** Nodes on which something is under way, such as an eviction, and which are drawn for that. */
const MOST_BUSY = 3;
const MOST_UNFOLDED = 60;

/** `keys` are those whose domains are drawn as boxes. No group spans two of them. */
export function groupsOf(context: Context, nodes: NodeView[], keys: string[]): NodeGroup[] {
  if (nodes.length <= MOST_SEPARATE && !context.sample)
    return nodes.map((node) => ({ node, others: [] }));
  const { focus, chosen, sourceNode, layers, showsVerdicts } = context;
  const busy = context.view.pods.filter(
    (pod) => pod.evictAt ?? pod.evictionRefused ?? pod.state === "Permit",
  );
  const { pod, preemption, setback } = focus ?? {};
  const apart = [
    chosen,
    sourceNode,
    pod?.node,
    pod?.nominatedNode,
    preemption?.node,
    setback?.node,
  ].concat(busy.slice(0, MOST_BUSY).map(({ node }) => node));
  const answer = (node: NodeView) =>
    focus && showsVerdicts && wasExamined(focus, node.name)
      ? rejectionsOn(focus, node.name).map(({ plugin, detailCode }) => [plugin, detailCode])
      : "none";
  const essentials = (node: NodeView) => [
    apart.includes(node.name) && node.name,
    keys.map((key) => labelOf(node, key)),
    answer(node),
  ];
  const flags = (node: NodeView) => [
    node.unschedulable,
    node.ready,
    !focus && context.podsOn(node).length === 0,
    context.evidenceOn(node).short,
  ];
  const details = (node: NodeView) => layers.map((layer) => layer.likeness?.(node));
  const hidesKeys = layers.some(({ topologyKeys = [] }) =>
    topologyKeys.some((key) => key !== HOST_LABEL && !keys.includes(key)),
  );
  const by = (...aspects: ((node: NodeView) => unknown)[]) =>
    groupBy(nodes, (node) => JSON.stringify(aspects.map((aspect) => aspect(node))));
  // The finest likeness that leaves few enough groups.
  let groups = by(essentials, flags, details);
  const areAlike = groups.size <= MOST_GROUPS && !hidesKeys;
  if (groups.size > MOST_GROUPS) groups = by(essentials, flags);
  if (groups.size > MOST_GROUPS) groups = by(essentials);
  return [...groups.values()].flatMap((members) => asGroups(context, members, areAlike));
}

function asGroups(context: Context, members: NodeView[], areAlike: boolean): NodeGroup[] {
  const [first] = members;
  const id = members.length > 1 ? `nodes like ${first.name}` : undefined;
  if (id && context.unfolded.has(id)) {
    const shown = members.slice(0, MOST_UNFOLDED);
    const others = members.slice(shown.length);
    return shown.map((node) =>
      node === shown.at(-1) ? { node, others, id, areAlike } : { node, others: [] },
    );
  }
  const [node, ...others] = members.toSorted((a, b) => merit(context, b) - merit(context, a));
  return [{ node, others, id, areAlike }];
}

/** The node that stands for a group is its best: by score, or by what it has left. */
function merit({ focus, evidenceOn }: Context, node: NodeView): number {
  const scores = focus?.attempt?.scores?.[node.name];
  if (scores) return totalScore(scores);
  const [resource = "cpu"] = evidenceOn(node).short ?? [];
  return (node.allocatable[resource] ?? 0) - (node.requested[resource] ?? 0);
}
