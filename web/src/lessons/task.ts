import type { Manifest, Scenario, Step } from "../engine/scenario.ts";
import { Redactor } from "../input/redact.ts";
import { isMapping } from "../input/values.ts";
import { namespaceOf, same, targetOf } from "../kubectl/json.ts";
import { type Attempt, changed, type Changes, type Fix, stepsOf } from "./lesson.ts";
import type { Referee } from "./referee.ts";
import { breachIn, storedBy } from "./restrictions.ts";

export interface Verdict {
  /** For each goal: what differs from it, or nothing if it is met. */
  differences: (string | undefined)[];
  /** What was done against the rules. */
  breach?: string;
  solved: boolean;
}

const SETTINGS = { scheduler: "the scheduler's configuration", plugins: "the plugins" } as const;

/** A `fix` part, ready to judge what a learner makes of it. */
export class Task {
  readonly fix: Fix;
  readonly start: Scenario;
  /** The steps that the lesson plays itself. */
  readonly given: number;
  readonly #referee: Referee;
  #podsAtStart = new Set<string>();
  #offered: Manifest[] = [];

  static async prepare(referee: Referee, start: Scenario, fix: Fix): Promise<Task> {
    const task = new Task(referee, start, fix);
    const { pods } = await referee.play(start, (run) => run.view(run.frameOf(run.lastBeat)));
    task.#podsAtStart = new Set(pods.map(({ key }) => key));
    if (!fix.edit) return task;
    const unchanged = redacted(task.scenarioOf({ edit: fix.edit }));
    const last = stepsOf(unchanged).length;
    const stored = await referee.play(unchanged, (run) =>
      Promise.all(task.manifests.map((manifest) => storedBy(run, last, targetOf(manifest)))),
    );
    task.#offered = stored.filter(isMapping);
    return task;
  }

  private constructor(referee: Referee, start: Scenario, fix: Fix) {
    this.#referee = referee;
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

  /** What the learner has added, unless the scenario no longer begins as the task does. */
  changesIn(scenario: Scenario): Changes | undefined {
    const beginning = (whole: Scenario) => {
      const { scheduler, plugins, steps = [], ...rest } = redacted(whole);
      return { ...rest, steps: steps.slice(0, this.given) } as unknown as Manifest;
    };
    if (!same(beginning(scenario), beginning(this.start))) return undefined;
    const { scheduler, plugins } = scenario;
    return { scheduler, plugins, steps: stepsOf(scenario).slice(this.given) };
  }

  isUntouched(changes: Changes): boolean {
    return !changes.steps?.length && this.#changedSettings(changes).length === 0;
  }

  async judge(scenario: Scenario): Promise<Verdict> {
    const { goals } = this.fix;
    const changes = this.changesIn(scenario);
    if (!changes) {
      const breach = "You replaced the lesson's own scenario.";
      return { differences: goals.map(() => "not judged"), breach, solved: false };
    }
    const breach = this.#settingsBreach(changes) ?? (await this.#stepsBreach(scenario));
    const differences = await this.#referee.differences(scenario, goals, this.given);
    return { differences, breach, solved: !breach && !differences.some(Boolean) };
  }

  #changedSettings(changes: Changes) {
    return (["scheduler", "plugins"] as const).filter(
      (key) => !same(changes[key] as Manifest, this.start[key] as Manifest),
    );
  }

  #settingsBreach(changes: Changes): string | undefined {
    const forbidden = this.#changedSettings(changes).find((key) => !this.fix.allow[key]);
    return forbidden && `You changed ${SETTINGS[forbidden]}.`;
  }

  #stepsBreach(scenario: Scenario): Promise<string | undefined> {
    return this.#referee.play(redacted(scenario), (run) =>
      breachIn(run, this.given, this.fix.allow.objects ?? [], this.#offered),
    );
  }
}

/** As the page's store holds it. */
function redacted(scenario: Scenario): Scenario {
  return new Redactor().redact([scenario]).clean[0];
}
