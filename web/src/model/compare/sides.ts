// The ways in which two runs of one piece of work can differ.
import type { Scenario } from "../../engine/scenario.ts";
import { configurationOf, setStrategy, withConfiguration } from "../editing/profile-changes.ts";
import {
  onRelease,
  choiceOf,
  releaseChoices,
  type ReleaseChoice,
} from "../store/release-choices.ts";
import { releaseOf } from "../store/release.ts";
import type { Store } from "../store/store.ts";
import type { Work } from "../store/work.ts";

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
    const own = choiceOf(releases, await releaseOf(engine, scenario));
    ownReleases.push(own ? releases.indexOf(own) : -1);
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
  const hinted = (name: string) =>
    releases.findIndex(({ kubernetes, hints }) => hints && kubernetes === name);
  const off = releases.findIndex(({ hints }) => !hints);
  const oldest = releases.findIndex(({ kubernetes }) => kubernetes === releases.at(-1)?.kubernetes);
  const other = branch === 0 ? branches.length - 1 : 0;
  return [
    other !== branch && preset("Branches", { branch: other, release: releaseAt(other) }, {}),
    off >= 0 &&
      preset("Hints on and off", { release: hinted(releases[off].kubernetes) }, { release: off }),
    preset("Releases", { release: 0 }, { release: oldest }),
    preset("Profiles", {}, { profile: branches[branch].scenario.scheduler ? 1 : 2 }),
  ].filter((one) => one !== false);
}

export function scenarioFor({ branches, releases, ownReleases }: Choices, side: Side): Scenario {
  const { scenario: written } = branches[side.branch];
  const scenario =
    ownReleases[side.branch] === side.release
      ? written
      : onRelease(written, releases[side.release]);
  if (side.profile === 0) return scenario;
  const { scheduler, ...plain } = scenario;
  return side.profile === 1 ? plain : binPacking(scenario);
}

/** Each side by what sets it apart from the other: "Hints on" and "Hints off". */
export function namesOf({ branches, releases }: Choices, sides: Pair<Side>): Pair<string> {
  const aspects: ((side: Side) => string)[] = [
    ({ branch }) => branches[branch].name,
    ({ release }) => `Kubernetes ${releases[release].kubernetes}`,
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
