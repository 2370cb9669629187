// Marks one part of a lesson, by playing a student's work on the teacher's copy.
import { type Reason, sentence } from "../../base/reason.ts";
import { RefusalError } from "../../engine/client.ts";
import type { Scenario, Step } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import type { LessonFile } from "../lessons/lesson-file.ts";
import { LessonRunner } from "../lessons/lesson-runner.ts";
import type { Exercise, Fix, Predict } from "../lessons/lesson.ts";
import { type Option, optionsFor } from "../lessons/prediction.ts";
import { Task } from "../lessons/task.ts";
import { codeIn, Consent, type PluginCode } from "../store/consent.ts";
import { isBuiltIn } from "./course-file.ts";
import type { PartWork } from "./hand-in.ts";
import { reason } from "./reasons.ts";
import { withOwnNumbers } from "./stand-in-numbers.ts";

export interface Mark {
  /** `unmarked` is no judgement of the work: the teacher must look at it. */
  result: "right" | "wrong" | "missing" | "unmarked";
  why?: string;
  /** The code that it would have to run. */
  code?: PluginCode[];
}

export interface MarkingOptions {
  /** It must be able to restart, since that is the only way to end an endless loop. */
  engine: Transport;
  mayRun: (code: string) => boolean;
  /** Real seconds for one student's part. */
  patience?: number;
}

const PATIENCE = 30;

export class PartMarker {
  readonly #exercise: Exercise;
  readonly #runner: LessonRunner;
  readonly #options: MarkingOptions;
  /** A built-in lesson's code is part of schedscope. */
  readonly #shipped: string[];
  /** By the work's text, since many students do the same. */
  readonly #marks = new Map<string, Mark>();
  #choices: Option[] | undefined;
  #task: Task | undefined;

  constructor(file: LessonFile, exercise: Exercise, options: MarkingOptions) {
    this.#exercise = exercise;
    this.#options = options;
    this.#shipped = isBuiltIn(file) ? codeIn(exercise.start).map(({ code }) => code) : [];
    const consent = new Consent();
    consent.ask = (plugins) => Promise.resolve(plugins.every(({ code }) => this.#mayRun(code)));
    this.#runner = new LessonRunner(file, options.engine, consent);
  }

  /** It never rejects, whatever the work holds. */
  async mark(work: PartWork | undefined): Promise<Mark> {
    const isTask = "fix" in this.#exercise;
    const given = isTask ? (work?.steps ?? work?.scheduler ?? work?.plugins) : work?.answer;
    if (!work || given === undefined)
      return marked("missing", isTask ? reason("Marks.NotTried") : reason("Marks.NotAnswered"));
    const key = JSON.stringify(work);
    const mark = this.#marks.get(key) ?? (await this.#inTime(() => this.#judge(work)));
    if (!mark.code) this.#marks.set(key, mark);
    return mark;
  }

  async #inTime(judge: () => Promise<Mark>): Promise<Mark> {
    const { engine, patience: seconds = PATIENCE } = this.#options;
    let timer: ReturnType<typeof setInterval> | undefined;
    const late = new Promise<Mark>((resolve) => {
      timer = setInterval(() => {
        resolve(marked("unmarked", reason("Marks.TooSlow", { seconds })));
        engine.restart?.();
      }, seconds * 1000);
    });
    const judging = judge().catch(({ message }: Error) =>
      marked("unmarked", reason("Marks.LessonFault", { cause: message })),
    );
    const mark = await Promise.race([late, judging]);
    // Or its last requests would meet the next student's engine.
    await judging;
    clearInterval(timer);
    return mark;
  }

  async #judge(work: PartWork): Promise<Mark> {
    const exercise = this.#exercise;
    const lacking = this.#lackOfConsent(exercise.start, work);
    if (lacking) return lacking;
    return "fix" in exercise
      ? this.#judgeTask(exercise, work)
      : this.#judgeAnswer(exercise.predict, work.answer ?? "");
  }

  async #judgeAnswer(predict: Predict, answer: string): Promise<Mark> {
    this.#choices ??= await optionsFor(this.#runner, this.#exercise.start, predict);
    const picked = this.#choices.find(({ text }) => text === answer);
    if (!picked) return marked("wrong", reason("Marks.NotOnOffer", { answer }));
    if (picked.right) return { result: "right" };
    const right = this.#choices.filter((one) => one.right).map(({ text }) => `"${text}"`);
    return marked("wrong", reason("Marks.WrongAnswer", { answer, right }));
  }

  async #judgeTask(exercise: Exercise & { fix: Fix }, work: PartWork): Promise<Mark> {
    const task = (this.#task ??= await Task.prepare(this.#runner, exercise.start, exercise.fix));
    const { steps = [], scheduler, plugins } = withOwnNumbers(work, exercise);
    const scenario = task.scenarioOf({ steps: asThePageWrites(steps), scheduler, plugins });
    // Before anything is played, so that code which the task does not allow never runs.
    const breach = task.settingsBreach(scenario)?.breach;
    if (breach) return marked("wrong", reason("Marks.BrokeRule", { breach }));
    try {
      return markOf(exercise.fix, await task.judge(scenario));
    } catch (error) {
      const { cause, message } = error as Error;
      return cause instanceof RefusalError
        ? marked("wrong", reason("Marks.Refused", { cause: cause.message }))
        : marked("unmarked", reason("Marks.Failed", { cause: message }));
    } finally {
      // What one student's code has left behind must not meet the next one's work.
      if (codeIn(scenario).some(({ code }) => !this.#shipped.includes(code)))
        this.#options.engine.restart?.();
    }
  }

  #lackOfConsent(start: Scenario, { plugins }: PartWork): Mark | undefined {
    const isAllowed = "fix" in this.#exercise && this.#exercise.fix.allow.plugins;
    const all = [...codeIn(start), ...(isAllowed ? codeIn({ ...start, plugins }) : [])];
    const code = all.filter((plugin) => !this.#mayRun(plugin.code));
    return code.length > 0 ? { ...marked("unmarked", reason("Marks.NeedsCode")), code } : undefined;
  }

  #mayRun(code: string): boolean {
    return this.#shipped.includes(code) || this.#options.mayRun(code);
  }
}

function marked(result: Mark["result"], why: Reason): Mark {
  return { result, why: sentence(why) };
}

function markOf({ goals }: Fix, verdict: Awaited<ReturnType<Task["judge"]>>): Mark {
  const { solved, breach, reasons } = verdict;
  if (solved) return { result: "right" };
  if (breach) return marked("wrong", reason("Marks.BrokeRule", { breach }));
  const missed = goals.flatMap(({ text: goal }, index) => {
    // As the student read it, but as a clause of plain text.
    const difference = reasons?.[index]?.replace(/`|\.$/g, "");
    return difference ? reason("Marks.MissedGoal", { goal, difference }) : [];
  });
  return marked("wrong", reason("Marks.MissedGoals", { goals: missed }));
}

/**
 * In a lesson the cluster settles after each action. Steps that were edited to stop the clock early
 * would have the goals judged before the harm shows.
 */
function asThePageWrites(steps: Step[]): Step[] {
  const acts = (step: Step = {}) =>
    Object.keys(step).some((key) => key !== "wait" && key !== "note");
  const plain = steps.map(({ moves, refused, expect, ...step }) => step);
  return plain.map((step, index) => {
    const { wait, ...settling } = step;
    return acts(step) && !acts(plain[index + 1]) ? settling : step;
  });
}
