// The work in a store, as files. The store holds nothing private to leave out.
import { toYaml } from "../actions/commands.ts";
import type { Manifest, Scenario } from "../../engine/scenario.ts";
import { incompleteNotice } from "../../input/privacy/incomplete-notice.ts";
import { fields } from "../../input/values.ts";
import { mergePatch } from "../kubectl/patches.ts";
import type { Store } from "../store/store.ts";
import { withRelease } from "./link-to.ts";

/** The present branch, with its future and any parts that are refused. */
export async function scenarioFile(store: Store): Promise<string> {
  return scenarioYaml(await withRelease(store, store.wholeScenario));
}

export function scenarioYaml({ cluster, steps, ...settings }: Scenario): string {
  return exactYaml({ ...settings, cluster, steps });
}

/** The objects that exist at the present position, as they were written and then patched. */
export async function manifestsFile(store: Store): Promise<string> {
  const { cluster = [], steps = [] } = store.scenario;
  const written = new Map<string, Manifest>();
  const write = (objects: Manifest[]) => objects.forEach((one) => written.set(keyOf(one), one));
  const change = (kind: string, metadata: Manifest, merge: Manifest) => {
    const object = written.get(keyOf({ kind, metadata }));
    if (object) write([mergePatch(object, merge) as Manifest]);
  };
  write(cluster);
  const { step } = store.run.beats[store.state.position.beat];
  for (const { apply, patch, drain } of steps.slice(0, step)) {
    if (apply) write([apply].flat());
    if (patch)
      change(patch.kind, { name: patch.name, namespace: patch.namespace ?? "" }, patch.merge);
    if (drain) change("Node", { name: drain.node }, { spec: { unschedulable: true } });
  }
  const existing = new Set((await store.query("objects", {})).map(keyOf));
  return (
    [...written]
      .filter(([key, { metadata }]) => existing.has(key) || !fields(metadata).name)
      // Applied without their data, they would empty the real ones.
      .filter(([, { kind }]) => kind !== "Secret" && kind !== "ConfigMap")
      .map(([, object]) => incompleteNotice(object) + exactYaml(object))
      .join("---\n")
  );
}

function keyOf({ kind, metadata }: Manifest): string {
  const { name, namespace, generateName } = fields(metadata);
  return JSON.stringify([kind, namespace || "default", name ?? [generateName]]);
}

/** Large integers pass the YAML writer as marked words, since it would round a number. */
export function exactYaml(value: object): string {
  const json = JSON.stringify(value);
  let mark = "integer";
  while (json.includes(mark)) mark += "x";
  const marked = json.replace(/\{"\$integer":"(-?\d+)"\}/g, `"${mark}$1"`);
  return toYaml(JSON.parse(marked) as Manifest).replaceAll(mark, "");
}
