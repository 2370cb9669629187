// Short manifests and steps, from which scenario-shapes.mjs builds its scenarios.
import { HOST, ZONE } from "./dump-objects.mjs";

export const times = (count, make) =>
  Array.from({ length: Math.ceil(count) }, (_, index) => make(index)).flat();
export const among = (app) => ({ matchLabels: { app } });

/** `name` may be "namespace/name". */
export function object(apiVersion, kind, name, rest) {
  const [last, namespace] = name.split("/").reverse();
  return { apiVersion, kind, ...rest, metadata: { name: last, namespace, ...rest?.metadata } };
}

export const nodeName = (index) => `node-${index}`;

export function node(index) {
  const labels = { [HOST]: nodeName(index), [ZONE]: `zone-${index % 3}` };
  const allocatable = { cpu: "16", memory: "64Gi", pods: "60" };
  return object("v1", "Node", nodeName(index), { metadata: { labels }, status: { allocatable } });
}

export const nodes = (count) => times(count, node);

export function podSpec({ cpu = "250m", ports, ...rules } = {}) {
  const resources = { requests: { cpu, memory: "256Mi" } };
  return { containers: [{ name: "main", image: "shop:2", resources, ports }], ...rules };
}

export const pod = (name, rules, metadata) =>
  object("v1", "Pod", name, { metadata, spec: podSpec(rules) });

export function workload(kind, name, replicas, rules, more = {}) {
  const app = name.split("/").at(-1);
  const template = { metadata: { labels: { app } }, spec: podSpec(rules) };
  return object("apps/v1", kind, name, {
    spec: { replicas, selector: among(app), template, ...more },
  });
}

export const deployment = (...details) => workload("Deployment", ...details);

export function job(name, completions, parallelism, rules) {
  const metadata = { annotations: { "schedscope.dev/run-time": "30s" } };
  const template = { metadata, spec: podSpec({ restartPolicy: "Never", ...rules }) };
  return object("batch/v1", "Job", name, { spec: { completions, parallelism, template } });
}

export const budget = (app, maxUnavailable = 1) =>
  object("policy/v1", "PodDisruptionBudget", app, {
    spec: { maxUnavailable, selector: among(app) },
  });

export const service = (app) =>
  object("v1", "Service", app, { spec: { selector: { app }, ports: [{ port: 80 }] } });

export const quota = (name, pods) =>
  object("v1", "ResourceQuota", name, { spec: { hard: { pods: String(pods) } } });

export const podGroup = (name, minCount) =>
  object("scheduling.k8s.io/v1alpha2", "PodGroup", name, {
    spec: { schedulingPolicy: { gang: { minCount } } },
  });

export const nodeGroup = (spec) =>
  object("schedscope/v1", "NodeGroup", "pool", {
    spec: { zones: ["a", "b", "c"], shape: "m5.xlarge", ...spec },
  });

export const storageClass = (provisioner, volumeBindingMode = "WaitForFirstConsumer") =>
  object("storage.k8s.io/v1", "StorageClass", "disk", { provisioner, volumeBindingMode });

const DISK = { accessModes: ["ReadWriteOnce"], storageClassName: "disk" };

export function database(name) {
  const claim = { ...DISK, resources: { requests: { storage: "5Gi" } } };
  const volumeClaimTemplates = [{ metadata: { name: "data" }, spec: claim }];
  return workload("StatefulSet", name, 2, {}, { serviceName: name, volumeClaimTemplates });
}

export function localVolume(name, host) {
  const matchExpressions = [{ key: HOST, operator: "In", values: [host] }];
  const nodeAffinity = { required: { nodeSelectorTerms: [{ matchExpressions }] } };
  return object("v1", "PersistentVolume", name, {
    spec: { ...DISK, capacity: { storage: "8Gi" }, local: { path: `/${name}` }, nodeAffinity },
  });
}

/** Four devices on each node, and the template "accelerator" of a claim for one. */
export function devices(nodeCount) {
  const resource = (kind, name, spec) => object("resource.k8s.io/v1", kind, name, { spec });
  const driver = "cards.example.com";
  const slice = (name) =>
    resource("ResourceSlice", name, {
      driver,
      nodeName: name,
      pool: { name, generation: 1, resourceSliceCount: 1 },
      devices: times(4, (index) => ({ name: `card-${index}` })),
    });
  const requests = [{ name: "card", exactly: { deviceClassName: "card" } }];
  return [
    resource("DeviceClass", "card", {
      selectors: [{ cel: { expression: `device.driver == "${driver}"` } }],
    }),
    resource("ResourceClaimTemplate", "accelerator", { spec: { devices: { requests } } }),
    ...times(nodeCount, (index) => slice(nodeName(index))),
  ];
}

export const patch = (kind, name, merge) => ({ patch: { kind, name, merge } });
export const remove = (kind, name) => ({ delete: { kind, name } });
export const newVersion = (kind, name) =>
  patch(kind, name, { spec: { template: { metadata: { labels: { version: "next" } } } } });
