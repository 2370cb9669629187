// Edits of a KubeSchedulerConfiguration. Each touches only its own fields, and keeps the rest.
import type { Manifest, Scenario } from "../../engine/scenario.ts";

interface Listed {
  name: string;
  weight?: number;
}

interface Lists {
  enabled?: Listed[];
  disabled?: Listed[];
}

export interface ShapePoint {
  utilization: number;
  score: number;
}

export interface Strategy {
  type?: string;
  requestedToCapacityRatio?: { shape?: ShapePoint[] };
}

export interface Profile {
  schedulerName?: string;
  percentageOfNodesToScore?: number;
  plugins?: Record<string, Lists | null>;
  pluginConfig?: { name: string; args?: { scoringStrategy?: Strategy } }[];
}

export interface Configuration {
  percentageOfNodesToScore?: number;
  podInitialBackoffSeconds?: number;
  podMaxBackoffSeconds?: number;
  profiles?: Profile[];
}

const FIT = "NodeResourcesFit";

/** A copy to edit. It shares nothing, not even where the YAML had aliases. */
export function configurationOf({ scheduler }: Scenario): Configuration {
  return JSON.parse(JSON.stringify(scheduler ?? {})) as Configuration;
}

export function withConfiguration(scenario: Scenario, configuration: Configuration): Scenario {
  return { ...scenario, scheduler: JSON.parse(JSON.stringify(configuration)) as Manifest };
}

export function switchOff(profile: Profile, name: string): void {
  unlist(profile, "enabled", name);
  entryIn(profile, "disabled", name);
}

export function switchOn(profile: Profile, name: string, isDefault: boolean): void {
  unlist(profile, "disabled", name);
  const allOff = profile.plugins?.multiPoint?.disabled?.some((entry) => entry.name === "*");
  if (allOff || !isDefault) entryIn(profile, "enabled", name);
}

/** In each list that gives the plugin a weight, so that it holds whichever of them decides. */
export function setWeight(profile: Profile, name: string, weight: number): void {
  const listed = [profile.plugins?.score, profile.plugins?.multiPoint]
    .flatMap((lists) => lists?.enabled ?? [])
    .filter((entry) => entry.name === name);
  for (const entry of listed.length ? listed : [entryIn(profile, "enabled", name)])
    entry.weight = weight;
}

export function strategyOf(profile: Profile | undefined): Strategy {
  return profile?.pluginConfig?.find(({ name }) => name === FIT)?.args?.scoringStrategy ?? {};
}

export function setStrategy(profile: Profile, type: string, shape?: ShapePoint[]): void {
  const entries = (profile.pluginConfig ??= []);
  const entry = entries.find(({ name }) => name === FIT) ?? { name: FIT };
  if (!entries.includes(entry)) entries.push(entry);
  const scoringStrategy = {
    ...strategyOf(profile),
    type,
    requestedToCapacityRatio: shape && { shape },
  };
  entry.args = { ...entry.args, scoringStrategy };
}

/** A profile that still enabled the plugin would be refused. */
export function withoutPlugin(scenario: Scenario, name: string): Scenario {
  const configuration = configurationOf(scenario);
  for (const profile of configuration.profiles ?? []) {
    unlist(profile, "enabled", name);
    unlist(profile, "disabled", name);
  }
  const rest = { ...scenario, plugins: scenario.plugins?.filter((entry) => entry.name !== name) };
  return scenario.scheduler ? withConfiguration(rest, configuration) : rest;
}

function entryIn(profile: Profile, list: keyof Lists, name: string): Listed {
  const entries = (((profile.plugins ??= {}).multiPoint ??= {})[list] ??= []);
  const entry = entries.find((each) => each.name === name) ?? { name };
  if (!entries.includes(entry)) entries.push(entry);
  return entry;
}

function unlist(profile: Profile, list: keyof Lists, name: string): void {
  for (const lists of Object.values(profile.plugins ?? {})) {
    const kept = lists?.[list]?.filter((entry) => entry.name !== name);
    if (lists) lists[list] = kept?.length ? kept : undefined;
  }
}
