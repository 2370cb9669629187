// The fields of a scenario that a control could be bound to, and a likely control for each.
import type { Binding, Control, Json, Scenario } from "../../engine/scenario.ts";
import { amountOf, rounded } from "../../input/controls/amounts.ts";
import { writtenObjects } from "../../input/controls/bindings.ts";
import { isSame } from "../../input/controls/controls.ts";
import { valueAt } from "../../input/controls/field-path.ts";
import { keepListed } from "../../input/privacy/filter-work.ts";
import { STAND_IN } from "../../input/privacy/stand-ins.ts";
import { fieldName, type Path } from "../../input/text.ts";
import { fields } from "../../input/values.ts";

export interface Field {
  path: string;
  /** The last part of the path. */
  name: string;
  value: Json;
  bind: Binding;
}

export interface Owner {
  /** `Pod train`, or the scenario itself. */
  label: string;
  fields: Field[];
}

export type ControlType = "slider" | "switch" | "choice";

/** They say what an object is. A control that changed one would lose its object or its item. */
const IDENTITY = ["apiVersion", "kind", "name", "namespace", "uid"];
/** A switch that removed one of these would leave nothing to schedule. */
const SKELETON = ["metadata", "spec", "status", "template", "containers", "allocatable"];

/** The last to be written come first, since a scenario is mostly about those. */
export function ownersIn(given: Scenario): Owner[] {
  const [scenario] = keepListed([given]).clean;
  const written = given as unknown as Json;
  const objects = writtenObjects(scenario).flatMap(({ object, ...place }) => {
    const { name, namespace } = fields(object.metadata) as Record<string, string | undefined>;
    return name ? { ...place, object, kind: object.kind as string, name, namespace } : [];
  });
  // A binding without a namespace means the first of that name, in any.
  const elsewhere = new Set(
    objects.flatMap(({ kind, name, namespace }) =>
      namespace && namespace !== "default" ? `${kind} ${name}` : [],
    ),
  );
  const seen = new Set<string>();
  const owners = objects.map(({ object, path: root, step, kind, name, namespace: own }) => {
    const namespace = own || (elsewhere.has(`${kind} ${name}`) ? "default" : undefined);
    const label = `${kind} ${[namespace, name].filter(Boolean).join("/")}`;
    const key = `${kind} ${namespace ?? "default"}/${name}`;
    const isAgain = seen.has(key);
    seen.add(key);
    const target = { kind, name, ...(namespace && { namespace }), ...(isAgain && { step }) };
    return {
      label: isAgain ? `${label}, step ${step}` : label,
      fields: fieldsOf(object, valueAt(written, root), (path) => ({ ...target, path })),
    };
  });
  const { scheduler, seed, clusterWait, steps = [] } = scenario;
  const ofSteps = steps.map(({ wait, patch }) => ({ wait, patch: { merge: patch?.merge } }));
  const settings = { scheduler, seed, clusterWait, steps: ofSteps } as unknown as Json;
  const own = fieldsOf(settings, written, (path) => path).filter(
    ({ value }) => typeof value !== "object",
  );
  return [...owners.reverse(), { label: "The scenario", fields: own }].filter(
    (owner) => owner.fields.length > 0,
  );
}

/** Those that are kept as `written`: amounts, then other single values, then lists and maps. */
function fieldsOf(
  object: Json,
  written: Json | undefined,
  bind: (path: string) => Binding,
): Field[] {
  const rank = ({ value }: Field) => (amountOf(value) ? 0 : typeof value === "object" ? 2 : 1);
  return partsOf(object, [])
    .filter(({ path, value }) => {
      const key = String(path.at(-1));
      const isPrivate = holdsStandIn(value) || !isSame(value, valueAt(written, path));
      const isItem = typeof path.at(-1) === "number";
      return !isItem && !isPrivate && !IDENTITY.includes(key) && !SKELETON.includes(key);
    })
    .map(({ path, value }) => {
      const text = fieldName(path) ?? "";
      return { path: text, name: String(path.at(-1)), value, bind: bind(text) };
    })
    .sort((a, b) => rank(a) - rank(b));
}

function holdsStandIn(value: Json): boolean {
  if (typeof value === "string") return STAND_IN.test(value);
  return (
    typeof value === "object" &&
    Object.entries(value ?? {})
      .flat()
      .some(holdsStandIn)
  );
}

function partsOf(value: Json | undefined, path: Path): { path: Path; value: Json }[] {
  if (value == null) return [];
  const inner = Array.isArray(value) ? [...value.entries()] : Object.entries(fields(value));
  const below = inner.flatMap(([key, part]) => partsOf(part, [...path, key]));
  return path.length > 0 ? [{ path, value }, ...below] : below;
}

/** The likeliest comes first. */
export function typesFor({ value }: Field): ControlType[] {
  if (amountOf(value)) return ["slider", "choice", "switch"];
  return typeof value === "string" ? ["choice", "switch"] : ["switch"];
}

/** Up to about three times the value, in round steps. */
export function likelyRange({ name, value }: Field): { min: string; max: string; step: string } {
  const { number, suffix } = amountOf(value) ?? { number: 1, suffix: "" };
  const magnitude = 10 ** Math.floor(Math.log10(Math.abs(number) || 1));
  const divides = (step: number) => Number.isInteger(rounded(number / step));
  const halves = name === "cpu" && !suffix ? [0.5] : [];
  const step = [...halves, magnitude, magnitude / 2, magnitude / 10].find(
    (one) => divides(one) && (Number.isInteger(one) || name === "cpu" || !Number.isInteger(number)),
  );
  const stride = step ?? (Number.isInteger(number) ? 1 : Math.abs(number));
  const isShare = suffix === "%" || (/^(weight|percentage)/.test(name) && number <= 100);
  const max = isShare ? 100 : Math.max(3 * number, 5 * stride);
  const by = isShare && stride === 100 ? 10 : stride;
  const text = (amount: number) => `${rounded(amount)}${suffix}`;
  return { min: text(Math.min(number, by)), max: text(max), step: text(by) };
}

/** The field's value, and those that fields of its name have elsewhere in the scenario. */
export function likelyChoices(field: Field, owners: Owner[]): string[] {
  const alike = owners
    .flatMap((owner) => owner.fields)
    .filter(({ name, value }) => name === field.name && typeof value !== "object");
  return [...new Set([field, ...alike].map(({ value }) => value as string).map(String))].slice(
    0,
    4,
  );
}

/** On is what the scenario has, and off is its opposite or its absence. */
export function likelySwitch({ value }: Field): Control["switch"] {
  return typeof value === "boolean" ? { whenOn: true, whenOff: false } : { whenOn: value };
}

/** Text from a form, as a number where the scenario would have one. */
export function typed(text: string, { value }: Pick<Field, "value">): string | number {
  const amount = amountOf(text.trim());
  const isText = typeof value === "string" && !amountOf(value)?.suffix;
  return amount && !amount.suffix && !isText ? amount.number : text.trim();
}
