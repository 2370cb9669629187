import type { Scenario } from "../../engine/scenario.ts";

/** The release that is picked. Plain objects are played on it; a scenario names its own. */
export type Release = Pick<Scenario, "kubernetes" | "featureGates">;

/** Whether an input was only objects, and no scenario. */
export function isPlain({ apiVersion, kind, cluster, scheduler, ...rest }: Scenario): boolean {
  return Object.keys(rest).length === 0 && apiVersion === "schedscope/v1";
}
