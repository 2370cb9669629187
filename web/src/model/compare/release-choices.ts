import type { KnownRelease } from "../../engine/protocol.ts";
import type { ResolvedRelease } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { onRelease } from "../store/release.ts";
import { releaseOffer } from "../store/release-words.ts";

const HINTS = "SchedulerQueueingHints";

/** A release as Compare offers it. */
export interface ReleaseChoice {
  label: string;
  release: KnownRelease;
  hints: boolean;
}

/** Each release; and again with hints off, where they can be. */
export function releaseChoices(releases: KnownRelease[]): ReleaseChoice[] {
  return releases.flatMap((release) => {
    const usual = { label: releaseOffer(release), release, hints: true };
    const switched = { label: `${usual.label}, hints off`, release, hints: false };
    return HINTS in release.featureGates ? [usual, switched] : [usual];
  });
}

/** -1 if there is no such release. */
export function indexOfChoice(choices: ReleaseChoice[], played?: ResolvedRelease): number {
  const hasHints = played?.featureGates?.[HINTS] ?? true;
  return choices.findIndex(
    ({ release, hints }) => release.name === played?.name && hints === hasHints,
  );
}

export function onChoice(scenario: Scenario, { release, hints }: ReleaseChoice): Scenario {
  const featureGates = { ...scenario.featureGates, [HINTS]: hints };
  return onRelease({ ...scenario, featureGates }, release);
}
