// Checks `figure` and `controls`, which the engine accepts unread.
import { type Catalogue, sentence } from "../../base/reason.ts";
import { encodeRequest } from "../../engine/encode.ts";
import type { Refusal } from "../../engine/refusal.ts";
import { type Json, type Layer, LAYERS, type Scenario } from "../../engine/scenario.ts";
import { FieldFilter } from "../privacy/field-filter.ts";
import { inOrder } from "../privacy/stand-ins.ts";
import type { Input } from "../read.ts";
import { fieldName, type Path } from "../text.ts";
import {
  bindControl,
  type BoundControl,
  extremesOf,
  isSame,
  isStranded,
  MOST_CONTROLS,
  moved,
  valueOf,
  workingControl,
} from "./controls.ts";
import { valueAt } from "./field-path.ts";
import { Fault, reason, Written } from "./written.ts";

/** The same input. Throws `InputError`. */
export function checked(input: Input, catalogue?: Catalogue): Input {
  const refusal = figureRefusal(input.scenario, catalogue);
  if (refusal) throw input.place(refusal);
  return input;
}

/** The first thing that is wrong with the two fields. */
export function figureRefusal(scenario: Scenario, catalogue?: Catalogue): Refusal | undefined {
  // Objects that a program gives may hold what JSON cannot, such as themselves.
  const encoded = scenario.controls == null ? [] : encodeRequest({ op: "", scenario }, catalogue);
  if (!Array.isArray(encoded)) return encoded;
  const [fault] = faultsIn(scenario);
  return fault && refusalOf(fault, catalogue);
}

/** For a link or saved work, which may hold controls whose fields the reader has since changed. */
export function storedFigureRefusals(scenario: Scenario): Refusal[] {
  return faultsIn(scenario).flatMap((fault) => (isStranded(fault) ? [] : refusalOf(fault)));
}

function refusalOf({ why, path }: Fault, catalogue?: Catalogue): Refusal {
  const message = sentence(why, catalogue);
  return { message, messageCode: why.code, messageOperands: why.operands, path };
}

/** The first of the figure, and of each control. */
function faultsIn(scenario: Scenario): Fault[] {
  const faults: Fault[] = [];
  const attempt = (check: () => void) => {
    try {
      check();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      faults.push(error);
    }
  };
  const controls = new Written(scenario).field("controls");
  attempt(() => checkFigure(new Written(scenario).field("figure")));
  attempt(() => {
    for (const index of controls.isGiven ? controls.items(0, MOST_CONTROLS).keys() : [])
      attempt(() => checkValues(scenario, bindControl(scenario, index)));
  });
  return faults;
}

function checkFigure(figure: Written): void {
  if (!figure.isGiven) return;
  figure.only("layers", "pod").field("pod").optionalText();
  const layers = figure.field("layers");
  for (const layer of layers.isGiven ? layers.items() : []) {
    const name = layer.text();
    if (!LAYERS.includes(name as Layer))
      throw layer.fault(reason("Figure.UnknownLayer", { name, layers: LAYERS }));
  }
}

/** Controls are saved and shared as written, so they may hold only what the filter would keep. */
function checkValues(scenario: Scenario, control: BoundControl): void {
  const filter = new FieldFilter({
    numbering: inOrder(),
    keepsStandIns: false,
    mayUpdate: () => true,
  });
  const bind = new Written(null, ["controls", control.index, "bind"]);
  for (const position of extremesOf(control)) {
    const value = valueOf(control, position);
    const written = control.type === "slider" ? bind : control.options[position].written;
    const changed = moved(scenario, control, position);
    const kept = filter.scenario(changed) as unknown as Json;
    for (const path of control.paths) {
      const below = firstDifference(value, valueAt(kept, path));
      if (!below || !isSame(value, valueAt(changed as unknown as Json, path))) continue;
      const names = [...path, ...below].filter((segment) => typeof segment === "string");
      const why = reason("Control.NotKept", { field: fieldName(names.slice(-2)) ?? "" });
      throw new Fault(why, [...written.path, ...below]);
    }
    if (changed.figure !== scenario.figure) checkFigureFrom(written, changed);
    if (workingControl(changed, control.index)?.position !== position)
      throw written.fault(reason("Control.DoesNotStay"));
  }
}

/** A control may set the figure's own fields. A fault in those is then its value's. */
function checkFigureFrom(value: Written, { figure }: Scenario): void {
  try {
    checkFigure(new Written(figure));
  } catch (error) {
    throw error instanceof Fault ? value.fault(error.why) : error;
  }
}

/** The path to the first part of `value` that `other` does not have too. */
function firstDifference(value: Json | undefined, other: Json | undefined): Path | undefined {
  if (isSame(value, other)) return undefined;
  if (typeof value !== "object" || typeof other !== "object" || !value) return [];
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const below = firstDifference(valueAt(value, [key]), valueAt(other, [key]));
    if (below) return valueAt(other, [key]) === undefined ? [] : [key, ...below];
  }
  return [];
}
