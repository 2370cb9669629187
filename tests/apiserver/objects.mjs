// Small objects for the API server's tests.
import { runScenario } from "schedscope";

export const run = (cluster, steps = [], settings = {}) =>
  runScenario({ apiVersion: "schedscope/v1", kind: "Scenario", cluster, steps, ...settings });

export const object = (apiVersion, kind, name, fields = {}) => ({
  apiVersion,
  kind,
  ...fields,
  metadata: { name, ...fields.metadata },
});

/** As a cluster would have stored it. */
export const stored = (manifest) => ({
  ...manifest,
  metadata: { uid: `${manifest.kind}-${manifest.metadata.name}`, ...manifest.metadata },
});

export const node = (name, spec = {}) =>
  object("v1", "Node", name, {
    metadata: { labels: { "kubernetes.io/hostname": name } },
    spec,
    status: { allocatable: { cpu: "2", memory: "8Gi", pods: "110" } },
  });

export const container = (cpu = "1", fields = {}) => ({
  name: "app",
  image: "app:1",
  resources: { requests: { cpu } },
  ...fields,
});

export const pod = (name, spec = {}, metadata = {}) =>
  object("v1", "Pod", name, { metadata, spec: { containers: [container()], ...spec } });

export const deployment = (name, podSpec = {}, spec = {}) =>
  object("apps/v1", "Deployment", name, {
    spec: {
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name } }, spec: pod(name, podSpec).spec },
      ...spec,
    },
  });
