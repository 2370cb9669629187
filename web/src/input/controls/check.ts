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
  moved,
  valueOf,
  workingControls,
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
  const [figure, controls] = ["figure", "controls"].map((name) =>
    new Written(scenario).field(name),
  );
  try {
    if (figure.isGiven) checkFigure(figure);
    if (!controls.isGiven) return undefined;
    // Objects that a program gives may hold what JSON cannot, such as themselves.
    const encoded = encodeRequest({ op: "", scenario }, catalogue);
    if (!Array.isArray(encoded)) return encoded;
    for (const index of controls.items().keys())
      checkValues(scenario, bindControl(scenario, index));
    return undefined;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const { why, path } = error;
    const message = sentence(why, catalogue);
    return { message, messageCode: why.code, messageOperands: why.operands, path };
  }
}

function checkFigure(figure: Written): void {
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
    if (
      workingControls(changed).find(({ index }) => index === control.index)?.position !== position
    )
      throw written.fault(reason("Control.DoesNotStay"));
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
