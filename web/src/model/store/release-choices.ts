import type { Capabilities, ResolvedRelease } from "../../engine/protocol.ts";
import type { Scenario } from "../../engine/scenario.ts";

const HINTS = "SchedulerQueueingHints";

/** A release as the picker offers it. */
export interface ReleaseChoice {
  label: string;
  kubernetes: string;
  hints: boolean;
  /** Those that differ from the release's defaults. */
  featureGates: Record<string, boolean>;
}

/** Each of the engine's releases, newest first; and again with hints switched, where they can be. */
export function releaseChoices({ releases }: Capabilities): ReleaseChoice[] {
  return releases.flatMap(({ name, queueingHints, featureGates }) => {
    const usual = {
      label: `Kubernetes ${name}`,
      kubernetes: name,
      hints: queueingHints,
      featureGates: {},
    };
    const switched = {
      label: `Kubernetes ${name}, hints ${queueingHints ? "off" : "on"}`,
      kubernetes: name,
      hints: !queueingHints,
      featureGates: { [HINTS]: !featureGates[HINTS] },
    };
    return HINTS in featureGates ? [usual, switched] : [usual];
  });
}

export function choiceOf(
  choices: ReleaseChoice[],
  release: ResolvedRelease | undefined,
): ReleaseChoice | undefined {
  return choices.find(
    ({ kubernetes, hints }) => kubernetes === release?.name && hints === release.queueingHints,
  );
}

export function onRelease(
  scenario: Scenario,
  { kubernetes, featureGates }: ReleaseChoice,
): Scenario {
  const { [HINTS]: replaced, ...others } = scenario.featureGates ?? {};
  return { ...scenario, kubernetes, featureGates: { ...others, ...featureGates } };
}
