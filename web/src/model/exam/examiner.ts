import type { PodView } from "../../engine/protocol.ts";
import type { Expectation, Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { Cluster } from "../kubectl/cluster.ts";
import type { Reader } from "../kubectl/command.ts";
import { Home } from "../kubectl/shell/home.ts";
import { type Output, Shell } from "../kubectl/shell/shell.ts";
import { LessonFile } from "../lessons/lesson-file.ts";
import { LessonRunner } from "../lessons/lesson-runner.ts";
import type { Fix } from "../lessons/lesson.ts";
import { Task, type Verdict } from "../lessons/task.ts";
import { isWaiting, lastAttemptOf } from "../store/focus.ts";
import { type Scene, sceneAt } from "../store/scene.ts";
import { describeAbsence } from "./absent-object.ts";
import { Desk, type Work } from "./desk.ts";
import { startOf } from "./paper.ts";
import { type Answer, pointsOf, type Question, say } from "./question.ts";

export interface Mark {
  points: number;
  /** What was done against the task's rule. */
  breach?: string;
  /** Each goal, and then the answer file. `missed` says why it is not met. */
  checks: { text: string; points: number; missed?: string }[];
}

/** Commands that were run on a task's own cluster, and what came of them. */
export interface Performance {
  transcript: { command: string; outputs: Output[]; failed: boolean }[];
  work: Work;
}

/** Students try things out, and create things under a wrong name. Neither breaks a rule. */
const FREE_TO_CREATE =
  "Pod Deployment DaemonSet Namespace PriorityClass PodDisruptionBudget ResourceQuota LimitRange " +
  "StorageClass PersistentVolumeClaim";

/** Proves and marks one task, with the judge of the lessons. */
export class Examiner {
  readonly engine: Transport;
  readonly #question: Question;
  readonly #runner: LessonRunner;
  readonly #read: Reader;
  readonly #fix: Fix;
  #task: Task | undefined;

  constructor(question: Question, engine: Transport, read: Reader) {
    const { text, goals, rule, allow, explain } = question;
    const creatable = FREE_TO_CREATE.split(" ").map((kind) => ({ kind, create: true }));
    this.#fix = {
      ...{ text, rule, explain },
      goals: goals.map(({ points, expect, ...goal }) => ({
        ...goal,
        expect: [expect].flat().flatMap(fieldByField),
      })),
      allow: { objects: [...allow, ...creatable] },
      solution: { text: explain },
    };
    const { apiVersion, kind, ...scenario } = startOf(question);
    const parts = [{ fix: this.#fix }];
    const lesson = { apiVersion, kind: "Lesson", name: "task", title: "Task", scenario, parts };
    this.#runner = new LessonRunner(new LessonFile(JSON.stringify(lesson)), engine);
    this.engine = engine;
    this.#question = question;
    this.#read = read;
  }

  /** Rejects unless doing nothing scores nothing, and the solution scores every point. */
  async prove(): Promise<Performance> {
    const untouched = await this.score({});
    const odd = untouched.checks.find(({ points, missed }) => !points === !!missed);
    if (odd) throw new Error(`At the start, this is ${odd.missed ? "not " : ""}met: ${odd.text}`);
    const solution = await this.perform(this.#question.solution);
    const failure = solution.transcript.find(({ failed }) => failed);
    if (failure) {
      const said = failure.outputs.map(({ text }) => text);
      throw new Error(["The solution fails at:", failure.command, ...said].join("\n"));
    }
    const { points, breach, checks } = await this.score(solution.work);
    if (points === pointsOf(this.#question)) return solution;
    const why = breach ?? checks.flatMap(({ text, missed }) => (missed ? [text, missed] : []));
    throw new Error(["The solution loses points", why].flat().join(": "));
  }

  /** Types the commands into a terminal of their own. */
  async perform(commands: string[]): Promise<Performance> {
    const desk = await new Desk(this.#question, this.engine, new Home()).open();
    const cluster = new Cluster(desk.store, desk.player);
    const shell = new Shell({ cluster, read: this.#read, home: desk.home });
    const transcript = [];
    for (const command of commands) transcript.push({ command, ...(await shell.run(command)) });
    desk.close();
    return { transcript, work: desk.work };
  }

  /** The score, with the plainest reason for each goal that is missed. */
  async mark(work: Work): Promise<Mark> {
    const mark = await this.score(work);
    await this.#runner.play(await this.#scenarioOf(work), async (run) => {
      for (const [index, goal] of this.#question.goals.entries()) {
        const check = mark.checks[index];
        check.missed &&= (await describeAbsence(run, goal)) ?? check.missed;
      }
    });
    return mark;
  }

  async score(work: Work): Promise<Mark> {
    const { goals, answer } = this.#question;
    const { breach, reasons } = await this.#judge(work);
    const checks = [
      ...goals.map(({ text, points }, index) => ({ text, points, missed: reasons?.[index] })),
      ...(answer ? [checkAnswer(answer, work.answer)] : []),
    ];
    const isVoid = breach ?? checks.some(({ points, missed }) => missed && !points);
    const earned = checks.reduce((sum, { points, missed }) => sum + (missed ? 0 : points), 0);
    return { points: isVoid ? 0 : earned, breach, checks };
  }

  /** What the work has done against the rule, if no further command can make up for it. */
  async breachIn(work: Work): Promise<string | undefined> {
    const { breach, unfinished } = await this.#judge(work);
    return unfinished ? undefined : breach;
  }

  /** The cluster as the work leaves it, with the rules of a Pending pod, or else of the newest. */
  async picture(work: Work): Promise<Scene> {
    return this.#runner.play(await this.#scenarioOf(work), async (run) => {
      const { pods } = await run.view(run.frameOf(run.lastBeat));
      const triedAt = ({ key }: PodView) => lastAttemptOf(run, key, run.lastBeat)?.beat ?? -1;
      const latestFirst = pods.toSorted((a, b) => triedAt(b) - triedAt(a));
      const explained = latestFirst.find(isWaiting) ?? latestFirst.at(0);
      return sceneAt(run, { beat: run.lastBeat }, explained?.key);
    });
  }

  async #judge(work: Work): Promise<Verdict> {
    return (await this.#prepared()).judge(await this.#scenarioOf(work));
  }

  async #scenarioOf({ steps }: Work): Promise<Scenario> {
    return (await this.#prepared()).scenarioOf({ steps });
  }

  async #prepared(): Promise<Task> {
    return (this.#task ??= await Task.prepare(this.#runner, startOf(this.#question), this.#fix));
  }
}

/** So that a missed goal names the one field that differs. */
function fieldByField(expectation: Expectation): Expectation[] {
  const { fields, ...rest } = expectation;
  if (!fields || "count" in rest) return [expectation];
  return Object.entries(fields).map(([path, test]) => ({ ...rest, fields: { [path]: test } }));
}

function checkAnswer({ path, words, inOrder, points }: Answer, written: string | undefined) {
  const line = (given: string[]) => (inOrder ? given : given.toSorted()).join(" ");
  const check = { text: say`${`~/${path}`} holds ${line(words)}`, points };
  if (written === undefined) return { ...check, missed: "There is no such file." };
  const found = written.split(/[\s,]+/).filter(Boolean);
  if (line(found) === line(words)) return { ...check, missed: undefined };
  const shown = found.join(" ").replaceAll("`", "'").slice(0, 200);
  return { ...check, missed: shown ? say`It holds ${shown}.` : "It is empty." };
}
