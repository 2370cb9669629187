// The profile form's fields as text: what they show at first, and the scenario that edits make.
import { FieldError, words } from "../actions/form.ts";
import type { Capabilities, ProfileView } from "../../engine/protocol.ts";
import type { ResolvedRelease } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import * as change from "./profile-changes.ts";

export const RATIO = "RequestedToCapacityRatio";

/** By field: `strategy`, `on:NodePorts`, `weight:ImageLocality`. A box that is not ticked is "". */
export type Texts = Record<string, string>;

export interface Basis {
  scenario: Scenario;
  /** The profile's position, and what the engine made of it. */
  index: number;
  profile: ProfileView;
  standard: Standard;
}

/** The release's profile and settings when nothing is configured. */
export type Standard = ProfileView & Capabilities["schedulerDefaults"];

export async function standardProfile(
  engine: Transport,
  { name, featureGates }: ResolvedRelease,
): Promise<Standard> {
  const run = "standard-profile";
  const scenario: Scenario = {
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    kubernetes: name,
    featureGates,
  };
  const { profiles } = await engine.request("load", { run, scenario });
  await engine.request("close", { run });
  const { schedulerDefaults } = await engine.request("capabilities", {});
  return { ...profiles[0], ...schedulerDefaults };
}

/** Without those that sort the queue and bind, which a profile cannot lack. */
export function switchablePlugins({ scenario, profile, standard }: Basis): string[] {
  const own = scenario.plugins?.map(({ name }) => name) ?? [];
  const fixed = [...profile.points.queueSort, ...profile.points.bind];
  const all = new Set([...running(standard), ...running(profile), ...own]);
  return [...all].filter((name) => !fixed.includes(name)).sort();
}

export function initialTexts(basis: Basis): Texts {
  const { scenario, index, profile, standard } = basis;
  const configuration = change.configurationOf(scenario);
  const written = configuration.profiles?.[index];
  const { type, requestedToCapacityRatio } = change.strategyOf(written);
  const shape = requestedToCapacityRatio?.shape?.map(
    (at) => `${at.utilization ?? 0}=${at.score ?? 0}`,
  );
  const texts: Texts = {
    strategy: type ?? standard.scoringStrategy,
    shape: shape?.join(", ") ?? "0=0, 100=10",
    podInitialBackoffSeconds: String(configuration.podInitialBackoffSeconds ?? ""),
    podMaxBackoffSeconds: String(configuration.podMaxBackoffSeconds ?? ""),
    percentageOfNodesToScore: String(
      written?.percentageOfNodesToScore ?? configuration.percentageOfNodesToScore ?? "",
    ),
  };
  const weights = new Map(Object.entries({ ...standard.weights, ...profile.weights }));
  for (const name of switchablePlugins(basis)) {
    texts[`on:${name}`] = running(profile).includes(name) ? "on" : "";
    if (weights.has(name)) texts[`weight:${name}`] = String(weights.get(name));
  }
  return texts;
}

/** Throws `FieldError` for what is not a number. The engine judges the rest. */
export function applyEdits(basis: Basis, edits: Texts): Scenario {
  const initial = initialTexts(basis);
  const texts = { ...initial, ...edits };
  const changed = (field: string) => texts[field] !== initial[field];
  const number = (field: string) =>
    texts[field].trim() ? wholeNumber(field, texts[field]) : undefined;
  const configuration = change.configurationOf(basis.scenario);
  const profile = () =>
    ((configuration.profiles ??= [])[basis.index] ??= { schedulerName: basis.profile.name });

  for (const field of ["podInitialBackoffSeconds", "podMaxBackoffSeconds"] as const) {
    if (changed(field)) configuration[field] = number(field);
  }
  if (changed("percentageOfNodesToScore")) {
    profile().percentageOfNodesToScore = number("percentageOfNodesToScore") ?? 0;
  }
  if (changed("strategy") || changed("shape")) {
    const shape = texts.strategy === RATIO ? words(texts.shape).map(shapePoint) : undefined;
    change.setStrategy(profile(), texts.strategy, shape);
  }
  for (const name of switchablePlugins(basis)) {
    const [on, weight] = [`on:${name}`, `weight:${name}`];
    const isDefault = running(basis.standard).includes(name);
    if (changed(on) && texts[on]) change.switchOn(profile(), name, isDefault);
    if (changed(on) && !texts[on]) change.switchOff(profile(), name);
    if (texts[on] && weight in initial && (changed(weight) || changed(on))) {
      change.setWeight(profile(), name, wholeNumber(weight, texts[weight]));
    }
  }
  return change.withConfiguration(basis.scenario, configuration);
}

function running({ points }: ProfileView): string[] {
  return Object.values(points).flat();
}

function wholeNumber(field: string, text: string): number {
  if (/^\d{1,9}$/.test(text.trim())) return Number(text);
  throw new FieldError(field, `"${text}" is not a whole number of 0 or more; try 1.`);
}

function shapePoint(pair: string): change.ShapePoint {
  const [, utilization, score] = /^(\d{1,9})=(\d{1,9})$/.exec(pair) ?? [];
  if (score) return { utilization: Number(utilization), score: Number(score) };
  throw new FieldError("shape", `"${pair}" is not a point; write utilisation=score, as in 100=10.`);
}
