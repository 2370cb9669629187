import type { Json, Manifest } from "../../engine/scenario.ts";
import type { PodKey } from "../../engine/trace.ts";
import { fields } from "../../input/values.ts";

/** What the questions about capacity and drains can suggest. */
export interface Names {
  nodes: string[];
  zones: string[];
  /** One pod of each owner. */
  pods: PodKey[];
}

export function namesIn(cluster: Manifest[]): Names {
  const text = (value: Json | undefined) => (typeof value === "string" ? value : "");
  const [nodes, zones, pods] = [new Set<string>(), new Set<string>(), new Map<string, PodKey>()];
  for (const { kind, metadata } of cluster) {
    const { name, generateName, namespace, labels } = fields(metadata);
    const key = (own: Json | undefined) => `${text(namespace) || "default"}/${text(own)}`;
    if (kind === "Pod" && name) pods.set(key(generateName ?? name), key(name));
    if (kind !== "Node") continue;
    nodes.add(text(name));
    zones.add(text(fields(labels)["topology.kubernetes.io/zone"]));
  }
  const sorted = (names: Iterable<string>) => [...names].filter(Boolean).sort();
  return { nodes: sorted(nodes), zones: sorted(zones), pods: sorted(pods.values()) };
}
