// Short ways to write the objects and steps of stories.

export const node = (name, cpu, { labels, ...spec } = {}) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, labels: { "kubernetes.io/hostname": name, ...labels } },
  spec,
  status: {
    capacity: { cpu: `${cpu}`, memory: "16Gi", pods: "110" },
    conditions: [{ type: "Ready", status: "True" }],
  },
});

/** Named a, b, c and so on. */
export const nodes = (...cpus) => cpus.map((cpu, i) => node("abcdef"[i], cpu));

/** Pods are told apart by their `app` label, and templates by their `v`. */
export const template = (app, { v = 1, cpu = "1", annotations, container, ...spec } = {}) => ({
  metadata: { labels: { app, v: `${v}` }, annotations },
  spec: {
    terminationGracePeriodSeconds: 1,
    containers: [{ name: "c", image: "app:1", resources: { requests: { cpu } }, ...container }],
    ...spec,
  },
});

export const pod = (name, options, metadata) => {
  const made = template(options?.app ?? name, { ...options, app: undefined });
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, ...made.metadata, ...metadata },
    spec: made.spec,
  };
};

const workload = (kind) => (name, spec, options) => ({
  apiVersion: "apps/v1",
  kind,
  metadata: { name },
  spec: { selector: { matchLabels: { app: name } }, template: template(name, options), ...spec },
});

export const [deployment, replicaSet, statefulSet, daemonSet] = [
  "Deployment",
  "ReplicaSet",
  "StatefulSet",
  "DaemonSet",
].map(workload);

export const job = (name, spec, { time, fails, ...options } = {}) => ({
  apiVersion: "batch/v1",
  kind: "Job",
  metadata: { name },
  spec: {
    ...spec,
    template: template(name, {
      restartPolicy: "Never",
      annotations: time && {
        "schedscope.dev/run-time": time,
        ...(fails && { "schedscope.dev/exit-code": "1" }),
      },
      ...options,
    }),
  },
});

export const budget = (app, spec, name = app) => ({
  apiVersion: "policy/v1",
  kind: "PodDisruptionBudget",
  metadata: { name },
  spec: { selector: { matchLabels: { app } }, ...spec },
});

export const quota = (name, hard, spec) => ({
  apiVersion: "v1",
  kind: "ResourceQuota",
  metadata: { name },
  spec: { hard, ...spec },
});

export const priority = (name, value) => ({
  apiVersion: "scheduling.k8s.io/v1",
  kind: "PriorityClass",
  metadata: { name },
  value,
});

export const localClass = {
  apiVersion: "storage.k8s.io/v1",
  kind: "StorageClass",
  metadata: { name: "local" },
  provisioner: "kubernetes.io/no-provisioner",
  volumeBindingMode: "WaitForFirstConsumer",
};

export const volume = (name, at) => ({
  apiVersion: "v1",
  kind: "PersistentVolume",
  metadata: { name },
  spec: {
    capacity: { storage: "1Gi" },
    accessModes: ["ReadWriteOnce"],
    storageClassName: "local",
    local: { path: "/d" },
    nodeAffinity: {
      required: {
        nodeSelectorTerms: [
          { matchExpressions: [{ key: "kubernetes.io/hostname", operator: "In", values: [at] }] },
        ],
      },
    },
  },
});

export const claims = {
  volumeClaimTemplates: [
    {
      metadata: { name: "data" },
      spec: {
        accessModes: ["ReadWriteOnce"],
        storageClassName: "local",
        resources: { requests: { storage: "1Gi" } },
      },
    },
  ],
};

export const apart = (app, term) => ({
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { labelSelector: { matchLabels: { app } }, topologyKey: "kubernetes.io/hostname", ...term },
      ],
    },
  },
});

export const rolling = (maxSurge, maxUnavailable) => ({
  type: "RollingUpdate",
  rollingUpdate: { maxSurge, maxUnavailable },
});

export const set = (kind, name, spec, more) => ({
  patch: { kind, name, merge: { spec } },
  ...more,
});

export const roll = (kind, name, options, more) =>
  set(kind, name, { template: template(name, options) }, more);

export const taint = (name, effect, more) =>
  set("Node", name, { taints: effect ? [{ key: "k", effect }] : null }, more);

export const ready = (name, status, more) => ({
  patch: { kind: "Node", name, merge: { status: { conditions: [{ type: "Ready", status }] } } },
  ...more,
});

export const unready = (name) => ({
  patch: {
    kind: "Pod",
    name,
    merge: { status: { conditions: [{ type: "Ready", status: "False" }] } },
  },
});

export const remove = (kind, name, more) => ({ delete: { kind, name, ...more } });

export const label = (kind, name, labels, more) => ({
  patch: { kind, name, merge: { metadata: { labels } } },
  ...more,
});

export const fail = (name) => ({
  patch: {
    kind: "Pod",
    name,
    merge: { status: { phase: "Failed", conditions: [{ type: "Ready", status: "False" }] } },
  },
});
