import { sentence } from "../../base/reason.ts";
import { extremesOf, moved, textOf, workingControls } from "../../input/controls/controls.ts";
import { reason } from "../../input/controls/written.ts";
import { InputError } from "../../input/input-error.ts";
import type { Input } from "../../input/read.ts";
import { runInput } from "../../model/library/run.ts";

/** Plays each option and both ends of each slider, and tells of those that the engine refuses. */
export async function refusedValues(input: Input, allowCode: boolean): Promise<InputError[]> {
  const refused: InputError[] = [];
  for (const control of workingControls(input.scenario)) {
    const { label, index, type } = control;
    for (const position of extremesOf(control).filter((other) => other !== control.position)) {
      const scenario = moved(input.scenario, control, position);
      await runInput({ ...input, scenario }, false, allowCode).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        const value = textOf(control, position);
        const message = sentence(reason("Control.Refused", { label, value, why: error.reason }));
        refused.push(input.place({ message, path: ["controls", index, type] }));
      });
    }
  }
  return refused;
}
