import {
  apart,
  claims,
  fail,
  localClass,
  nodes,
  priority,
  remove,
  roll,
  set,
  statefulSet,
  unready,
  volume,
} from "../builders.mjs";

// As a cluster stores them: a claim that is deleted stays while a pod uses it.
const protectedClaims = {
  volumeClaimTemplates: [
    {
      ...claims.volumeClaimTemplates[0],
      metadata: { name: "data", finalizers: ["kubernetes.io/pvc-protection"] },
    },
  ],
};

export default {
  "stateful-order-and-claims": {
    watch: ["order"],
    exactNodes: true,
    cluster: [
      localClass,
      ...nodes(8, 4),
      volume("one", "a"),
      volume("two", "b"),
      statefulSet("db", { replicas: 4, ...claims }),
    ],
    quiet: 4000,
    steps: [
      set("StatefulSet", "db", { replicas: 1 }),
      set("StatefulSet", "db", { replicas: 2 }),
      set("Node", "a", { unschedulable: true }),
      remove("Pod", "db-0", { graceful: true }),
      remove("StatefulSet", "db"),
    ],
  },
  "stateful-stuck-rollout": {
    watch: ["order"],
    cluster: [...nodes(8), statefulSet("db", { replicas: 3 })],
    steps: [
      roll("StatefulSet", "db", { v: 2, cpu: "64" }),
      remove("Pod", "db-0"),
      roll("StatefulSet", "db", { v: 3 }),
      remove("Pod", "db-2"),
    ],
  },
  "stateful-type-only-strategy": {
    watch: ["order"],
    cluster: [
      ...nodes(8),
      statefulSet("db", { replicas: 3, updateStrategy: { type: "RollingUpdate" } }),
    ],
    steps: [roll("StatefulSet", "db", { v: 2, cpu: "64" }), remove("Pod", "db-0")],
  },
  "stateful-partition": {
    cluster: [
      ...nodes(8),
      statefulSet("db", {
        replicas: 4,
        podManagementPolicy: "Parallel",
        updateStrategy: { rollingUpdate: { partition: 2 } },
      }),
    ],
    steps: [
      roll("StatefulSet", "db", { v: 2 }),
      remove("Pod", "db-0"),
      set("StatefulSet", "db", { updateStrategy: { rollingUpdate: { partition: 0 } } }),
    ],
  },
  "stateful-parallel-stuck": {
    cluster: [
      ...nodes(2),
      statefulSet("db", { replicas: 3, podManagementPolicy: "Parallel" }, { cpu: "64" }),
    ],
    steps: [
      roll("StatefulSet", "db", { v: 2, cpu: "500m" }),
      roll("StatefulSet", "db", { v: 3, cpu: "64" }),
      roll("StatefulSet", "db", { v: 4, cpu: "500m" }),
    ],
  },
  "stateful-on-delete": {
    watch: ["order"],
    cluster: [
      ...nodes(8),
      statefulSet("db", {
        replicas: 2,
        ordinals: { start: 5 },
        updateStrategy: { type: "OnDelete" },
      }),
    ],
    steps: [
      roll("StatefulSet", "db", { v: 2 }),
      remove("Pod", "db-5"),
      remove("Pod", "db-6"),
      set("StatefulSet", "db", { ordinals: { start: 6 } }),
    ],
  },
  "stateful-retention": {
    quiet: 4000,
    cluster: [
      localClass,
      ...nodes(8),
      ...["one", "two", "three"].map((name) => volume(name, "a")),
      statefulSet("db", { replicas: 3, ...claims }),
    ],
    steps: [
      set("StatefulSet", "db", {
        persistentVolumeClaimRetentionPolicy: { whenScaled: "Delete", whenDeleted: "Delete" },
      }),
      set("StatefulSet", "db", { replicas: 2 }),
      remove("StatefulSet", "db"),
    ],
  },
  "stateful-scale-down-unready": {
    cluster: [...nodes(8), statefulSet("db", { replicas: 3 })],
    steps: [unready("db-1"), unready("db-2"), set("StatefulSet", "db", { replicas: 1 })],
  },
  "stateful-retention-withdrawn": {
    quiet: 4000,
    cluster: [
      localClass,
      ...nodes(8),
      volume("one", "a"),
      volume("two", "a"),
      statefulSet("db", {
        replicas: 2,
        ...claims,
        persistentVolumeClaimRetentionPolicy: { whenDeleted: "Delete" },
      }),
    ],
    steps: [
      set("StatefulSet", "db", { persistentVolumeClaimRetentionPolicy: { whenDeleted: "Retain" } }),
      remove("StatefulSet", "db"),
    ],
  },
  "stateful-claim-deleted": {
    quiet: 5000,
    exactNodes: true,
    cluster: [
      localClass,
      ...nodes(8, 4),
      volume("one", "a"),
      statefulSet("db", { replicas: 1, ...protectedClaims }),
    ],
    steps: [
      { apply: volume("two", "b") },
      remove("PersistentVolumeClaim", "data-db-0"),
      remove("Pod", "db-0", { graceful: true }),
    ],
  },
  "stateful-pod-fails": {
    watch: ["order"],
    cluster: [...nodes(8), statefulSet("db", { replicas: 3 })],
    steps: [unready("db-0"), fail("db-2"), fail("db-0")],
  },
  "stateful-slow-to-stop": {
    cluster: [
      ...nodes(8),
      statefulSet(
        "db",
        { replicas: 3, podManagementPolicy: "Parallel" },
        { terminationGracePeriodSeconds: 7 },
      ),
    ],
    steps: [
      set("StatefulSet", "db", { replicas: 1 }, { wait: "3s" }),
      set("StatefulSet", "db", { replicas: 2 }, { wait: "9s" }),
    ],
  },
  "stateful-on-delete-then-partition": {
    cluster: [
      ...nodes(8),
      statefulSet("db", { replicas: 2, updateStrategy: { type: "OnDelete" } }),
    ],
    steps: [
      roll("StatefulSet", "db", { v: 2 }),
      remove("Pod", "db-1"),
      set("StatefulSet", "db", {
        updateStrategy: { type: "RollingUpdate", rollingUpdate: { partition: 5 } },
      }),
      set("StatefulSet", "db", { replicas: 3 }),
    ],
  },
  "stateful-partition-after-admission": {
    cluster: [
      priority("high", 10),
      ...nodes(8, 8),
      statefulSet(
        "db",
        { replicas: 2, updateStrategy: { rollingUpdate: { partition: 1 } } },
        { priorityClassName: "high", ...apart("db", { matchLabelKeys: ["v"] }) },
      ),
    ],
    steps: [roll("StatefulSet", "db", { v: 2, cpu: "64" }), remove("Pod", "db-0")],
  },
  "stateful-type-only-rollout": {
    watch: ["order"],
    cluster: [
      ...nodes(8),
      statefulSet("db", { replicas: 3, updateStrategy: { type: "RollingUpdate" } }),
    ],
    steps: [
      roll("StatefulSet", "db", { v: 2 }),
      roll("StatefulSet", "db", { v: 3, cpu: "64" }),
      remove("Pod", "db-1", { graceful: true }),
    ],
  },
};
