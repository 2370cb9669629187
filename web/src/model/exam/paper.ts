// The tasks that a seed gives.
import type { Scenario } from "../../engine/scenario.ts";
import { Draw } from "./draw.ts";
import type { Question, Topic } from "./question.ts";
import { antiAffinity } from "./topics/anti-affinity.ts";
import { daemonSets } from "./topics/daemon-set.ts";
import { disruptionBudget } from "./topics/disruption-budget.ts";
import { drain } from "./topics/drain.ts";
import { limitRange } from "./topics/limit-range.ts";
import { manual } from "./topics/manual.ts";
import { nodeSelector } from "./topics/node-selector.ts";
import { nodeTrouble } from "./topics/node-trouble.ts";
import { pendingPod } from "./topics/pending-pod.ts";
import { podAffinity } from "./topics/pod-affinity.ts";
import { preferredAffinity } from "./topics/preferred-affinity.ts";
import { priority } from "./topics/priority.ts";
import { queries } from "./topics/queries.ts";
import { quota } from "./topics/quota.ts";
import { requests } from "./topics/requests.ts";
import { requiredAffinity } from "./topics/required-affinity.ts";
import { rollout } from "./topics/rollout.ts";
import { spread } from "./topics/spread.ts";
import { taintEviction } from "./topics/taint-eviction.ts";
import { taints } from "./topics/taints.ts";
import { volumes } from "./topics/volumes.ts";

/** Links and saved work name it. What a seed gives may change only with a new one; wording aside. */
export const GENERATOR = 1;
const RELEASE = "1.36";

/** An exam takes from each in turn, so that a short one covers them all. */
export const AREAS: Topic[][] = [
  [nodeSelector, requiredAffinity, preferredAffinity, taints, manual],
  [podAffinity, antiAffinity, spread, volumes],
  [requests, quota, limitRange, priority],
  [drain, disruptionBudget, daemonSets, taintEviction],
  [pendingPod, nodeTrouble, rollout, queries],
];

export const LENGTHS = [
  { name: "Short", tasks: 5, minutes: 30 },
  { name: "Half", tasks: 10, minutes: 60 },
  { name: "Full", tasks: 18, minutes: 120 },
];

/** All that decides an exam's tasks. */
export interface Paper {
  seed: string;
  tasks: number;
}

export interface ExamTask extends Question {
  topic: Topic;
}

export function tasksOf({ seed, tasks }: Paper): ExamTask[] {
  const draw = new Draw(`${tasks} ${seed}`);
  const areas = draw.shuffled(AREAS).map((topics) => draw.shuffled(topics));
  const topics = Array.from(
    { length: tasks },
    (_, index) => areas[index % areas.length][Math.floor(index / areas.length)],
  );
  return draw.shuffled(topics).map((topic, index) => {
    const own = new Draw(`${tasks} ${seed} ${index}`);
    return { ...own.pick(Object.values(topic.variants))(own), topic };
  });
}

export function startOf({ cluster, setup = [] }: Question): Scenario {
  return {
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    kubernetes: RELEASE,
    cluster,
    steps: setup,
  };
}
