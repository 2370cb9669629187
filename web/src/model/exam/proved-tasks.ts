import { EngineFailure } from "../../engine/client.ts";
import type { Transport } from "../../engine/transport.ts";
import type { Reader } from "../kubectl/command.ts";
import { Examiner, type Performance } from "./examiner.ts";
import { type ExamTask, type Paper, tasksOf } from "./paper.ts";

export interface ProvedTask extends ExamTask {
  examiner: Examiner;
  /** The solution as it ran. A task without one is not shown, and does not count. */
  proof?: Performance;
}

/**
 * Gives each task with its index, going on from the one that is `wanted` at that moment. A task that
 * fails its proof keeps its place, so that the others keep their numbers.
 */
export async function* provedTasks(
  paper: Paper,
  engine: Transport,
  read: Reader,
  wanted = () => 0,
) {
  const left = [...tasksOf(paper).entries()];
  while (left.length > 0) {
    const next = left.findIndex(([index]) => index >= wanted());
    const [[index, task]] = left.splice(Math.max(next, 0), 1);
    const examiner = new Examiner(task, engine, read);
    const proof = await examiner.prove().catch((error: unknown) => {
      if (error instanceof EngineFailure) throw error;
      console.error(error);
      return undefined;
    });
    yield [index, { ...task, examiner, proof }] satisfies [number, ProvedTask];
  }
}
