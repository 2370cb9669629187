// How large a scenario will become, judged before it is played. It may hold anything at all.
import type { Json, Manifest, Scenario } from "../../engine/scenario.ts";
import { fields } from "../../input/values.ts";

export interface Size {
  nodes: number;
  pods: number;
}

/** Past either, a scenario opens in the large-cluster view. */
const ORDINARY: Size = { nodes: 500, pods: 5000 };

export function isLarge({ nodes, pods }: Size): boolean {
  return nodes > ORDINARY.nodes || pods > ORDINARY.pods;
}

/** A dump lists both the workloads and their pods, so the larger count stands. */
export function sizeOf({ cluster, steps, controllers }: Scenario): Size {
  const actions = listed(steps as Json);
  const objects = [cluster, ...actions.map(({ apply }) => apply)]
    .flatMap(listed)
    .flatMap((object) => (object.items ? listed(object.items) : [object]));
  const count = (kind: string) => objects.filter((object) => object.kind === kind).length;
  const nodes = count("Node");

  const wanted = new Map<string, number>();
  const want = (kind: Json, { name, namespace }: Manifest, { spec }: Manifest) => {
    const { replicas, parallelism } = fields(spec);
    const pods = kind === "DaemonSet" ? nodes : (replicas ?? parallelism);
    if (typeof pods !== "number") return;
    const key = JSON.stringify([kind, namespace ?? "default", name]);
    wanted.set(key, Math.max(pods, wanted.get(key) ?? 0));
  };
  for (const object of objects) {
    const metadata = fields(object.metadata);
    if (!metadata.ownerReferences) want(object.kind, metadata, object);
  }
  for (const patch of actions.flatMap(({ patch }) => listed(patch))) {
    want(patch.kind, patch, fields(patch.merge));
  }
  const makesPods = !Array.isArray(controllers) || controllers.includes("workloads");
  const replicas = makesPods ? [...wanted.values()].reduce((sum, pods) => sum + pods, 0) : 0;
  return { nodes, pods: Math.max(count("Pod"), replicas) };
}

function listed(value: Json | undefined): Manifest[] {
  return value ? [value].flat().map(fields) : [];
}
