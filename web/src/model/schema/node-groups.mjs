// The part of a scenario's JSON Schema that is about node groups.
import { choice, duration, fields, flag, integer, list, oneOrList, text } from "./words.mjs";

/** @param {string} description */
const nodes = (description) => integer(description, { minimum: 0, maximum: 20_000 });

/** @param {import("../../engine/node-groups.ts").InstanceShape[]} shapes */
export const nodeGroupSpec = (shapes) =>
  fields(
    "Like nodes that a cloud starts and stops.",
    {
      size: nodes("How many nodes it starts with; min by default."),
      min: nodes("The fewest that the autoscaler keeps; size by default."),
      max: nodes("The most that the autoscaler asks for; size by default."),
      zones: list("Nodes are dealt out among these.", text("A zone's name.")),
      shape: choice(
        "A platform's machine, with what that leaves for pods.",
        shapes.map(({ name }) => name),
      ),
      template: {
        description: "A Node. Each copy gains a name and the labels that a kubelet sets.",
        type: "object",
      },
      bootTime: duration("How long a new node takes to be ready; 1m by default."),
      priority: integer("The priority expander picks the group with the highest.", { minimum: 0 }),
    },
    { anyOf: [{ required: ["size"] }, { required: ["min"] }] },
  );

/** @param {string} description */
const amount = (description) => ({ description, type: ["string", "number"] });

export const autoscaler = fields("Cluster Autoscaler's flags.", {
  scanInterval: duration("The time between its loops; 10s by default."),
  expendablePodsPriorityCutoff: integer("A pod below this priority asks for no node; -10."),
  expander: oneOrList(
    "Which group grows: least-waste, random, most-pods, least-nodes or priority.",
    { type: "string" },
  ),
  balanceSimilarNodeGroups: flag("Groups of like nodes share each scale-up."),
  maxNodesTotal: integer("The most nodes in the whole cluster; 0 is no limit.", { minimum: 0 }),
  maxCoresTotal: amount("The most cpu in the whole cluster."),
  maxMemoryTotal: amount("The most memory in the whole cluster, such as 512Gi."),
  scaleDownEnabled: flag("Whether it removes nodes; true by default."),
  scaleDownUtilizationThreshold: amount("A node that is fuller than this stays; 0.5 by default."),
  scaleDownUnneededTime: duration("How long a node is unneeded before it goes; 10m by default."),
  scaleDownUnreadyTime: duration("The same for a node that is not ready; 20m by default."),
  scaleDownDelayAfterAdd: duration("How long no node goes after a scale-up; 10m by default."),
  ignoreDaemonSetsUtilization: flag("DaemonSet pods do not count toward the threshold."),
  skipNodesWithSystemPods: flag("A young kube-system pod with no budget keeps its node; true."),
  skipNodesWithLocalStorage: flag(
    "A pod with hostPath or emptyDir keeps its node; true, except for the shapes of GKE and AKS.",
  ),
});

const zone = { zone: text("As in the label topology.kubernetes.io/zone.") };

export const nodeGroupActions = {
  loseZone: fields("The zone's nodes stop answering, and no new node can start there.", zone, {
    required: ["zone"],
  }),
  restoreZone: fields("A lost zone comes back.", zone, { required: ["zone"] }),
  upgradeGroup: fields(
    "Replaces each node of a NodeGroup, as disruption budgets allow.",
    {
      name: text("The group's name."),
      maxSurge: amount("How many extra nodes it may use, or a percentage; 1 by default."),
      maxUnavailable: amount("How many nodes may go before their replacements come; 0 by default."),
    },
    { required: ["name"] },
  ),
};
