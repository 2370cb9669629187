// The ways in which two runs of one piece of work can differ.
import type { Json, Manifest, Scenario } from "../engine/scenario.ts";
import { fields } from "../input/values.ts";
import { inLane, laneOf, type Lane } from "../playground/lanes.ts";
import type { Work } from "../store/store.ts";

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

/** The comparisons that are one press away, with the likeliest first. */
export function presetsFor({ branches, branch }: Work, lanes: Lane[]): Preset[] {
  const laneAt = (index: number) =>
    lanes.indexOf(laneOf(lanes, branches[index].scenario) ?? lanes[0]);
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

export function scenarioFor({ branches }: Work, lanes: Lane[], side: Side): Scenario {
  const { scenario: written } = branches[side.branch];
  const lane = lanes[side.lane];
  const scenario = laneOf(lanes, written) === lane ? written : inLane(written, lane);
  if (side.profile === 0) return scenario;
  const { scheduler, ...plain } = scenario;
  return side.profile === 1 ? plain : { ...plain, scheduler: binPacking(scheduler) };
}

/** Each side by what sets it apart from the other: "Hints on" and "Hints off". */
export function namesOf({ branches }: Work, lanes: Lane[], sides: Pair<Side>): Pair<string> {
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
