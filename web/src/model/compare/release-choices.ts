import type { KnownRelease } from "../../engine/protocol.ts";
import type { ResolvedRelease } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { releaseOffer } from "../store/release-words.ts";
import { type Moved, onRelease } from "../store/on-release.ts";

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

export function onChoice(
  engine: Transport,
  scenario: Scenario,
  { release, hints }: ReleaseChoice,
): Promise<Moved> {
  const { [HINTS]: replaced, ...featureGates } = scenario.featureGates ?? {};
  if (HINTS in release.featureGates) featureGates[HINTS] = hints;
  return onRelease(engine, { ...scenario, featureGates }, release.name);
}
