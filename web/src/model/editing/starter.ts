/** What the Plugin editor offers in a scenario that has no code. It works as it stands. */
export const STARTER = `// Return true to accept the node, or a reason to reject it.
function filter(pod, node) {
  if (node.metadata.labels.maintenance) return "node(s) are under maintenance";
  return true;
}

// From 0 to 100. This one prefers the node with the fewest pods.
function score(pod, node) {
  return Math.max(0, 100 - 10 * node.pods.length);
}

// Only these events wake a pod that this plugin rejected.
const events = [
  {
    resource: "Node",
    actions: ["Add", "UpdateNodeLabel"],
    hint: (pod, before, after) => (after.metadata.labels.maintenance ? "QueueSkip" : "Queue"),
  },
];
`;
