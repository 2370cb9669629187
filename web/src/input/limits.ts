import { figure } from "../base/numbers.ts";
import { reason } from "./reasons.ts";

export const MAX_INPUT_BYTES = 500_000_000;
export const TOO_LARGE = reason("Input.TooLarge", { megabytes: MAX_INPUT_BYTES / 1e6 });

/** In characters. An API server takes no object of more than 3 MB. */
export const MAX_OBJECT_LENGTH = 20_000_000;
export const OBJECT_TOO_LARGE = reason("Input.ObjectTooLarge", {
  megabytes: MAX_OBJECT_LENGTH / 1e6,
});

export const MAX_OBJECTS = 1_000_000;
export const TOO_MANY_OBJECTS = reason("Input.TooManyObjects", { limit: figure(MAX_OBJECTS) });

/** Roughly, the characters of JSON that aliases may add to one input. */
export const MAX_ALIAS_LENGTH = 50_000_000;
export const ALIASES_TOO_LARGE = reason("Input.AliasesTooLarge", {
  megabytes: MAX_ALIAS_LENGTH / 1e6,
});
