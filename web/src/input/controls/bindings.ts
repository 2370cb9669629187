// Finds the field that a control is bound to.
import type { Json, Scenario } from "../../engine/scenario.ts";
import type { Path } from "../text.ts";
import { fields, isMapping } from "../values.ts";
import { parsePath, type Segment, valueAt } from "./field-path.ts";
import { reason, type Written } from "./written.ts";

const SETTINGS = [
  ..."scheduler kubernetes featureGates plugins controllers seed".split(" "),
  ..."cluster clusterWait steps figure".split(" "),
];

/** The path from the scenario's root. Throws `Fault`. */
export function boundPath(scenario: Scenario, binding: Written): Segment[] {
  const isBare = typeof binding.value === "string";
  const text = isBare
    ? binding
    : binding.only("kind", "name", "namespace", "step", "path").field("path");
  const below = parsePath(text.text());
  if (!below) throw text.fault(reason("Control.BadPath"));
  const namesObject = Object.keys(fields(binding.value)).length > 1;
  if (!namesObject && !SETTINGS.includes(below[0] as string)) {
    const field = text.text();
    throw text.fault(reason("Control.NoSuchSetting", { field, fields: SETTINGS }));
  }
  const path = [...(namesObject ? pathOfObject(scenario, binding) : []), ...below];
  for (const [depth, segment] of path.entries()) {
    const parent = valueAt(scenario as unknown as Json, path.slice(0, depth));
    if (parent == null) break;
    if (typeof parent !== "object") throw text.fault(reason("Control.ThroughValue"));
    if (Array.isArray(parent) === (typeof segment === "string"))
      throw text.fault(reason(Array.isArray(parent) ? "Control.ThroughList" : "Control.NotAList"));
  }
  return path;
}

function pathOfObject(scenario: Scenario, binding: Written): Path {
  const [kind, name] = [binding.field("kind").text(), binding.field("name").text()];
  const namespace = binding.field("namespace").optionalText();
  const step = binding.field("step");
  if (step.isGiven && !Number.isInteger(step.value)) throw step.fault(reason("Control.BadStep"));
  const named = writtenObjects(scenario).filter(({ object }) => {
    const metadata = fields(object.metadata);
    const isThere = !namespace || namespace === (metadata.namespace || "default");
    return object.kind === kind && metadata.name === name && isThere;
  });
  if (named.length === 0) throw binding.fault(reason("Control.NoObject", { kind, name }));
  const found = named.find((one) => !step.isGiven || one.step === step.value);
  if (found) return found.path;
  throw step.fault(reason("Control.NoObjectInStep", { step: Number(step.value), kind, name }));
}

/** Every object of the cluster, which is step 0, and of the steps that apply some. */
export function writtenObjects({ cluster, steps }: Scenario) {
  const applied = Array.isArray(steps) ? steps.map((step) => fields(step as Json).apply) : [];
  return [cluster, ...applied].flatMap((objects, step) =>
    objectsIn(objects, step ? ["steps", step - 1, "apply"] : ["cluster"]).map((found) => ({
      ...found,
      step,
    })),
  );
}

function objectsIn(
  value: Json | undefined,
  path: Path,
): { object: Record<string, Json>; path: Path }[] {
  if (Array.isArray(value)) return value.flatMap((item, at) => objectsIn(item, [...path, at]));
  if (!isMapping(value)) return [];
  return value.kind === "List"
    ? objectsIn(value.items, [...path, "items"])
    : [{ object: value, path }];
}
