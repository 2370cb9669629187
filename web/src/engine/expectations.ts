import type { Refusal } from "./refusal.ts";
import type { ExpectationResult } from "./report.ts";

/** Where in its scenario an expectation is written. */
export function expectationPath({ step, index, refused }: ExpectationResult): Refusal["path"] {
  if (refused) return ["steps", step - 1, "refused"];
  const list = step === 0 ? ["clusterExpect"] : ["steps", step - 1, "expect"];
  return index === undefined ? list : [...list, index];
}
