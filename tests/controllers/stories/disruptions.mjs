import {
  budget,
  daemonSet,
  deployment,
  job,
  node,
  nodes,
  pod,
  ready,
  remove,
  roll,
  rolling,
  set,
  statefulSet,
  taint,
  unready,
} from "../builders.mjs";

export default {
  "drain-with-budget": {
    exactNodes: true,
    watch: ["range"],
    cluster: [
      node("a", 4),
      deployment("web", { replicas: 3 }),
      budget("web", { minAvailable: 2 }),
      daemonSet("agent", {}, { cpu: "100m" }),
    ],
    steps: [{ apply: node("b", 4) }, { drain: { node: "a" } }],
  },
  "drain-blocked": {
    exactNodes: true,
    cluster: [
      node("a", 4),
      deployment("web", { replicas: 3 }),
      budget("web", { maxUnavailable: "30%" }),
      pod("bare"),
    ],
    steps: [{ drain: { node: "a" } }, { apply: node("b", 4) }],
  },
  "budget-sums": {
    cluster: [
      ...nodes(8),
      pod("one", { app: "bare" }),
      pod("two", { app: "bare" }),
      budget("bare", { maxUnavailable: 1 }),
      job("work", { parallelism: 2, completions: 2 }),
      budget("work", { minAvailable: "50%" }),
      daemonSet("agent"),
      budget("agent", { maxUnavailable: 1 }),
      statefulSet("db", { replicas: 3 }),
      budget("db", { minAvailable: "50%" }),
    ],
    steps: [{ evict: { name: "one" } }, { evict: { name: "db-2" } }],
  },
  "evict-unready": {
    cluster: [
      ...nodes(8),
      statefulSet("db", { replicas: 3, podManagementPolicy: "Parallel" }),
      budget("db", { minAvailable: 2 }),
    ],
    steps: [
      unready("db-0"),
      unready("db-1"),
      { evict: { name: "db-0" } },
      set("PodDisruptionBudget", "db", { unhealthyPodEvictionPolicy: "AlwaysAllow" }),
      { evict: { name: "db-0" } },
      { evict: { name: "db-1" } },
    ],
  },
  "two-budgets": {
    cluster: [
      ...nodes(8),
      statefulSet("db", { replicas: 2 }),
      budget("db", { minAvailable: 1 }),
      budget("db", { minAvailable: 0 }, "other"),
    ],
    steps: [{ drain: { node: "a" } }, remove("PodDisruptionBudget", "other")],
  },
  "no-execute": {
    exactNodes: true,
    cluster: [
      node("a", 8),
      deployment("web", { replicas: 2 }),
      pod("brief", {
        tolerations: [{ key: "k", operator: "Exists", effect: "NoExecute", tolerationSeconds: 7 }],
      }),
      pod("stays", { tolerations: [{ operator: "Exists" }] }),
    ],
    steps: [taint("a", "NoExecute", { wait: "4s" }), { wait: "7s" }, taint("a")],
  },
  "runtime-class-tolerations": {
    cluster: [
      node("a", 8),
      {
        apiVersion: "node.k8s.io/v1",
        kind: "RuntimeClass",
        metadata: { name: "r" },
        handler: "h",
        scheduling: { tolerations: [{ key: "k", operator: "Exists" }] },
      },
    ],
    steps: [
      {
        apply: pod("p", {
          runtimeClassName: "r",
          tolerations: [
            { key: "k", operator: "Exists", effect: "NoExecute", tolerationSeconds: 2 },
          ],
        }),
      },
      taint("a", "NoExecute", { wait: "7s" }),
    ],
  },
  "node-not-ready": {
    exactNodes: true,
    cluster: [
      node("a", 8),
      daemonSet("agent"),
      deployment(
        "web",
        { replicas: 2 },
        {
          tolerations: [
            {
              key: "node.kubernetes.io/not-ready",
              operator: "Exists",
              effect: "NoExecute",
              tolerationSeconds: 7,
            },
          ],
        },
      ),
    ],
    steps: [{ apply: node("b", 8) }, ready("a", "False", { wait: "4s" }), { wait: "9s" }],
  },
  "two-budgets-hold-one-pod": {
    cluster: [...nodes(8), pod("held"), pod("free")],
    steps: [
      {
        apply: [budget("held", { minAvailable: 0 }), budget("held", { minAvailable: 0 }, "other")],
      },
      { drain: { node: "a" } },
      remove("PodDisruptionBudget", "other"),
      { drain: { node: "a" } },
    ],
  },
  "budget-in-a-stall": {
    cluster: [
      ...nodes(8),
      deployment("web", { replicas: 4, strategy: rolling(1, 1) }),
      budget("web", { maxUnavailable: "50%" }),
    ],
    steps: [
      roll("Deployment", "web", { v: 2, cpu: "64" }),
      set("Deployment", "web", { replicas: 0 }),
    ],
  },
  "budget-loses-its-count": {
    cluster: [...nodes(8), statefulSet("db", { replicas: 3 }), budget("db", { maxUnavailable: 1 })],
    steps: [
      { apply: { ...job("db", {}), metadata: { name: "backup" } } },
      { evict: { name: "db-0" } },
      remove("Job", "backup"),
    ],
  },
  "node-not-ready-and-back": {
    exactNodes: true,
    cluster: [node("a", 8), statefulSet("db", { replicas: 2 }), budget("db", { minAvailable: 1 })],
    steps: [
      { apply: node("b", 8) },
      ready("a", "False", { wait: "4s" }),
      ready("a", "True", { wait: "4s" }),
    ],
  },
};
