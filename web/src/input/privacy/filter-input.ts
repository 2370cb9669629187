// What the library, the command line and a diagnosis keep of an input, which none of them stores.
import { encodeRequest } from "../../engine/encode.ts";
import type { Json, Scenario } from "../../engine/scenario.ts";
import type { Input } from "../read.ts";
import { fields, mapItems } from "../values.ts";
import { FieldFilter } from "./field-filter.ts";
import { migratePodNames } from "./pod-name-migration.ts";
import { inOrder } from "./stand-ins.ts";

/** Keeps the fields on the engine's list. A reader may have `filtered` some objects already. */
export function filterInput(
  input: Input,
  numbering = inOrder(),
  filtered = new Set<Json>(),
): Input {
  const given = input.scenario;
  const updated = updatedKinds(given);
  const mayUpdate = (kind: Json | undefined) => updated.has(kind);
  const filter = new FieldFilter({ numbering, keepsStandIns: false, mayUpdate });
  try {
    const { cluster = [], ...rest } = given;
    const objects =
      filtered.size === 0 && Array.isArray(cluster)
        ? filter.objects(cluster)
        : mapItems(cluster, (one) => (filtered.has(one) ? one : filter.objects(one)));
    const kept = { ...filter.scenario(rest), cluster: objects } as Scenario;
    return { ...input, scenario: migratePodNames(given, kept, false) };
  } catch (error) {
    // Objects that a program gives may hold what JSON cannot, such as themselves.
    const refusal = encodeRequest({ op: "", scenario: given });
    throw Array.isArray(refusal) ? error : input.place(refusal);
  }
}

/** The kinds that the steps apply or patch. The engine has not checked their form yet. */
export function updatedKinds({ steps }: Partial<Scenario>): Set<Json | undefined> {
  const kinds = new Set<Json | undefined>();
  for (const step of Array.isArray(steps) ? (steps as Json[]) : []) {
    const { apply, patch } = fields(step);
    for (const targets of [[patch], Array.isArray(apply) ? apply : [apply]])
      addKinds(targets, kinds);
  }
  return kinds;
}

function addKinds(targets: Json[], kinds: Set<Json | undefined>): void {
  for (const target of targets) if (target) kinds.add(fields(target).kind);
}
