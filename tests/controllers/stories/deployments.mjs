import {
  apart,
  daemonSet,
  deployment,
  fail,
  label,
  node,
  nodes,
  pod,
  priority,
  remove,
  replicaSet,
  roll,
  rolling,
  set,
} from "../builders.mjs";

const mounting = [
  deployment(
    "web",
    { replicas: 2 },
    {
      volumes: [{ name: "v", emptyDir: {} }],
      container: { volumeMounts: [{ name: "v", mountPath: "/v", readOnly: false }] },
    },
  ),
  daemonSet("agent", {}, { volumes: [{ name: "v", hostPath: { path: "/var/log" } }] }),
];

// One template as people write it, and with all that the API server would drop or fill in.
const TERSE = {
  volumes: [
    { name: "scratch" },
    { name: "settings", configMap: { name: "settings" } },
    { name: "token", projected: { sources: [{ serviceAccountToken: { path: "token" } }] } },
  ],
  container: {
    image: "registry:5000/app",
    resources: { requests: { cpu: 0.1, memory: "1024Mi" } },
    ports: [{ containerPort: 80 }],
    env: [
      { name: "EMPTY" },
      { name: "NODE", valueFrom: { fieldRef: { fieldPath: "spec.nodeName" } } },
    ],
    livenessProbe: { httpGet: { port: 80 } },
  },
  serviceAccountName: "default",
};
const SPELT_OUT = {
  volumes: [
    { name: "scratch", emptyDir: { medium: "" } },
    { name: "settings", configMap: { name: "settings", defaultMode: 420 } },
    {
      name: "token",
      projected: { sources: [{ serviceAccountToken: { path: "token", expirationSeconds: 3600 } }] },
    },
  ],
  container: {
    image: "registry:5000/app",
    imagePullPolicy: "Always",
    resources: { requests: { cpu: "100m", memory: "1Gi" }, limits: {} },
    ports: [{ containerPort: 80, hostPort: 0, protocol: "TCP" }],
    env: [
      { name: "EMPTY", value: "" },
      { name: "NODE", valueFrom: { fieldRef: { apiVersion: "v1", fieldPath: "spec.nodeName" } } },
    ],
    livenessProbe: {
      httpGet: { port: 80, path: "/", scheme: "HTTP" },
      initialDelaySeconds: 0,
      periodSeconds: 10,
    },
    tty: false,
    args: [],
  },
  serviceAccount: "default",
  securityContext: {},
  nodeSelector: {},
  tolerations: [],
  hostPID: false,
  priorityClassName: "",
};

const toRecreate = (more) =>
  set("Deployment", "web", { strategy: { type: "Recreate", rollingUpdate: null } }, more);

export default {
  "rolling-default": {
    watch: ["range"],
    cluster: [...nodes(16), deployment("web", { replicas: 8 })],
    steps: [roll("Deployment", "web", { v: 2 }), roll("Deployment", "web", { v: 1 })],
  },
  "rolling-percentages": {
    watch: ["range"],
    cluster: [...nodes(16), deployment("web", { replicas: 7, strategy: rolling("30%", "30%") })],
    steps: [
      roll("Deployment", "web", { v: 2 }),
      set("Deployment", "web", { strategy: rolling(0, "10%") }),
      roll("Deployment", "web", { v: 3 }),
    ],
  },
  "surge-on-full-cluster": {
    watch: ["range"],
    cluster: [...nodes(2, 2), deployment("web", { replicas: 4, strategy: rolling(1, 0) })],
    steps: [roll("Deployment", "web", { v: 2 }), { apply: node("c", 1) }],
  },
  "anti-affinity-deadlock": {
    watch: ["range"],
    cluster: [...nodes(4, 4, 4), deployment("web", { replicas: 3 }, apart("web"))],
    steps: [
      roll("Deployment", "web", { v: 2 }),
      set("Deployment", "web", { strategy: rolling(0, 1) }),
    ],
  },
  "stall-scale-undo": {
    cluster: [...nodes(32), deployment("web", { replicas: 10, strategy: rolling(3, 2) })],
    steps: [
      roll("Deployment", "web", { v: 2, cpu: "64" }),
      set("Deployment", "web", { replicas: 15 }),
      set("Deployment", "web", { replicas: 4 }),
      roll("Deployment", "web", { v: 1 }),
    ],
  },
  "rollover-in-a-stall": {
    cluster: [...nodes(32), deployment("web", { replicas: 6 })],
    steps: [
      roll("Deployment", "web", { v: 2, cpu: "64" }),
      roll("Deployment", "web", { v: 3, cpu: "65" }),
      set("Deployment", "web", { replicas: 0 }),
      set("Deployment", "web", { replicas: 3 }),
      roll("Deployment", "web", { v: 4 }),
    ],
  },
  "min-ready": {
    watch: ["range"],
    quiet: 6000,
    cluster: [
      ...nodes(8),
      deployment("web", { replicas: 2, minReadySeconds: 4, strategy: rolling(1, 0) }),
    ],
    steps: [roll("Deployment", "web", { v: 2 }, { wait: "2500ms" }), { wait: "14s" }],
  },
  recreate: {
    watch: ["range"],
    cluster: [...nodes(3), deployment("web", { replicas: 3, strategy: { type: "Recreate" } })],
    steps: [roll("Deployment", "web", { v: 2, cpu: "2" })],
  },
  paused: {
    cluster: [...nodes(16), deployment("web", { replicas: 3 })],
    steps: [
      set("Deployment", "web", { paused: true }),
      roll("Deployment", "web", { v: 2 }),
      set("Deployment", "web", { replicas: 5 }),
      set("Deployment", "web", { paused: false }),
    ],
  },
  "scale-and-roll-at-once": {
    watch: ["range"],
    cluster: [...nodes(32), deployment("web", { replicas: 4, revisionHistoryLimit: 1 })],
    steps: [
      { apply: deployment("web", { replicas: 8, revisionHistoryLimit: 1 }, { v: 2 }) },
      { apply: deployment("web", { replicas: 2, revisionHistoryLimit: 1 }, { v: 3 }) },
    ],
  },
  "scale-down-order": {
    exactNodes: true,
    cluster: [...nodes(4, 2, 1), deployment("web", { replicas: 9 })],
    steps: [set("Deployment", "web", { replicas: 7 }), set("Deployment", "web", { replicas: 3 })],
  },
  "adoption-and-deletion-cost": {
    cluster: [
      ...nodes(8),
      pod("dear", {
        app: "web",
        annotations: { "controller.kubernetes.io/pod-deletion-cost": "9" },
      }),
      pod("cheap", {
        app: "web",
        v: 2,
        annotations: { "controller.kubernetes.io/pod-deletion-cost": "-9" },
      }),
    ],
    steps: [
      { apply: replicaSet("web", { replicas: 3 }, { v: 3 }) },
      set("ReplicaSet", "web", { replicas: 2 }),
      label("Pod", "dear", { app: "debug" }),
      remove("ReplicaSet", "web"),
    ],
  },
  "same-template-other-spelling": {
    cluster: [
      ...nodes(16),
      deployment(
        "web",
        { replicas: 2 },
        { cpu: "500m", container: { image: "app", imagePullPolicy: "Always" } },
      ),
    ],
    steps: [
      { apply: deployment("web", { replicas: 2 }, { cpu: "500m", container: { image: "app" } }) },
      { apply: deployment("web", { replicas: 2 }, { cpu: 0.5, container: { image: "app" } }) },
      {
        apply: deployment(
          "web",
          { replicas: 2 },
          { cpu: 0.5, container: { image: "app", imagePullPolicy: "IfNotPresent" } },
        ),
      },
    ],
  },
  "same-template-false-stated": {
    cluster: [...nodes(16), deployment("web", { replicas: 2 }, { cpu: 1, hostNetwork: false })],
    steps: [{ apply: deployment("web", { replicas: 2 }, { cpu: 1, hostNetwork: false }) }],
  },
  "same-template-with-mounts": {
    cluster: [...nodes(16), ...mounting],
    steps: [{ apply: mounting[0] }, { apply: mounting[1] }],
  },
  "missing-priority-class": {
    quiet: 6000,
    cluster: [...nodes(4), deployment("web", { replicas: 2 }, { priorityClassName: "high" })],
    clusterWait: "2s",
    steps: [{ apply: priority("high", 10) }],
  },
  "preempted-replicas": {
    cluster: [priority("high", 10), ...nodes(4), deployment("low", { replicas: 4 })],
    steps: [
      { apply: deployment("vip", { replicas: 1 }, { cpu: "2", priorityClassName: "high" }) },
      remove("Deployment", "vip"),
    ],
  },
  "history-by-revision": {
    cluster: [...nodes(8), deployment("web", { replicas: 1, revisionHistoryLimit: 2 })],
    steps: [2, 1, 3, 4].map((v) => roll("Deployment", "web", { v })),
  },
  "paused-in-a-stall": {
    cluster: [...nodes(32), deployment("web", { replicas: 8, strategy: rolling(2, 1) })],
    steps: [
      roll("Deployment", "web", { v: 2, cpu: "64" }),
      set("Deployment", "web", { paused: true }),
      set("Deployment", "web", { replicas: 16 }),
      set("Deployment", "web", { paused: false }),
    ],
  },
  "paused-forgets-history": {
    cluster: [...nodes(8), deployment("web", { replicas: 1 })],
    steps: [
      roll("Deployment", "web", { v: 2 }),
      set("Deployment", "web", { paused: true, revisionHistoryLimit: 0 }),
    ],
  },
  "recreate-waits-for-grace": {
    cluster: [
      ...nodes(8),
      deployment(
        "web",
        { replicas: 2, strategy: { type: "Recreate" } },
        { terminationGracePeriodSeconds: 7 },
      ),
    ],
    steps: [roll("Deployment", "web", { v: 2 }, { wait: "4s" }), { wait: "8s" }],
  },
  "recreate-in-a-stall": {
    quiet: 5000,
    cluster: [...nodes(32), deployment("web", { replicas: 4 })],
    steps: [
      roll("Deployment", "web", { v: 2, cpu: "64" }),
      toRecreate(),
      roll("Deployment", "web", { v: 3 }, { wait: "8s" }),
    ],
  },
  "recreate-in-a-stall-until-the-deadline": {
    cluster: [...nodes(32), deployment("web", { replicas: 4, progressDeadlineSeconds: 25 })],
    steps: [
      roll("Deployment", "web", { v: 2, cpu: "64" }, { wait: "6s" }),
      toRecreate({ wait: "6s" }),
      { wait: "25s" },
    ],
  },
  "recreate-beside-a-failed-pod": {
    quiet: 5000,
    cluster: [...nodes(8), pod("first", { app: "web" })],
    steps: [
      { apply: replicaSet("web", { replicas: 2 }) },
      label("ReplicaSet", "web", { app: "web", v: "1" }),
      { apply: deployment("web", { replicas: 2, strategy: { type: "Recreate" } }) },
      fail("first"),
      roll("Deployment", "web", { v: 2 }),
    ],
  },
  "recreate-ends-a-deadlock": {
    quiet: 5000,
    cluster: [...nodes(4, 4, 4), deployment("web", { replicas: 3 }, apart("web"))],
    steps: [roll("Deployment", "web", { v: 2 }), toRecreate()],
  },
  "deployment-adopts-a-set": {
    cluster: [...nodes(8), replicaSet("web", { replicas: 2 })],
    steps: [
      label("ReplicaSet", "web", { app: "web", v: "1" }),
      { apply: deployment("web", { replicas: 3 }) },
      roll("Deployment", "web", { v: 2 }),
    ],
  },
  "same-template-defaults-stated": {
    cluster: [...nodes(16), deployment("web", { replicas: 1 }, TERSE)],
    steps: [
      { apply: deployment("web", { replicas: 1 }, SPELT_OUT) },
      { apply: deployment("web", { replicas: 1 }, TERSE) },
    ],
  },
  "other-template-by-a-hair": {
    cluster: [...nodes(16), deployment("web", { replicas: 1 })],
    steps: [
      { annotations: { protocol: "TCP" } },
      { automountServiceAccountToken: false },
      { container: { securityContext: {} } },
      { affinity: {} },
      { enableServiceLinks: true },
      { annotations: { note: "" } },
    ].map((options) => ({ apply: deployment("web", { replicas: 1 }, options) })),
  },
};
