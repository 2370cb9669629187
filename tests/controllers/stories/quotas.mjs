import {
  apart,
  claims,
  daemonSet,
  deployment,
  fail,
  job,
  localClass,
  nodes,
  pod,
  priority,
  quota,
  remove,
  replicaSet,
  roll,
  rolling,
  set,
  statefulSet,
} from "../builders.mjs";

const sized = (name, requests, limits, more) =>
  pod(name, { container: { resources: { requests, limits } }, ...more });
const helper = (name, resources, more) => ({ name, image: "app:1", resources, ...more });
const scoped = (scopeName, operator, values) => ({
  scopeSelector: { matchExpressions: [{ scopeName, operator, values }] },
});
const claim = (name, storage, storageClassName) => ({
  apiVersion: "v1",
  kind: "PersistentVolumeClaim",
  metadata: { name },
  spec: { accessModes: ["ReadWriteOnce"], storageClassName, resources: { requests: { storage } } },
});
const limitRange = (limit) => ({
  apiVersion: "v1",
  kind: "LimitRange",
  metadata: { name: "defaults" },
  spec: { limits: [limit] },
});
const resize = (name, cpu) =>
  set("Pod", name, { containers: [{ name: "c", resources: { requests: { cpu } } }] });

export default {
  "quota-blocks-the-surge": {
    watch: ["conditions", "range"],
    cluster: [quota("team", { pods: "2" }), ...nodes(8), deployment("web", { replicas: 2 })],
    steps: [roll("Deployment", "web", { v: 2 }), roll("Deployment", "web", { v: 1 })],
  },
  "quota-rollout-without-surge": {
    watch: ["conditions"],
    quiet: 15_000,
    cluster: [
      quota("team", { "requests.cpu": "2" }),
      ...nodes(8),
      deployment("web", { replicas: 2, strategy: rolling(0, 2) }),
    ],
    steps: [roll("Deployment", "web", { v: 2 })],
  },
  "quota-every-owner": {
    watch: ["conditions", "events"],
    cluster: [
      quota("team", { pods: "0", cpu: "500m" }),
      ...nodes(4, 4),
      deployment("web", { replicas: 3 }),
      statefulSet("db", { replicas: 3, podManagementPolicy: "Parallel" }),
      daemonSet("agent"),
      job("work", { parallelism: 2 }),
    ],
    steps: [],
  },
  "quota-slow-start": {
    watch: ["events"],
    cluster: [
      quota("team", { pods: "3" }),
      localClass,
      ...nodes(32),
      statefulSet("db", { replicas: 10, podManagementPolicy: "Parallel", ...claims }),
    ],
    steps: [],
  },
  "quota-refuses-a-sets-claim": {
    watch: ["events"],
    cluster: [
      quota("disks", { "requests.storage": "1536Mi" }),
      localClass,
      ...nodes(4),
      statefulSet("db", { replicas: 2, podManagementPolicy: "Parallel", ...claims }),
    ],
    steps: [],
  },
  "quota-raised-then-retried": {
    watch: ["conditions"],
    quiet: 25_000,
    clusterWait: "1s",
    cluster: [
      quota("team", { pods: "0" }),
      ...nodes(8),
      replicaSet("web", { replicas: 2 }),
      job("work", { parallelism: 2 }),
    ],
    steps: [{ apply: quota("team", { pods: "4" }) }],
  },
  "quota-lowered-below-use": {
    watch: ["conditions"],
    cluster: [...nodes(8), replicaSet("web", { replicas: 3 }), pod("lone")],
    steps: [
      {
        apply: quota(
          "team",
          { pods: "2", "requests.memory": "1Gi" },
          scoped("PriorityClass", "Exists"),
        ),
      },
      { apply: quota("team", { pods: "2" }) },
      remove("Pod", "lone"),
      set("ReplicaSet", "web", { replicas: 4 }),
      set("ReplicaSet", "web", { replicas: 1 }),
    ],
  },
  "quota-amounts": {
    cluster: [
      quota("team", {
        "requests.cpu": "4",
        "limits.cpu": "6.5",
        memory: "2048Mi",
        "limits.memory": "4G",
        "count/pods": "1000",
        "requests.ephemeral-storage": "1Gi",
        "requests.example.com/gpu": "1",
        "limits.example.com/gpu": "0",
        "hugepages-2Mi": "4Mi",
      }),
      ...nodes(32),
    ],
    steps: [
      {
        apply: [
          pod("unstated", { initContainers: [helper("a", { limits: { cpu: "1" } })] }),
          sized(
            "staged",
            { cpu: "500m", memory: "256Mi" },
            { cpu: "1", memory: "1Gi" },
            {
              initContainers: [
                helper(
                  "side",
                  { limits: { cpu: "250m", memory: "128Mi" } },
                  { restartPolicy: "Always" },
                ),
                helper("init", { limits: { cpu: "2", memory: "128Mi" } }),
              ],
            },
          ),
          sized("big", { cpu: "2", memory: "1Gi" }, { cpu: "5", memory: "3Gi" }),
          pod("whole", {
            container: { resources: {} },
            resources: { limits: { cpu: "1", memory: "512Mi" } },
          }),
          sized("rare", undefined, {
            cpu: "100m",
            memory: "64Mi",
            "ephemeral-storage": "2Gi",
            "example.com/gpu": "2",
            "hugepages-2Mi": "8Mi",
          }),
          sized("gpu", undefined, { cpu: "0", memory: "64Mi", "example.com/gpu": "1" }),
        ],
      },
      fail("staged"),
    ],
  },
  "admission-refuses-owners": {
    watch: ["conditions", "events"],
    cluster: [
      limitRange({
        type: "Container",
        min: { cpu: "100m" },
        max: { memory: "1Gi" },
        default: { cpu: "1", memory: "1Gi" },
        maxLimitRequestRatio: { cpu: "4" },
      }),
      ...nodes(4),
      deployment("classy", { replicas: 1 }, { priorityClassName: "absent" }),
      deployment("sandboxed", { replicas: 1 }, { runtimeClassName: "absent" }),
      deployment("small", { replicas: 1 }, { cpu: "30m" }),
      deployment("large", { replicas: 1 }, { cpu: "2" }),
      statefulSet("db", { replicas: 1 }, { priorityClassName: "absent" }),
      job("work", {}, { container: { resources: { limits: { memory: "2Gi" } } } }),
    ],
    steps: [],
  },
  "quota-with-defaults-and-overhead": {
    cluster: [
      quota("team", { "requests.cpu": "1", "limits.cpu": "2", "limits.ephemeral-storage": "1Gi" }),
      limitRange({ type: "Container", default: { cpu: "500m" }, defaultRequest: { cpu: "300m" } }),
      {
        apiVersion: "node.k8s.io/v1",
        kind: "RuntimeClass",
        metadata: { name: "vm" },
        handler: "vm",
        overhead: { podFixed: { cpu: "250m", "ephemeral-storage": "2Gi" } },
      },
      ...nodes(4),
    ],
    steps: [
      {
        apply: [
          sized("plain"),
          sized("in-vm", undefined, undefined, { runtimeClassName: "vm" }),
          sized("third"),
        ],
      },
    ],
  },
  "quota-scopes": {
    cluster: [
      priority("high", 10),
      priority("low", 1),
      quota("best-effort", { pods: "1" }, { scopes: ["BestEffort"] }),
      quota("ending", { pods: "1" }, { scopes: ["Terminating", "NotBestEffort"] }),
      quota("lasting", { "count/pods": "20" }, { scopes: ["NotTerminating"] }),
      quota("high", { cpu: "1" }, scoped("PriorityClass", "In", ["high"])),
      quota("not-high", { pods: "20" }, scoped("PriorityClass", "NotIn", ["high"])),
      quota("no-class", { pods: "20" }, scoped("PriorityClass", "DoesNotExist")),
      quota("any-class", { pods: "20" }, { scopes: ["PriorityClass"] }),
      quota("across", { pods: "0" }, scoped("CrossNamespacePodAffinity", "Exists")),
      ...nodes(32),
    ],
    steps: [
      {
        apply: [
          sized("idle"),
          sized("idle-too"),
          pod("timed", { activeDeadlineSeconds: 9999 }),
          pod("timed-too", { activeDeadlineSeconds: 9999 }),
          pod("vip", { priorityClassName: "high" }),
          pod("vip-too", { priorityClassName: "high" }),
          pod("modest", { priorityClassName: "low" }),
          pod("near", apart("none")),
          pod("far", apart("none", { namespaces: ["default"] })),
          pod("anywhere", apart("none", { namespaceSelector: {} })),
        ],
      },
      set("Pod", "modest", { activeDeadlineSeconds: 9999 }),
      remove("Pod", "timed"),
      set("Pod", "modest", { activeDeadlineSeconds: 9999 }),
    ],
  },
  "quota-resize": {
    cluster: [quota("team", { cpu: "3" }), ...nodes(8), pod("web"), pod("db")],
    steps: [resize("web", "2500m"), resize("web", "2"), resize("db", "1100m")],
  },
  "quota-claims-and-counts": {
    cluster: [
      quota("things", {
        persistentvolumeclaims: "3",
        "requests.storage": "10Gi",
        "local.storageclass.storage.k8s.io/requests.storage": "3Gi",
        "local.storageclass.storage.k8s.io/persistentvolumeclaims": "1",
        "count/deployments.apps": "1",
        "count/replicasets.apps": "1",
        resourcequotas: "1",
      }),
      localClass,
      ...nodes(4),
    ],
    steps: [
      {
        apply: [
          claim("one", "2Gi", "local"),
          claim("two", "2Gi", "local"),
          claim("three", "8Gi", ""),
          claim("four", "1Gi", ""),
          deployment("web", { replicas: 1 }),
          deployment("api", { replicas: 1 }),
          quota("more", { pods: "9" }),
        ],
      },
      roll("Deployment", "web", { v: 2 }),
    ],
  },
  "quota-counts-finished-pods": {
    quiet: 3500,
    cluster: [
      quota("team", { pods: "2", "count/pods": "3" }),
      ...nodes(4),
      job("work", { completions: 5 }, { time: "1s" }),
    ],
    steps: [],
  },
};
