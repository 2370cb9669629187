import type { Scenario } from "../engine/scenario.ts";

/** Whether an input says nothing but objects, of which one may be a scheduler configuration. */
export function isPlain(scenario: Scenario): boolean {
  const { apiVersion, kind, newestByDefault, cluster, scheduler, ...rest } = scenario;
  return Object.keys(rest).length === 0 && apiVersion === "schedscope/v1";
}
