import { InputError } from "../../input/input-error.ts";
import { TooLarge } from "../store/budget.ts";
import type { Work } from "./desk.ts";
import type { Mark } from "./examiner.ts";
import type { ProvedTask } from "./proved-tasks.ts";
import { pointsOf } from "./question.ts";

export const PASS_PERCENT = 66;

export interface Result {
  /** For each task, unless it failed its proof. */
  marks: (Mark | undefined)[];
  points: number;
  possible: number;
  percent: number;
}

/** Marks are never stored: they come from playing the work again. */
export async function resultOf(
  tasks: ProvedTask[],
  sitting: { task: (index: number) => Work },
): Promise<Result> {
  const result: Result = { marks: [], points: 0, possible: 0, percent: 0 };
  for (const [index, task] of tasks.entries()) {
    const mark = task.proof && (await task.examiner.mark(sitting.task(index)).catch(unplayable));
    result.marks.push(mark);
    result.points += mark?.points ?? 0;
    result.possible += mark ? pointsOf(task) : 0;
  }
  return { ...result, percent: Math.floor((100 * result.points) / (result.possible || 1)) };
}

function unplayable(error: unknown): Mark {
  if (!(error instanceof InputError || error instanceof TooLarge)) throw error;
  const { message } = (error.cause ?? error) as Error;
  return {
    points: 0,
    checks: [{ text: "The saved work can be played", points: 0, missed: message }],
  };
}
