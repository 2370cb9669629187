// The commonest reason for a missed goal: its object has another name, or is in another namespace.
import type { Target } from "../../engine/scenario.ts";
import { namespaceOf } from "../kubectl/json.ts";
import type { Goal } from "../lessons/lesson.ts";
import type { Run } from "../store/run.ts";
import { say } from "./question.ts";

/** Of the first object that the goal needs and that the run ends without. */
export async function describeAbsence(run: Run, goal: Goal): Promise<string | undefined> {
  for (const { kind, name, namespace } of neededBy(goal)) {
    const found = await run.query("objects", run.frameOf(run.lastBeat), { kind, name });
    const places = found.map(namespaceOf);
    if (namespace ? places.includes(namespace) : found.length > 0) continue;
    const where = namespace ? say` in the namespace ${namespace}` : "";
    const elsewhere = places[0] ? say` There is one in ${places[0]}.` : "";
    return `There is no ${kind} ${say`${name}`}${where}.${elsewhere}`;
  }
  return undefined;
}

function neededBy({ expect, trial, at }: Goal): Target[] {
  if (trial) return trial.after?.flatMap(({ patch }) => patch ?? []) ?? [];
  if (at !== undefined) return [];
  return [expect]
    .flat()
    .flatMap(({ kind = "Pod", pod, name = pod, namespace }) =>
      name ? { kind, name, namespace } : [],
    );
}
