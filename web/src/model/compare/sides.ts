// The ways in which two runs of one piece of work can differ.
import type { Json, Manifest, Scenario } from "../../engine/scenario.ts";
import { fields } from "../../input/values.ts";
import { inLane, laneOf, lanesOf, type Lane } from "../store/lanes.ts";
import { releaseOf } from "../store/release.ts";
import type { Store } from "../store/store.ts";
import type { Work } from "../store/work.ts";

export type Pair<Item> = [Item, Item];

export const PROFILES = ["Profile as written", "Default profile", "Bin-packing"] as const;

/** Indexes into the branches, the lanes and `PROFILES`. */
export interface Side {
  branch: number;
  lane: number;
  profile: number;
}

export interface Preset {
  label: string;
  sides: Pair<Side>;
}

/** What the sides are chosen from. */
export interface Choices extends Work {
  lanes: Lane[];
  /** For each branch, the index of the lane that it plays in; -1 if it cannot be played. */
  ownLanes: number[];
}

export async function choicesIn({ engine, state }: Store): Promise<Choices> {
  const { branches, branch } = state;
  const lanes = lanesOf(await engine.request("capabilities", {}));
  const ownLanes = [];
  for (const { scenario } of branches) {
    const own = laneOf(lanes, await releaseOf(engine, scenario));
    ownLanes.push(own ? lanes.indexOf(own) : -1);
  }
  return { branches, branch, lanes, ownLanes };
}

/** The comparisons that are one press away, with the likeliest first. */
export function presetsFor({ branches, branch, lanes, ownLanes }: Choices): Preset[] {
  const laneAt = (index: number) => Math.max(ownLanes[index], 0);
  const here = { branch, lane: laneAt(branch), profile: 0 };
  const preset = (label: string, a: Partial<Side>, b: Partial<Side>): Preset => ({
    label,
    sides: [
      { ...here, ...a },
      { ...here, ...b },
    ],
  });
  const hinted = (release: string) =>
    lanes.findIndex(({ kubernetes, hints }) => hints && kubernetes === release);
  const off = lanes.findIndex(({ hints }) => !hints);
  const oldest = lanes.findLastIndex(({ hints }) => hints);
  const other = branch === 0 ? branches.length - 1 : 0;
  return [
    other !== branch && preset("Branches", { branch: other, lane: laneAt(other) }, {}),
    off >= 0 && preset("Hints on and off", { lane: hinted(lanes[off].kubernetes) }, { lane: off }),
    preset("Releases", { lane: 0 }, { lane: oldest }),
    preset("Profiles", {}, { profile: branches[branch].scenario.scheduler ? 1 : 2 }),
  ].filter((one) => one !== false);
}

export function scenarioFor({ branches, lanes, ownLanes }: Choices, side: Side): Scenario {
  const { scenario: written } = branches[side.branch];
  const scenario =
    ownLanes[side.branch] === side.lane ? written : inLane(written, lanes[side.lane]);
  if (side.profile === 0) return scenario;
  const { scheduler, ...plain } = scenario;
  return side.profile === 1 ? plain : { ...plain, scheduler: binPacking(scheduler) };
}

/** Each side by what sets it apart from the other: "Hints on" and "Hints off". */
export function namesOf({ branches, lanes }: Choices, sides: Pair<Side>): Pair<string> {
  const aspects: ((side: Side) => string)[] = [
    ({ branch }) => branches[branch].name,
    ({ lane }) => `Kubernetes ${lanes[lane].kubernetes}`,
    ({ lane }) => (lanes[lane].hints ? "Hints on" : "Hints off"),
    ({ profile }) => PROFILES[profile],
  ];
  const telling = aspects.filter((aspect) => aspect(sides[0]) !== aspect(sides[1]));
  const name = (side: Side) => telling.map((aspect) => aspect(side)).join(", ");
  return [name(sides[0]) || "Run A", name(sides[1]) || "Run B"];
}

function binPacking(scheduler: Manifest = {}): Manifest {
  const items = (list: Json | undefined) => (Array.isArray(list) ? list.map(fields) : []);
  const written = items(scheduler.profiles);
  const profiles = (written.length ? written : [{}]).map((profile) => {
    const configs = items(profile.pluginConfig);
    const fit = configs.find(({ name }) => name === "NodeResourcesFit");
    const { resources } = fields(fields(fit?.args).scoringStrategy);
    const scoringStrategy = { type: "MostAllocated", ...(resources ? { resources } : {}) };
    const packing = { name: "NodeResourcesFit", args: { ...fields(fit?.args), scoringStrategy } };
    return { ...profile, pluginConfig: [...configs.filter((one) => one !== fit), packing] };
  });
  return { ...scheduler, profiles };
}
