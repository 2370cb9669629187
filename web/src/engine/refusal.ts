import type { ReasonOf } from "./reason-fields.ts";

/** Why the engine, or the reader before it, does not take an input. */
export interface Refusal extends ReasonOf<"message" | "what"> {
  /** Cause and remedy, led by the object if there is one: `Pod default/web: ...`. */
  message: string;
  /** If it is about an object, the two parts of `message`: `Pod default/web`, and the rest. */
  subject?: string;
  what?: string;
  /** The field at fault, from the scenario's root. Its tail may name a field that is missing. */
  path: (string | number)[];
}
