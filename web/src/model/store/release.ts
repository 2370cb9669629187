import { RefusalError } from "../../engine/client.ts";
import type { ResolvedRelease } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";

const known = new WeakMap<Scenario, ResolvedRelease>();

export function rememberRelease(scenario: Scenario, release: ResolvedRelease): void {
  known.set(scenario, release);
}

/** Absent if the engine has not been given this scenario. */
export function playedRelease(scenario: Scenario): ResolvedRelease | undefined {
  return known.get(scenario);
}

/** What is written names its release, so that a later default does not change it. */
export function naming(scenario: Scenario, kubernetes: string | undefined): Scenario {
  const { newestByDefault, ...rest } = scenario;
  return kubernetes ? { ...rest, kubernetes } : scenario;
}

/** The release that a scenario plays on, without playing it. Absent if the engine refuses it. */
export async function releaseOf(
  engine: Transport,
  scenario: Scenario,
): Promise<ResolvedRelease | undefined> {
  if (known.has(scenario)) return known.get(scenario);
  // Code would need consent, and a configuration may name the plugins that have it.
  const { plugins, scheduler, steps, ...bare } = scenario;
  const run = "release";
  try {
    const { release } = await engine.request("load", { run, scenario: bare });
    await engine.request("close", { run });
    known.set(scenario, release);
    return release;
  } catch (error) {
    if (error instanceof RefusalError) return undefined;
    throw error;
  }
}
