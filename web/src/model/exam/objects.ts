// The manifests that tasks and their answers are made of.
import type { Manifest } from "../../engine/scenario.ts";
import { type App, CONTROL_PLANE, CONTROL_PLANE_ROLE, HOSTNAME } from "./names.ts";

export interface NodeShape {
  labels?: Record<string, string>;
  taints?: Manifest[];
  cordoned?: boolean;
  cpu?: number;
  memory?: string;
  pods?: number;
}

/** The fields of a pod's spec, and of its one container under `container`. */
export type PodShape = Manifest & { container?: Manifest };

export const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
export const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
export const CONTROL_PLANE_TAINT = { key: CONTROL_PLANE_ROLE, effect: "NoSchedule" };

/** A control plane node, the workers, and the app's namespace. */
export function clusterOf({ namespace }: App, workers: Record<string, NodeShape>): Manifest[] {
  return [
    node(CONTROL_PLANE, { labels: { [CONTROL_PLANE_ROLE]: "" }, taints: [CONTROL_PLANE_TAINT] }),
    ...Object.keys(workers)
      .sort()
      .map((name) => node(name, workers[name])),
    { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } },
  ];
}

export function alike(names: string[], shape: NodeShape = {}): Record<string, NodeShape> {
  return Object.fromEntries(names.map((name) => [name, shape]));
}

export function node(name: string, shape: NodeShape): Manifest {
  const { labels, taints, cordoned, cpu = 4, memory = "8Gi", pods = 110 } = shape;
  const room = { cpu: `${cpu}`, memory, pods: `${pods}` };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { [HOSTNAME]: name, ...labels } },
    spec: { ...(taints && { taints }), ...(cordoned && { unschedulable: true }) },
    status: { capacity: room, allocatable: room },
  };
}

export function pod(app: App, shape: PodShape = {}): Manifest {
  const { name, namespace } = app;
  const metadata = { name, namespace, labels: { app: name } };
  return { apiVersion: "v1", kind: "Pod", metadata, spec: podSpec(app, shape) };
}

export function deployment(app: App, replicas: number, shape: PodShape = {}, spec: Manifest = {}) {
  return workload("Deployment", app, shape, { replicas, ...spec });
}

export function daemonSet(app: App, shape: PodShape = {}): Manifest {
  return workload("DaemonSet", app, shape, {});
}

export function budget(app: App, limit: Manifest): Manifest {
  return namespaced("policy/v1", "PodDisruptionBudget", app, {
    ...limit,
    selector: selectorOf(app),
  });
}

export function priorityClass(name: string, value: number): Manifest {
  return { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name }, value };
}

export function namespaced(
  apiVersion: string,
  kind: string,
  { name, namespace }: Omit<App, "image">,
  spec: Manifest,
): Manifest {
  return { apiVersion, kind, metadata: { name, namespace }, spec };
}

export function selectorOf({ name }: App): Manifest {
  return { matchLabels: { app: name } };
}

export function requesting(requests: Record<string, string>): PodShape {
  return { container: { resources: { requests } } };
}

export function requirement(key: string, operator: string, ...values: string[]): Manifest {
  return { key, operator, ...(values.length > 0 && { values }) };
}

/** Each term is a list of requirements. */
export function requiringNodes(...terms: Manifest[][]): PodShape {
  const nodeSelectorTerms = terms.map((matchExpressions) => ({ matchExpressions }));
  return { affinity: { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms } } } };
}

export function nearPods(app: App, topologyKey: string, more: Manifest = {}): PodShape {
  const term = { labelSelector: selectorOf(app), topologyKey, ...more };
  return { affinity: { podAffinity: { [REQUIRED]: [term] } } };
}

export function awayFromPods(app: App, topologyKey: string): PodShape {
  const term = { labelSelector: selectorOf(app), topologyKey };
  return { affinity: { podAntiAffinity: { [REQUIRED]: [term] } } };
}

function workload(kind: string, app: App, shape: PodShape, spec: Manifest): Manifest {
  const template = { metadata: { labels: { app: app.name } }, spec: podSpec(app, shape) };
  return namespaced("apps/v1", kind, app, { ...spec, selector: selectorOf(app), template });
}

function podSpec({ name, image }: App, { container, ...spec }: PodShape): Manifest {
  return { containers: [{ name, image, ...container }], ...spec };
}
