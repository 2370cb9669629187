import type { Operations, ResolvedRelease } from "../../engine/protocol.ts";
import type { Scenario } from "../../engine/scenario.ts";

const HINTS = "SchedulerQueueingHints";

/** A release as the picker offers it. */
export interface Lane {
  label: string;
  kubernetes: string;
  hints: boolean;
}

/** Each of the engine's releases, newest first; and without hints, where they can be turned off. */
export function lanesOf({ releases }: Operations["capabilities"]["gives"]): Lane[] {
  return releases
    .toSorted((a, b) => b.name.localeCompare(a.name, "en", { numeric: true }))
    .flatMap(({ name, featureGates }) => [
      { label: `Kubernetes ${name}`, kubernetes: name, hints: true },
      ...(HINTS in featureGates
        ? [{ label: `Kubernetes ${name}, hints off`, kubernetes: name, hints: false }]
        : []),
    ]);
}

export function laneOf(lanes: Lane[], release: ResolvedRelease | undefined): Lane | undefined {
  return lanes.find(
    ({ kubernetes, hints }) => kubernetes === release?.name && hints === release.queueingHints,
  );
}

export function inLane(scenario: Scenario, { kubernetes, hints }: Lane): Scenario {
  const { [HINTS]: replaced, ...others } = scenario.featureGates ?? {};
  return { ...scenario, kubernetes, featureGates: hints ? others : { ...others, [HINTS]: false } };
}
