import { budget, deployment, nodes, pod, roll, rolling, set, statefulSet } from "../builders.mjs";

const readyAfter = (time, more) => ({
  annotations: { "schedscope.dev/ready-after": time },
  ...more,
});
const evict = (name) => ({ evict: { name } });

export default {
  "never-ready-rollout": {
    watch: ["conditions", "range"],
    cluster: [
      ...nodes(16),
      deployment("web", { replicas: 4, strategy: rolling(1, 1), progressDeadlineSeconds: 6 }),
    ],
    steps: [
      roll("Deployment", "web", readyAfter("never", { v: 2 }), { wait: "4s" }),
      { wait: "7s" },
      roll("Deployment", "web", readyAfter("1s", { v: 3 })),
    ],
  },
  "no-deadline-after-a-rollout": {
    watch: ["conditions"],
    cluster: [...nodes(2), deployment("web", { replicas: 2, progressDeadlineSeconds: 2 })],
    steps: [set("Deployment", "web", { replicas: 3 }, { wait: "6s" })],
  },
  "late-ready-then-min-ready": {
    quiet: 5500,
    cluster: [
      ...nodes(8),
      deployment("web", { replicas: 1, minReadySeconds: 4, strategy: rolling(1, 0) }),
    ],
    steps: [
      roll("Deployment", "web", readyAfter("4s", { v: 2 }), { wait: "2500ms" }),
      { wait: "4s" },
      { wait: "7s" },
    ],
  },
  "stateful-never-ready": {
    cluster: [...nodes(8), statefulSet("db", { replicas: 3 })],
    steps: [roll("StatefulSet", "db", readyAfter("never", { v: 2 }))],
  },
  "budget-and-never-ready": {
    cluster: [
      ...nodes(8),
      budget("web", { minAvailable: 2 }),
      pod("well", { app: "web" }),
      pod("ill", readyAfter("never", { app: "web" })),
    ],
    steps: [
      evict("ill"),
      set("PodDisruptionBudget", "web", { unhealthyPodEvictionPolicy: "AlwaysAllow" }),
      evict("well"),
      evict("ill"),
    ],
  },
};
