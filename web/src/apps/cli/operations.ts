// The steps that `--lose-zone`, `--upgrade-group` and `--wait` add after the input's own.
import { InputError } from "../../input/input-error.ts";
import type { Input } from "../../input/read.ts";
import type { Step } from "../../engine/scenario.ts";

export interface Operation {
  option: string;
  value: string;
}

export const STEP_OF_OPTION: Record<string, (value: string) => Step> = {
  "lose-zone": (zone) => ({ loseZone: { zone } }),
  "restore-zone": (zone) => ({ restoreZone: { zone } }),
  "upgrade-group": (name) => ({ upgradeGroup: { name } }),
  wait: (wait) => ({ wait }),
};

/** The engine's refusal of such a step is placed at its option. */
export function withOperations(input: Input, operations: Operation[]): Input {
  const own = input.scenario.steps ?? [];
  // Steps that are no list are the engine's to refuse.
  if (operations.length === 0 || !Array.isArray(own)) return input;
  const added = operations.map(({ option, value }) => STEP_OF_OPTION[option](value));
  return {
    ...input,
    scenario: { ...input.scenario, steps: [...own, ...added] },
    place: (refusal) => {
      const [field, index] = refusal.path;
      const cause = field === "steps" ? operations[Number(index) - own.length] : undefined;
      if (!cause) return input.place(refusal);
      return new InputError(refusal.message, { field: `--${cause.option}` }).withCodeOf(refusal);
    },
  };
}
