import type { Json, Manifest, Step } from "../../engine/scenario.ts";
import { fields, isMapping } from "../../input/values.ts";
import { fail, frozenPod } from "./failure.ts";
import { at, list, map, nameOf, same, targetOf, text } from "./json.ts";
import { difference } from "./patches.ts";

/**
 * The step that makes `after` of `before`, if they differ. A scenario's patch reaches an object's
 * status and a pod's size alike; the API server takes each only through its subresource.
 */
export function updateStep(before: Manifest, after: Json, subresource?: string): Step[] {
  if (!isMapping(after)) fail('the patch must be an object, such as {"spec": {}}');
  const { status, ...rest } = difference(before, after);
  const merge = subresource !== "status" ? rest : status === undefined ? {} : { status };
  if (before.kind === "Pod" && isMapping(merge.spec)) {
    for (const key of ["containers", "initContainers"].filter((key) => key in fields(merge.spec))) {
      merge.spec[key] = containerChanges(before, after, `spec.${key}`, subresource === "resize");
    }
  }
  if (subresource === "resize") refuseAllButResources(merge, nameOf(before));
  return Object.keys(merge).length ? [{ patch: { ...targetOf(before), merge } }] : [];
}

/** The engine merges a pod's containers by name. */
function containerChanges(before: Manifest, after: Manifest, path: string, resizes: boolean) {
  const [old, now] = [list(before, path).map(fields), list(after, path).map(fields)];
  const names = (containers: Manifest[]) => containers.map(({ name }) => name);
  if (!same(names(old), names(now))) {
    throw frozenPod(nameOf(before), "A pod's containers cannot be added, removed or reordered.");
  }
  const changes = now.map((one, index) => ({ name: one.name, ...difference(old[index], one) }));
  if (!resizes && changes.some((change) => "resources" in change)) {
    const remedy = "Change the pod's workload, or use kubectl patch --subresource=resize.";
    throw frozenPod(nameOf(before), remedy);
  }
  return changes;
}

function refuseAllButResources(merge: Manifest, name: string): void {
  const within = (value: Json | undefined, ...keys: string[]) =>
    Object.keys(fields(value)).every((key) => keys.includes(key));
  const containers = Object.values(map(merge, "spec")).flat();
  if (
    within(merge, "spec") &&
    within(at(merge, "spec"), "containers", "initContainers") &&
    containers.every((container) => within(container, "name", "resources", "resizePolicy"))
  ) {
    return;
  }
  fail(`a resize of ${name} can change only the resources of its containers`);
}

/** Where an object keeps the spec of its pods, if it has one. */
export function podSpecPath(object: Manifest): string | undefined {
  if (text(object, "kind") === "Pod") return "spec";
  return at(object, "spec.template.spec") ? "spec.template.spec" : undefined;
}
