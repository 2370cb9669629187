import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { naming } from "./release.ts";

export interface Moved {
  scenario: Scenario;
  /** They name the gates that could not go along. */
  warnings: string[];
}

/** The scenario on another release, without the gates that cannot be set there. */
export async function onRelease(engine: Transport, scenario: Scenario, to: string): Promise<Moved> {
  const { featureGates: stated, ...rest } = naming(scenario, to);
  const { featureGates, warnings } = await engine.request("carryGates", {
    featureGates: stated ?? {},
    to,
  });
  return {
    scenario: Object.keys(featureGates).length > 0 ? { ...rest, featureGates } : rest,
    warnings,
  };
}
