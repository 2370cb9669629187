import { InputError } from "./input-error.ts";
import type { Input } from "./read.ts";

/** The input on the release that its caller has named, if any, in the option `field`. */
export function withReleaseOption(input: Input, release: string | undefined, field: string): Input {
  if (release == null) return input;
  return {
    ...withOption(input, "kubernetes", field),
    scenario: { ...input.scenario, kubernetes: release },
  };
}

/** Places the engine's refusal of `argument` at the caller's option `field`, and not in the input. */
export function withOption(input: Input, argument: string, field: string): Input {
  return {
    ...input,
    place: (refusal) =>
      refusal.path[0] === argument
        ? new InputError(refusal.message, { field }).withCodeOf(refusal)
        : input.place(refusal),
  };
}
