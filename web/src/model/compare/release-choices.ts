import type { Capabilities, KnownRelease } from "../../engine/protocol.ts";
import type { ResolvedRelease } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { releaseOffer } from "../store/release-words.ts";
import { type Moved, onRelease } from "../store/on-release.ts";

/** A release as Compare offers it. */
export interface ReleaseChoice {
  label: string;
  release: KnownRelease;
  hints: boolean;
  /** The feature gate that switches hints, in the releases that let it. */
  gate: string;
}

/** Each release; and again with hints off, where they can be. */
export function releaseChoices({
  releases,
  queueingHintsGate: gate,
}: Capabilities): ReleaseChoice[] {
  return releases.flatMap((release) => {
    const usual = { label: releaseOffer(release), release, hints: true, gate };
    const switched = { ...usual, label: `${usual.label}, hints off`, hints: false };
    return gate in release.featureGates ? [usual, switched] : [usual];
  });
}

/** -1 if there is no such release. */
export function indexOfChoice(choices: ReleaseChoice[], played?: ResolvedRelease): number {
  return choices.findIndex(
    ({ release, hints, gate }) =>
      release.name === played?.name && hints === (played.featureGates?.[gate] ?? true),
  );
}

export function onChoice(
  engine: Transport,
  scenario: Scenario,
  { release, hints, gate }: ReleaseChoice,
): Promise<Moved> {
  const { [gate]: replaced, ...featureGates } = scenario.featureGates ?? {};
  if (gate in release.featureGates) featureGates[gate] = hints;
  return onRelease(engine, { ...scenario, featureGates }, release.name);
}
