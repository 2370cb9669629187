import type { Json, Manifest } from "../../engine/scenario.ts";
import type { PodKey } from "../../engine/trace.ts";
import { fields } from "../../input/values.ts";

export const MOST_SUGGESTIONS = 1000;

/** What the questions about the whole cluster can suggest. */
export interface Names {
  nodes: string[];
  zones: string[];
  /** One pod of each owner. */
  pods: PodKey[];
  /** Those that have a node, DaemonSets' last. */
  placed: PodKey[];
  groups: string[];
  /** The first that has no taint. */
  ordinaryNode?: string;
}

export function namesIn(cluster: Manifest[]): Names {
  const text = (value: Json | undefined) => (typeof value === "string" ? value : "");
  const [nodes, zones, pods] = [new Set<string>(), new Set<string>(), new Map<string, PodKey>()];
  const [groups, placed, daemons]: string[][] = [[], [], []];
  let ordinaryNode: string | undefined;
  for (const { kind, metadata, spec, status } of cluster) {
    const { name, generateName, namespace, labels, ownerReferences } = fields(metadata);
    const key = (own: Json | undefined) => `${text(namespace) || "default"}/${text(own)}`;
    if (kind === "Pod" && name) pods.set(key(generateName ?? name), key(name));
    if (kind === "Pod" && fields(spec).nodeName && fields(status).phase !== "Succeeded") {
      const [owner] = Array.isArray(ownerReferences) ? ownerReferences : [];
      (fields(owner).kind === "DaemonSet" ? daemons : placed).push(key(name));
    }
    if (kind === "NodeGroup") groups.push(text(name));
    if (kind !== "Node") continue;
    nodes.add(text(name));
    if (!fields(spec).taints) ordinaryNode ??= text(name);
    zones.add(text(fields(labels)["topology.kubernetes.io/zone"]));
  }
  const sorted = (names: Iterable<string>) => [...names].filter(Boolean).sort();
  return {
    nodes: sorted(nodes),
    zones: sorted(zones),
    pods: sorted(pods.values()),
    placed: [...placed, ...daemons].slice(0, MOST_SUGGESTIONS),
    groups: sorted(groups),
    ordinaryNode,
  };
}
