// The ways in which two runs of one piece of work can differ.
import type { KnownRelease } from "../../engine/protocol.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { configurationOf, setStrategy, withConfiguration } from "../editing/profile-changes.ts";
import { releaseOf } from "../store/release.ts";
import type { Store } from "../store/store.ts";
import type { Work } from "../store/work.ts";
import type { Moved } from "../store/on-release.ts";
import { indexOfChoice, onChoice, releaseChoices, type ReleaseChoice } from "./release-choices.ts";

export type Pair<Item> = [Item, Item];

export const PROFILES = ["Profile as written", "Default profile", "Bin-packing"] as const;

/** Indexes into the branches, the releases and `PROFILES`. */
export interface Side {
  branch: number;
  release: number;
  profile: number;
}

export interface Preset {
  label: string;
  sides: Pair<Side>;
}

/** What the sides are chosen from. */
export interface Choices extends Work {
  releases: ReleaseChoice[];
  /** For each branch, the index of the release that it plays on; -1 if it cannot be played. */
  ownReleases: number[];
}

export async function choicesIn({ engine, state }: Store): Promise<Choices> {
  const { branches, branch } = state;
  const releases = releaseChoices(await engine.request("capabilities", {}));
  const ownReleases = [];
  for (const { scenario } of branches) {
    ownReleases.push(indexOfChoice(releases, await releaseOf(engine, scenario)));
  }
  return { branches, branch, releases, ownReleases };
}

/** The comparisons that are one press away, with the likeliest first. */
export function presetsFor({ branches, branch, releases, ownReleases }: Choices): Preset[] {
  const releaseAt = (index: number) => Math.max(ownReleases[index], 0);
  const here = { branch, release: releaseAt(branch), profile: 0 };
  const preset = (label: string, a: Partial<Side>, b: Partial<Side>): Preset => ({
    label,
    sides: [
      { ...here, ...a },
      { ...here, ...b },
    ],
  });
  const hinted = (wanted: KnownRelease) => releases.findIndex(({ release }) => release === wanted);
  const off = releases.findLastIndex(({ hints }) => !hints);
  const newest = releases.findIndex(({ release }) => !release.unrecorded);
  const older = here.release > newest ? here.release : releases.findLastIndex(({ hints }) => hints);
  const other = branch === 0 ? branches.length - 1 : 0;
  return [
    other !== branch && preset("Branches", { branch: other, release: releaseAt(other) }, {}),
    off >= 0 &&
      preset("Hints on and off", { release: hinted(releases[off].release) }, { release: off }),
    preset("Releases", { release: older }, { release: newest }),
    preset("Profiles", {}, { profile: branches[branch].scenario.scheduler ? 1 : 2 }),
  ].filter((one) => one !== false);
}

export async function scenarioFor(
  engine: Transport,
  { branches, releases, ownReleases }: Choices,
  side: Side,
): Promise<Moved> {
  const scenario = withProfile(branches[side.branch].scenario, side);
  if (ownReleases[side.branch] === side.release) return { scenario, warnings: [] };
  return onChoice(engine, scenario, releases[side.release]);
}

function withProfile(scenario: Scenario, { profile }: Side): Scenario {
  if (profile === 0) return scenario;
  const { scheduler, ...plain } = scenario;
  return profile === 1 ? plain : binPacking(scenario);
}

/** The second side's release, if the sides differ in nothing else. */
export function upgradeTarget({ releases }: Choices, [a, b]: Pair<Side>): string | undefined {
  const [from, to] = [releases[a.release], releases[b.release]];
  const isAlike = a.branch === b.branch && a.profile === b.profile && from.hints === to.hints;
  return isAlike && from !== to ? to.release.name : undefined;
}

/** Each side by what sets it apart from the other: "Hints on" and "Hints off". */
export function namesOf({ branches, releases }: Choices, sides: Pair<Side>): Pair<string> {
  const aspects: ((side: Side) => string)[] = [
    ({ branch }) => branches[branch].name,
    ({ release }) => `Kubernetes ${releases[release].release.name}`,
    ({ release }) => (releases[release].hints ? "Hints on" : "Hints off"),
    ({ profile }) => PROFILES[profile],
  ];
  const telling = aspects.filter((aspect) => aspect(sides[0]) !== aspect(sides[1]));
  const name = (side: Side) => telling.map((aspect) => aspect(side)).join(", ");
  return [name(sides[0]) || "Run A", name(sides[1]) || "Run B"];
}

function binPacking(scenario: Scenario): Scenario {
  const configuration = configurationOf(scenario);
  if (!configuration.profiles?.length) configuration.profiles = [{}];
  for (const profile of configuration.profiles) setStrategy(profile, "MostAllocated");
  return withConfiguration(scenario, configuration);
}
