// The names that tasks are written with.
import type { Draw } from "./draw.ts";

export interface App {
  name: string;
  namespace: string;
  image: string;
}

export const HOSTNAME = "kubernetes.io/hostname";
export const ZONE = "topology.kubernetes.io/zone";
export const CONTROL_PLANE = "control-plane";
export const CONTROL_PLANE_ROLE = "node-role.kubernetes.io/control-plane";

const NAMESPACES = "amber birch cedar delta ember fjord garnet harbor indigo juniper".split(" ");
/** None is the start of another, since a workload's pods are known by the start of their names. */
const APPS = "billing catalog checkout gateway indexer mailer orders portal reports search uploads";
const IMAGES = ["nginx:1.27", "httpd:2.4", "redis:7.4", "caddy:2.8", "memcached:1.6"];

const LABELS = {
  disk: ["nvme", "ssd", "hdd"],
  network: ["fast", "standard", "metered"],
  tier: ["gold", "silver", "bronze"],
  rack: ["r1", "r2", "r3"],
  power: ["grid", "solar", "battery"],
};

const TAINTS = [
  { key: "dedicated", value: "analytics" },
  { key: "team", value: "research" },
  { key: "hardware", value: "gpu" },
  { key: "workload", value: "batch" },
  { key: "compliance", value: "pci" },
];

/** Several, all in one namespace. */
export function drawApps(draw: Draw): App[] {
  const namespace = draw.pick(NAMESPACES);
  return draw
    .shuffled(APPS.split(" "))
    .map((name) => ({ name, namespace, image: draw.pick(IMAGES) }));
}

export function drawOtherNamespace(draw: Draw, { namespace }: App): string {
  return draw.pick(NAMESPACES.filter((other) => other !== namespace));
}

/** Shuffled, so that a name tells nothing of the node's part in the task. */
export function drawWorkers(draw: Draw, count: number): string[] {
  return draw.shuffled(Array.from({ length: count }, (_, index) => `worker-${index + 1}`));
}

/** Keys of node labels, each with three values. */
export function drawLabels(draw: Draw): { key: string; values: string[] }[] {
  return draw
    .shuffled(Object.entries(LABELS))
    .map(([key, values]) => ({ key, values: draw.shuffled(values) }));
}

export function drawTaints(draw: Draw, effect = "NoSchedule"): Taint[] {
  return draw.shuffled(TAINTS).map((taint) => ({ ...taint, effect }));
}

export function drawZones(draw: Draw): string[] {
  const region = draw.pick(["north", "south", "east", "west"]);
  return draw.shuffled(["a", "b", "c"]).map((letter) => `${region}-${letter}`);
}

export type Taint = Record<"key" | "value" | "effect", string>;

export function taintText({ key, value, effect }: Taint): string {
  return `${key}=${value}:${effect}`;
}
