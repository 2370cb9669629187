import {
  daemonSet,
  deployment,
  label,
  node,
  nodes,
  remove,
  roll,
  rolling,
  set,
  taint,
} from "../builders.mjs";

const SLOW_LOGGER = { nodeSelector: { log: "yes" }, terminationGracePeriodSeconds: 9 };

export default {
  "daemon-taints": {
    exactNodes: true,
    cluster: [
      node("a", 2),
      node("b", 2, { unschedulable: true }),
      node("c", 2, { taints: [{ key: "k", effect: "NoSchedule" }] }),
      node("d", "500m"),
      daemonSet("agent"),
    ],
    steps: [taint("a", "NoSchedule"), taint("a", "NoExecute"), taint("c"), remove("Node", "d")],
  },
  "daemon-selector-and-priority": {
    exactNodes: true,
    cluster: [
      node("a", 2, { labels: { log: "yes" } }),
      node("b", 1),
      deployment("web", { replicas: 3 }),
    ],
    steps: [
      {
        apply: daemonSet(
          "agent",
          {},
          { nodeSelector: { log: "yes" }, priorityClassName: "system-node-critical" },
        ),
      },
      label("Node", "b", { log: "yes" }),
      label("Node", "a", { log: null }),
    ],
  },
  "daemon-rolling": {
    watch: ["range"],
    cluster: [...nodes(2, 2, 2, 2), daemonSet("agent", { updateStrategy: rolling(0, 2) })],
    steps: [
      roll("DaemonSet", "agent", { v: 2 }),
      roll("DaemonSet", "agent", { v: 3, cpu: "3" }),
      roll("DaemonSet", "agent", { v: 4 }),
    ],
  },
  "daemon-surge": {
    watch: ["range"],
    cluster: [...nodes(2, 2, 2), daemonSet("agent", { updateStrategy: rolling(1, 0) })],
    steps: [
      roll("DaemonSet", "agent", { v: 2 }),
      roll("DaemonSet", "agent", { v: 3, cpu: "2" }),
      roll("DaemonSet", "agent", { v: 4 }),
    ],
  },
  "daemon-on-delete": {
    exactNodes: true,
    cluster: [...nodes(2, 2), daemonSet("agent", { updateStrategy: { type: "OnDelete" } })],
    steps: [
      roll("DaemonSet", "agent", { v: 2 }),
      set("DaemonSet", "agent", { updateStrategy: { type: "RollingUpdate" } }),
    ],
  },
  "daemon-rolling-on-tainted": {
    exactNodes: true,
    cluster: [...nodes(2, 2), daemonSet("agent")],
    steps: [taint("a", "NoSchedule"), roll("DaemonSet", "agent", { v: 2 })],
  },
  "daemon-surge-on-tainted": {
    exactNodes: true,
    cluster: [...nodes(2, 2), daemonSet("agent", { updateStrategy: rolling(1, 0) })],
    steps: [taint("a", "NoSchedule"), roll("DaemonSet", "agent", { v: 2 })],
  },
  "daemon-slow-to-stop": {
    cluster: [
      node("a", 8, { labels: { log: "yes" } }),
      daemonSet("plain", {}, SLOW_LOGGER),
      daemonSet("surging", { updateStrategy: rolling(1, 0) }, SLOW_LOGGER),
    ],
    steps: [
      label("Node", "a", { log: null }, { wait: "2s" }),
      label("Node", "a", { log: "yes" }, { wait: "3s" }),
      { wait: "8s" },
    ],
  },
  "daemon-new-node-in-a-stall": {
    cluster: [...nodes(2, 2), daemonSet("agent")],
    steps: [
      roll("DaemonSet", "agent", { v: 2, cpu: "3" }),
      { apply: node("c", 4) },
      roll("DaemonSet", "agent", { v: 3 }),
    ],
  },
};
