import type { Json, Manifest, Step, Target } from "../../engine/scenario.ts";
import { standInsOf } from "../../input/privacy/filter-work.ts";
import { fields, isMapping, mapFields } from "../../input/values.ts";
import { targetOf } from "./json.ts";
import { mergePatch } from "./patches.ts";
import type { Table } from "./shell/home.ts";

const STAND_IN = /^\(removed(?: number)?(?: malformed)? (\d+)\)$/;
const HIDDEN_ANNOTATION = /^schedscope\.dev\/removed-(\d+)$/;
/** The cluster keeps nothing of these but their names and labels, not even a stand-in. */
const WITHOUT_CONTENT = ["ConfigMap", "Secret", "ServiceAccount"];

/**
 * The private values that were typed in one terminal, so that it can show them again. The scenario
 * has only their stand-ins. A value always gets the same one, so to read and write it changes nothing.
 */
export class TypedValues {
  readonly #table: Table;

  constructor(table: Table) {
    this.#table = table;
  }

  /** Of a manifest or a patch. */
  learn(kind: Json, written: Json): void {
    this.#table.setAll(standInsOf(kind, written));
  }

  /** Of steps that have been accepted. */
  learnSteps(steps: Step[]): void {
    for (const { apply = [], patch, delete: removal } of steps) {
      for (const manifest of [apply].flat()) {
        this.learn(manifest.kind, manifest);
        this.#setContent(targetOf(manifest), manifest);
      }
      if (patch) this.learn(patch.kind, patch.merge);
      if (patch) this.#setContent(patch, fields(mergePatch(this.#contentOf(patch), patch.merge)));
      if (removal) this.#table.set(keyOf(removal));
    }
  }

  /** With what was typed in place of its stand-ins. */
  reveal(object: Manifest): Manifest {
    if (this.#table.size === 0) return object;
    const revealed = fields(this.#revealed(object));
    const content = this.#contentOf(targetOf(object));
    return content ? fields(mergePatch(revealed, content)) : revealed;
  }

  #revealed(value: Json): Json {
    if (typeof value === "string") {
      const typed = this.#table.get(STAND_IN.exec(value)?.[1] ?? "");
      return typed === undefined ? value : (JSON.parse(typed) as Json);
    }
    // One stand-in takes the place of a whole list.
    if (Array.isArray(value))
      return value.flatMap((item) => (Array.isArray(item) ? [item] : this.#revealed(item)));
    if (!isMapping(value)) return value;
    const entries = Object.entries(value).map(([key, field]) => [
      this.#table.get(HIDDEN_ANNOTATION.exec(key)?.[1] ?? "") ?? this.#revealed(key),
      this.#revealed(field),
    ]);
    return Object.fromEntries(entries) as Manifest;
  }

  #contentOf(target: Target): Json | undefined {
    const stored = this.#table.get(keyOf(target));
    return stored === undefined ? undefined : (JSON.parse(stored) as Json);
  }

  #setContent(target: Target, { metadata, ...content }: Manifest): void {
    if (!WITHOUT_CONTENT.includes(target.kind)) return;
    const annotations = mapFields(metadata, (key, to) => (key === "annotations" ? to : undefined));
    this.#table.set(keyOf(target), JSON.stringify({ ...content, metadata: annotations }));
  }
}

function keyOf({ kind, namespace = "default", name }: Target): string {
  return `${kind}/${namespace}/${name}`;
}
