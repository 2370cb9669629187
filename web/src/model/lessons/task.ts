import { RefusalError } from "../../engine/client.ts";
import type { PodView } from "../../engine/protocol.ts";
import type { Manifest, Scenario, Step } from "../../engine/scenario.ts";
import { keepListed } from "../../input/privacy/filter-work.ts";
import { isMapping } from "../../input/values.ts";
import { namespaceOf, same, targetOf } from "../kubectl/json.ts";
import { type Attempt, changed, type Changes, type Fix, type Goal, stepsOf } from "./lesson.ts";
import type { Failure, LessonRunner } from "./lesson-runner.ts";
import { describeMiss } from "./missed-goal.ts";
import { type Breach, breachIn, storedBy } from "./restrictions.ts";

/** `breach` is what was done against the rules. */
export interface Verdict extends Partial<Breach> {
  /** For each goal: what differs from it, or nothing if it is met. */
  differences: (string | undefined)[];
  /** For each goal that is missed: why, as the learner reads it. Absent if all are met. */
  reasons?: (string | undefined)[];
  /** A goal that must always hold has been missed, which no later step makes good. */
  lost?: true;
  solved: boolean;
}

/** Actions that can be undone one by one after a reload. Each is a run to play. */
const MOST_RESTORED = 12;
const SETTINGS = { scheduler: "the scheduler's configuration", plugins: "the plugins" } as const;

/** A `fix` part, ready to judge what a learner makes of it. */
export class Task {
  readonly fix: Fix;
  readonly start: Scenario;
  /** The steps that the lesson plays itself. */
  readonly given: number;
  readonly #runner: LessonRunner;
  #podsAtStart = new Set<string>();
  #offered: Manifest[] = [];

  static async prepare(runner: LessonRunner, start: Scenario, fix: Fix): Promise<Task> {
    const task = new Task(runner, start, fix);
    const pods = await task.#podsAtEnd(start);
    task.#podsAtStart = new Set(pods.map(({ key }) => key));
    if (!fix.edit) return task;
    const unchanged = redacted(task.scenarioOf({ edit: fix.edit }));
    const last = stepsOf(unchanged).length;
    const stored = await runner.play(unchanged, (run) =>
      Promise.all(task.manifests.map((manifest) => storedBy(run, last, targetOf(manifest)))),
    );
    task.#offered = stored.filter(isMapping);
    return task;
  }

  private constructor(runner: LessonRunner, start: Scenario, fix: Fix) {
    this.#runner = runner;
    this.start = start;
    this.fix = fix;
    this.given = stepsOf(start).length;
  }

  /** What the editor opens with. */
  get manifests(): Manifest[] {
    return [this.fix.edit ?? []].flat();
  }

  /** Applies the manifests at the task's start. A pod cannot be changed, so it is replaced. */
  stepsToTry(manifests: Manifest[]): Step[] {
    const replaced = manifests.filter(isMapping).flatMap((manifest) => {
      const target = targetOf(manifest);
      const key = `${namespaceOf(manifest) || "default"}/${target.name}`;
      return target.kind === "Pod" && this.#podsAtStart.has(key) ? [target] : [];
    });
    return [...replaced.map((target) => ({ delete: target, wait: "0s" })), { apply: manifests }];
  }

  scenarioOf({ edit, steps = [], ...settings }: Omit<Attempt, "text">): Scenario {
    const tried = edit ? this.stepsToTry([edit].flat()) : [];
    return changed(this.start, { ...settings, steps: [...tried, ...steps] });
  }

  /** The learner's work as it stood after each of their actions, with the action's label. */
  historyOf({ steps = [], ...settings }: Changes): { label: string; scenario: Scenario }[] {
    // An action's first step has its label as a note.
    const ends = steps.flatMap((_, index) => (steps[index + 1]?.note ? [index + 1] : []));
    return [...ends, steps.length].slice(-MOST_RESTORED).map((end) => ({
      label: steps.slice(0, end).findLast(({ note }) => note)?.note ?? "Change the settings",
      scenario: changed(this.start, { ...settings, steps: steps.slice(0, end) }),
    }));
  }

  /** What the learner has added, unless the scenario no longer begins as the task does. */
  changesIn(scenario: Scenario): Changes | undefined {
    const beginning = (whole: Scenario) => {
      const { scheduler, plugins, steps = [], ...rest } = redacted(whole);
      return { ...rest, steps: steps.slice(0, this.given) } as unknown as Manifest;
    };
    const { scheduler, plugins } = scenario;
    const changes = { scheduler, plugins, steps: stepsOf(scenario).slice(this.given) };
    // What is kept of the beginning can depend on the steps that follow it.
    const expected = beginning(changed(this.start, changes));
    return same(beginning(scenario), expected) ? changes : undefined;
  }

  isUntouched(changes: Changes): boolean {
    return !changes.steps?.length && this.#changedSettings(changes).length === 0;
  }

  async judge(written: Scenario): Promise<Verdict> {
    // So that an author's solution meets the goals with no more than a learner's page has.
    const scenario = redacted(written);
    const { goals, allow } = this.fix;
    const changes = this.changesIn(scenario);
    if (!changes) {
      const breach = "You replaced the lesson's own scenario.";
      return { differences: goals.map(() => "not judged"), breach, solved: false };
    }
    const broken = this.settingsBreach(changes) ?? (await this.#stepsBreach(scenario));
    const claims = goals.map((goal) => (goal.trial ? { expect: [] } : goal));
    const failures = await this.#runner.failures(scenario, claims, this.given);
    for (const [index, goal] of goals.entries()) {
      if (goal.trial) failures[index] = { message: await this.#inTrial(goal, changes) };
    }
    const differences = failures.map((failure) => failure?.message);
    // Other settings play the past again.
    const pastIsFixed = !allow.scheduler && !allow.plugins;
    const lost =
      pastIsFixed && goals.some(({ at }, index) => at === "always" && differences[index]);
    const reasons = differences.some(Boolean) && (await this.#reasons(scenario, failures));
    return {
      differences,
      breach: undefined,
      ...broken,
      ...(reasons && { reasons }),
      ...(lost && { lost }),
      solved: !broken && !reasons,
    };
  }

  async #reasons(scenario: Scenario, failures: (Failure | undefined)[]) {
    const pods = await this.#podsAtEnd(scenario);
    return this.fix.goals.map((goal, index) => {
      const failure = failures[index];
      const subject = goal.trial ? "In a trial with other steps, this goal" : "This goal";
      return (
        failure?.message &&
        (goal.missed ??
          describeMiss(goal, failure, pods) ??
          `${subject} ${failure.message}`.replace(/[^.?]$/, "$&."))
      );
    });
  }

  #podsAtEnd(scenario: Scenario): Promise<PodView[]> {
    return this.#runner.play(
      scenario,
      async (run) => (await run.view(run.frameOf(run.lastBeat))).pods,
    );
  }

  /** Plays the learner's work between the goal's own steps. */
  async #inTrial(goal: Goal, changes: Changes): Promise<string | undefined> {
    const { before = [], after = [] } = goal.trial ?? {};
    const steps = [...before, ...(changes.steps ?? []), ...after];
    const trial = redacted(changed(this.start, { ...changes, steps }));
    try {
      return (await this.#runner.differences(trial, [goal]))[0];
    } catch (error) {
      const { cause } = error as Error;
      if (!(cause instanceof RefusalError && cause.path[0] === "steps")) throw error;
      return `could not be tried: ${cause.message}`;
    }
  }

  #changedSettings(changes: Changes) {
    const { scheduler, plugins } = changes;
    const [now, before] = [{ ...this.start, scheduler, plugins }, this.start].map(redacted);
    return (["scheduler", "plugins"] as const).filter(
      (key) => !same(now[key] as Manifest, before[key] as Manifest),
    );
  }

  /** It plays nothing, and so runs no code. */
  settingsBreach(changes: Changes): Breach | undefined {
    const forbidden = this.#changedSettings(changes).find((key) => !this.fix.allow[key]);
    return forbidden && { breach: `You changed ${SETTINGS[forbidden]}.` };
  }

  #stepsBreach(scenario: Scenario): Promise<Breach | undefined> {
    return this.#runner.play(scenario, (run) => breachIn(run, this.given, this.fix, this.#offered));
  }
}

/** As the page's store holds it. */
function redacted(scenario: Scenario): Scenario {
  return keepListed([scenario]).clean[0];
}
