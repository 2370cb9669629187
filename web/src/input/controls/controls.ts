// A scenario's controls, read against the scenario: what each can be set to, and where it stands.
import type { Json, Scenario } from "../../engine/scenario.ts";
import { sortedJson } from "../values.ts";
import { type Amount, amountOf, inUnit, rounded } from "./amounts.ts";
import { boundPath } from "./bindings.ts";
import { type Segment, valueAt, withValueAt } from "./field-path.ts";
import { Fault, reason, Written } from "./written.ts";

interface Bound {
  label: string;
  /** Its place in the scenario's `controls`. */
  index: number;
  /** Of its fields, from the scenario's root. */
  paths: Segment[][];
  /** What the scenario has: a slider's number, or the index of an option. */
  position: number;
}

/** Its numbers count the unit of `suffix`. */
export interface Slider extends Bound {
  type: "slider";
  min: number;
  max: number;
  step: number;
  suffix: string;
  /** Whether a value without a suffix is written as text, as a label's must be. */
  isText: boolean;
  unit?: string;
}

/** A switch has two options: off, and then on. */
export interface Chooser extends Bound {
  type: "switch" | "choice";
  options: { label: string; written: Written }[];
}

export type BoundControl = Slider | Chooser;

const TYPES = ["slider", "switch", "choice"] as const;

/** Checking a scenario tries each option of each control on each of its fields. */
export const MOST_CONTROLS = 20;
const MOST_OPTIONS = 50;
const MOST_FIELDS = 50;

/** Of a step: what binary fractions may be off by. */
const TOLERANCE = 1e-6;

/** The faults that a sound control gets when the reader changes the scenario under it. */
const STRANDED = [
  ..."NoObject NoObjectInStep NoStart StartAbsent StartUnlisted StartNotAmount".split(" "),
  ..."StartOutside StartOffSteps Disagree DoesNotStay".split(" "),
].map((name) => `Control.${name}`);

/** Throws `Fault`. */
export function bindControl(scenario: Scenario, index: number): BoundControl {
  const control = new Written(scenario.controls?.[index], ["controls", index]);
  const label = control.only("label", "bind", "slider", "switch", "choice").field("label").text();
  const [type, another] = TYPES.filter((name) => control.field(name).isGiven);
  if (!type || another) throw control.fault(reason("Control.OneType"));
  const bind = control.field("bind").required();
  const bindings = Array.isArray(bind.value) ? bind.items(1, MOST_FIELDS) : [bind];
  const paths = bindings.map((binding) => boundPath(scenario, binding));
  const values = control.field(type);
  const each = paths.map((path, at) => {
    const start = new Written(valueAt(scenario as unknown as Json, path), bindings[at].path);
    return type === "slider" ? sliderOf(values, start) : chooserOf(type, values, start);
  });
  const odd = each.findIndex(({ position }) => position !== each[0].position);
  if (odd >= 0) throw bindings[odd].fault(reason("Control.Disagree"));
  return { label, index, paths, ...each[0] };
}

/** Undefined if it does not fit the scenario. */
export function workingControl(scenario: Scenario, index: number): BoundControl | undefined {
  const bound = controlOrFault(scenario, index);
  return bound instanceof Fault ? undefined : bound;
}

/** Those that still fit the scenario. Acting in the past may have cut off a control's object. */
export function workingControls(scenario: Scenario): BoundControl[] {
  const { controls } = scenario;
  return (Array.isArray(controls) ? controls : []).flatMap(
    (_, index) => workingControl(scenario, index) ?? [],
  );
}

export function isStranded({ why }: Fault): boolean {
  return STRANDED.includes(why.code);
}

/** For a file or an editor, where they would be refused. A malformed one stays, to be fixed. */
export function withoutStrandedControls(scenario: Scenario): Scenario {
  const { controls } = scenario;
  if (!Array.isArray(controls) || controls.length > MOST_CONTROLS) return scenario;
  const kept = controls.filter((_, index) => {
    const bound = controlOrFault(scenario, index);
    return !(bound instanceof Fault && isStranded(bound));
  });
  return { ...scenario, controls: kept.length > 0 ? kept : undefined };
}

function controlOrFault(scenario: Scenario, index: number): BoundControl | Fault {
  try {
    return bindControl(scenario, index);
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

/** What a control writes at a position. Undefined removes the field. */
export function valueOf(control: BoundControl, position: number): Json | undefined {
  if (control.type !== "slider") return control.options[position].written.value;
  return control.suffix || control.isText ? `${position}${control.suffix}` : position;
}

/** What the reader is shown of that value. */
export function textOf(control: BoundControl, position: number): string {
  if (control.type !== "slider") return control.options[position].label;
  return [`${position}${control.suffix}`, control.unit].filter(Boolean).join(" ");
}

/** A slider's two ends, or all options. */
export function extremesOf(control: BoundControl): number[] {
  return control.type === "slider" ? [control.min, control.max] : [...control.options.keys()];
}

/** The scenario with a control moved. Its expectations were about the values that it had, and go. */
export function moved(scenario: Scenario, control: BoundControl, position: number): Scenario {
  const value = valueOf(control, position);
  const expectations = (Array.isArray(scenario.steps) ? scenario.steps : []).map((_, step) => [
    "steps",
    step,
    "expect",
  ]);
  let changed = scenario as unknown as Json | undefined;
  for (const path of control.paths) changed = withValueAt(changed, path, value);
  for (const path of [["clusterExpect"], ...expectations])
    changed = withValueAt(changed, path, undefined);
  return changed as unknown as Scenario;
}

/** YAML makes a number of `1.34` and text of `"1.34"`, and null is as good as absent. */
export function isSame(one: Json | undefined, other: Json | undefined): boolean {
  return spelling(one) === spelling(other);
}

function spelling(value: Json | undefined): string {
  return sortedJson(typeof value === "number" ? `${value}` : (value ?? null));
}

function sliderOf(slider: Written, start: Written) {
  const amount = (name: string): Amount => {
    const found = amountOf(slider.field(name).required().value);
    if (found) return found;
    throw slider.field(name).fault(reason("Control.BadAmount"));
  };
  slider.only("min", "max", "step", "unit");
  const ends = [amount("min"), amount("max")];
  const stride = slider.field("step").isGiven
    ? amount("step")
    : { number: 1, suffix: ends[0].suffix || ends[1].suffix };
  const { number: step, suffix } = stride;
  const [min, max] = ends.map((end) => inUnit(end, suffix));
  if (min === undefined || max === undefined) throw slider.fault(reason("Control.MixedUnits"));
  if (max <= min) throw slider.field("max").fault(reason("Control.EmptyRange"));
  if (step <= 0 || rounded(min + step) > max)
    throw slider.field("step").fault(reason("Control.BadStride"));

  if (!start.isGiven) throw start.fault(reason("Control.NoStart"));
  const given = amountOf(start.value);
  const position = given && inUnit(given, suffix);
  if (!given || position === undefined) throw start.fault(reason("Control.StartNotAmount"));
  const value = `${given.number}${given.suffix}`;
  if (position < min || position > max)
    throw slider.fault(reason("Control.StartOutside", { value }));
  const stepsTo = (number: number) => (number - min) / step;
  if (Math.abs(stepsTo(position) - Math.round(stepsTo(position))) > TOLERANCE)
    throw slider.fault(reason("Control.StartOffSteps", { value }));
  // The slider ends at its last whole step.
  const steps = Math.floor(stepsTo(max) + TOLERANCE);
  const last = stepsTo(max) - steps > TOLERANCE ? rounded(min + steps * step) : max;
  const isText = typeof start.value === "string" && !given.suffix;
  const unit = slider.field("unit").optionalText();
  return { type: "slider" as const, position, min, max: last, step, suffix, isText, unit };
}

function chooserOf(type: Chooser["type"], values: Written, start: Written) {
  const options =
    type === "choice"
      ? values.items(2, MOST_OPTIONS).map(optionOf)
      : [
          { label: "off", written: values.only("whenOn", "whenOff").field("whenOff") },
          { label: "on", written: values.field("whenOn") },
        ];
  const positions = new Map<string, number>();
  for (const [index, { written }] of options.entries()) {
    const spelt = spelling(written.value);
    if (positions.has(spelt)) throw written.fault(reason("Control.SameValues"));
    positions.set(spelt, index);
  }
  const position = positions.get(spelling(start.value));
  if (position !== undefined) return { type, position, options };
  throw start.fault(reason(start.isGiven ? "Control.StartUnlisted" : "Control.StartAbsent"));
}

function optionOf(option: Written): Chooser["options"][number] {
  const { value } = option;
  if (typeof value !== "object") return { label: String(value), written: option };
  const label = option.only("label", "value").field("label").text();
  return { label, written: option.field("value") };
}
