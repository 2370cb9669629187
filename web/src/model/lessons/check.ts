// Plays every part of a lesson as its author would have to, and finds where it does not hold up.
import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { InputError } from "../../input/input-error.ts";
import { codeIn } from "../store/consent.ts";
import { releaseSentence } from "../store/release-words.ts";
import type { Run } from "../store/run.ts";
import { expectationPath } from "../../engine/expectations.ts";
import { changed, type Exercise, type Fix, type Predict, settingsOf, storyOf } from "./lesson.ts";
import { optionsFor } from "./prediction.ts";
import type { LessonRunner } from "./lesson-runner.ts";
import { Task, type Verdict } from "./task.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export interface Findings {
  /** What was found of each part, in a line. */
  parts: { title: string; summary: string }[];
  /** A sentence for each release that it was played on. */
  releases: string[];
  faults: InputError[];
  warnings: string[];
}

/** Rejects with an `InputError` if the engine refuses any of the lesson. */
export async function checkLesson(runner: LessonRunner): Promise<Findings> {
  const { exercises } = runner.file;
  // One question about all of its code.
  await runner.consent?.require({ ...exercises[0].start, plugins: exercises.flatMap(allCodeIn) });
  const check = new Check(runner);
  const parts = [];
  for (const exercise of exercises) {
    const summary = await ("fix" in exercise
      ? check.task(exercise.start, exercise.fix)
      : check.prediction(exercise.start, exercise.predict));
    parts.push({ title: exercise.title, summary: sentence(summary) });
  }
  const { releases, faults, warnings } = check;
  return { parts, releases: [...releases], faults: [...faults.values()], warnings: [...warnings] };
}

function allCodeIn(exercise: Exercise) {
  const answers = "fix" in exercise ? [exercise.fix.solution, ...(exercise.fix.traps ?? [])] : [];
  const scenarios = [
    ...settingsOf(exercise),
    ...answers.map((one) => changed(exercise.start, one)),
  ];
  return scenarios.flatMap(codeIn).map((plugin) => ({ ...plugin }));
}

class Check {
  /** By message, since later parts play the earlier ones' steps again. */
  readonly faults = new Map<string, InputError>();
  readonly warnings = new Set<string>();
  readonly releases = new Set<string>();
  readonly #runner: LessonRunner;

  constructor(runner: LessonRunner) {
    this.#runner = runner;
  }

  async prediction(start: Scenario, predict: Predict): Promise<Reason> {
    const story = storyOf(start, predict);
    await this.#playAsWritten(story);
    if (predict.compare)
      await this.#runner.play({ ...story, ...predict.compare.with }, (run) => this.#note(run));
    const options = await optionsFor(this.#runner, start, predict);
    const right = options.filter((option) => option.right).map(({ text }) => `"${text}"`);
    if (right.length === 0) this.#fault(predict, reason("LessonCheck.NoAnswerRight"), "choices");
    if (right.length === options.length)
      this.#fault(predict, reason("LessonCheck.EveryAnswerRight"), "choices");
    return right.length
      ? reason("LessonCheck.Right", { answers: right })
      : reason("LessonCheck.NothingRight");
  }

  async task(start: Scenario, fix: Fix): Promise<Reason> {
    await this.#playAsWritten(start);
    const task = await Task.prepare(this.#runner, start, fix);
    for (const edit of new Set([undefined, fix.edit])) {
      const { solved } = await task.judge(task.scenarioOf({ edit }));
      if (solved) this.#fault(fix, reason("LessonCheck.MetAlready"), "goals");
    }
    const solution = await task.judge(task.scenarioOf(fix.solution));
    if (!solution.solved)
      this.#fault(fix.solution, reason("LessonCheck.SolutionFails", { why: whyNot(solution) }));
    const traps = fix.traps ?? [];
    let failing = 0;
    for (const trap of traps) {
      const { solved } = await task.judge(task.scenarioOf(trap));
      if (solved) this.#fault(trap, reason("LessonCheck.TrapPasses"));
      else failing++;
    }
    const code = solution.solved ? "LessonCheck.Works" : "LessonCheck.Fails";
    return reason(code, { caught: failing, count: traps.length });
  }

  /** The steps' own expectations are what keeps the prose true. */
  #playAsWritten(scenario: Scenario): Promise<void> {
    return this.#runner.play(scenario, (run) => {
      this.#note(run);
      for (const { message, ...result } of run.expectations) {
        if (message === undefined) continue;
        const fault = this.#runner.file.place({ message, path: expectationPath(result) }, scenario);
        this.faults.set(fault.message, fault);
      }
    });
  }

  #note({ release, warnings }: Run): void {
    this.releases.add(sentence(releaseSentence(release)));
    for (const warning of warnings) this.warnings.add(warning);
  }

  #fault(part: object, what: Reason, ...below: string[]): void {
    const fault = this.#runner.file.errorIn(part, sentence(what), ...below);
    this.faults.set(fault.message, fault);
  }
}

function whyNot({ breach, differences }: Verdict): Reason | string {
  return breach
    ? reason("LessonCheck.AgainstRules", { breach })
    : (differences.find(Boolean) ?? "");
}
