// The work in a store, as files. The store holds nothing private to leave out.
import { reason, sentence } from "../../base/reason.ts";
import { toYaml } from "../actions/commands.ts";
import type { Json, Manifest, Scenario, Step, Target } from "../../engine/scenario.ts";
import { withoutStrandedControls } from "../../input/controls/controls.ts";
import { incompleteNotice } from "../../input/privacy/incomplete-notice.ts";
import { fields, mapFields } from "../../input/values.ts";
import { nameOf, text } from "../kubectl/json.ts";
import { identityOf } from "../kubectl/kinds.ts";
import { mergePatch } from "../kubectl/patches.ts";
import { acceptedSteps } from "../store/accepted-steps.ts";
import { releaseSentence } from "../store/release-words.ts";
import type { Run } from "../store/run.ts";
import type { Store } from "../store/store.ts";
import { withRelease } from "./link-to.ts";

/** The present branch, with its future and any parts that are refused. */
export async function scenarioFile(store: Store): Promise<string> {
  return scenarioYaml(await withRelease(store, store.wholeScenario));
}

export function scenarioYaml(scenario: Scenario): string {
  const { cluster, steps, ...settings } = withoutStrandedControls(scenario);
  return toYaml({ ...settings, cluster, steps });
}

/** The objects that exist at the present position, as they were written and then patched. */
export async function manifestsFile(store: Store): Promise<string> {
  const kinds = await store.query("kinds", {});
  const keyOf = (object: Manifest) =>
    identityOf(kinds, object) + (nameOf(object) ? "" : text(object, "metadata.generateName"));
  const written = new Map<string, Manifest>();
  const change = ({ kind, name, namespace = "" }: Target, merge: Json) => {
    const key = keyOf({ kind, metadata: { name, namespace } });
    if (written.has(key)) written.set(key, mergePatch(written.get(key), merge) as Manifest);
  };
  const steps = acceptedSteps(store.run, store.state.position.beat);
  for (const [number, { apply = [], patch, drain }] of steps.entries()) {
    for (const object of [apply].flat()) written.set(keyOf(object), object);
    if (patch) change(patch, await asMergePatch(store.run, number, patch));
    if (drain) change({ kind: "Node", name: drain.node }, { spec: { unschedulable: true } });
  }
  const existing = new Set((await store.query("objects", {})).map(keyOf));
  const { release } = store.run;
  const notes = [releaseSentence({ ...release, source: "stated" })];
  if (release.unrecorded) notes.push(reason("Release.NotRecorded", { release: release.name }));
  return (
    notes.map((note) => `# ${sentence(note)}\n`).join("") +
    [...written]
      .filter(([key, object]) => existing.has(key) || !nameOf(object))
      // Applied without their data, they would empty the real ones.
      .filter(([, { kind }]) => kind !== "Secret" && kind !== "ConfigMap")
      .map(([, object]) => incompleteNotice(object) + toYaml(object))
      .join("---\n")
  );
}

/** A step merges some of a pod's lists by name, so the engine tells what came of those. */
async function asMergePatch(run: Run, step: number, patch: NonNullable<Step["patch"]>) {
  const { kind, name, namespace, merge } = patch;
  if (kind !== "Pod") return merge;
  const target = { kind, name, namespace: namespace || "default" };
  const [stored] = await run.query("objects", run.firstFrameOf(step), target);
  return withNamedItemsOf(stored, merge);
}

function withNamedItemsOf(stored: Json | undefined, patch: Json): Json {
  if (Array.isArray(patch) && patch.some((item) => fields(item).name)) return stored ?? patch;
  return mapFields(patch, (key, value) => withNamedItemsOf(fields(stored)[key], value));
}
