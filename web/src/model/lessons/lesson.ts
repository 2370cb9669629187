// A lesson as it is written. `model/schema/lesson.mjs` describes each field.
import type { Expectation, Manifest, Scenario, Step } from "../../engine/scenario.ts";

export interface Lesson {
  name: string;
  title: string;
  description?: string;
  scenario: Partial<Scenario>;
  parts: ({ predict: Predict } | { fix: Fix })[];
}

interface Common {
  title?: string;
  scenario?: Partial<Scenario>;
  setup?: Step[];
  text: string;
  explain: string;
}

/** Something that the engine can find true or false of a run. */
export interface Claim {
  expect: Expectation | Expectation[];
  at?: number | "always";
}

export interface Predict extends Common {
  steps: Step[];
  show?: string;
  question: string;
  pod?: string;
  choices?: ({ text: string; right?: boolean } & Partial<Claim>)[];
  compare?: { names: [string, string]; with: Partial<Scenario> };
}

export interface Fix extends Common {
  edit?: Manifest | Manifest[];
  goals: Goal[];
  rule: string;
  allow: { objects?: Allowance[]; scheduler?: boolean; plugins?: boolean; oneAtATime?: boolean };
  hints?: string[];
  solution: Attempt;
  traps?: Attempt[];
}

export interface Goal extends Claim {
  text: string;
  missed?: string;
  trial?: { before?: Step[]; after?: Step[] };
}

export interface Allowance {
  kind: string;
  name?: string;
  namespace?: string;
  change?: string[];
  create?: boolean;
  recreate?: boolean;
  delete?: boolean;
  drain?: boolean;
}

/** What a learner adds to the scenario that a part starts from. */
export type Changes = Pick<Scenario, "steps" | "scheduler" | "plugins">;

export interface Attempt extends Changes {
  text: string;
  edit?: Manifest | Manifest[];
}

/** A part, with the scenario that the learner finds. */
export type Exercise = { title: string; start: Scenario } & ({ predict: Predict } | { fix: Fix });

/** `kubernetes` takes the place of the release that each part starts on. */
export function exercisesOf({ scenario, parts }: Lesson, kubernetes?: string): Exercise[] {
  const first: Scenario = { apiVersion: "schedscope/v1", kind: "Scenario", ...scenario };
  let soFar = first;
  return parts.map((part) => {
    const written = "fix" in part ? part.fix : part.predict;
    const from = written.scenario ? { ...first, ...written.scenario } : soFar;
    const start = changed(kubernetes ? { ...from, kubernetes } : from, { steps: written.setup });
    // What a learner does in one part is left behind, so that the next is the same for everyone.
    soFar = "fix" in part ? start : storyOf(start, part.predict);
    return { ...part, start, title: written.title ?? ("fix" in part ? "Fix it" : "Predict") };
  });
}

/** The start, and then the steps that the prediction is about. */
export function storyOf(start: Scenario, { steps }: Predict): Scenario {
  return changed(start, { steps });
}

/** The scenarios that a learner is shown in a part, as far as their settings go. */
export function settingsOf(exercise: Exercise): Scenario[] {
  const other = "predict" in exercise && exercise.predict.compare?.with;
  return [exercise.start, ...(other ? [{ ...exercise.start, ...other }] : [])];
}

export function changed(start: Scenario, { steps, scheduler, plugins }: Changes): Scenario {
  return {
    ...start,
    ...(scheduler && { scheduler }),
    ...(plugins && { plugins }),
    steps: [...stepsOf(start), ...(steps ?? [])],
  };
}

export function stepsOf({ steps = [] }: Scenario): Step[] {
  return steps;
}
