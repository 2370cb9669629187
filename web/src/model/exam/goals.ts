// The goals and allowances that many tasks share.
import type { Expectation, Manifest, Step } from "../../engine/scenario.ts";
import type { Allowance, Goal } from "../lessons/lesson.ts";
import { type App, CONTROL_PLANE } from "./names.ts";
import { node, type NodeShape, pod, selectorOf } from "./objects.ts";
import { say, type ScoredGoal } from "./question.ts";

type Fields = NonNullable<Expectation["fields"]>;

export const TEMPLATE = "spec.template.spec";
export const PLACEMENT = ["nodeSelector", "affinity", "tolerations", "topologySpreadConstraints"];

export function podsOf(app: App): Expectation {
  return { selector: selectorOf(app), namespace: app.namespace };
}

export function thePod({ name, namespace }: App): Expectation {
  return { pod: name, namespace };
}

export function object(kind: string, { name, namespace }: Partial<App>, fields: Fields) {
  return { kind, name, ...(namespace && { namespace }), fields } satisfies Expectation;
}

export function podRuns(points: number, app: App, onNode?: string): ScoredGoal {
  const fields = { "spec.containers[0].image": app.image };
  return {
    points,
    text: onNode ? say`${app.name} runs on ${onNode}` : say`${app.name} is running`,
    expect: { ...thePod(app), phase: "Running", ...(onNode && { node: onNode }), fields },
  };
}

/** The Deployment has that many pods, all ready and of its newest template. */
export function rolledOut(app: App, replicas: number, fields: Fields = {}): Expectation {
  return object("Deployment", app, {
    "spec.replicas": replicas,
    "status.readyReplicas": replicas,
    "status.updatedReplicas": replicas,
    "status.replicas": replicas,
    [`${TEMPLATE}.containers[0].image`]: app.image,
    ...fields,
  });
}

export function replicasRun(points: number, app: App, count: number, on?: string[]): ScoredGoal {
  const text = say`The ${count} replicas of ${app.name} are up to date and ready`;
  return {
    points,
    text: on
      ? `${text}, on ${on
          .toSorted()
          .map((name) => say`${name}`)
          .join(" or ")}`
      : text,
    expect: [...(on ? [{ ...podsOf(app), node: on }] : []), rolledOut(app, count)],
  };
}

export function staysReady(app: App, min: number): ScoredGoal {
  const workload = `${app.namespace}/Deployment/${app.name}`;
  return {
    points: 0,
    text: say`The ready replicas of ${app.name} never fall below ${min}`,
    expect: { summary: { workloads: { [workload]: { fewestReady: { min } } } } },
    missed: "For a time, fewer were ready.",
  };
}

/** A node that joins in a trial, and how many of the Deployment's pods it must get. */
export interface Probe extends NodeShape {
  gets: number;
  /** An app that has a pod on it. */
  hosts?: App;
}

/**
 * Fills the workers, adds the probes, and scales the Deployment up. So any rule that means the right
 * thing passes, however it is written, and pods that are only lucky do not.
 */
export function probed(
  app: App,
  workers: string[],
  probes: Probe[],
): Pick<Goal, "trial" | "expect"> {
  const nameOf = (index: number) => `new-${index + 1}`;
  const full = { status: { allocatable: { pods: "0" } } };
  const joining = probes.flatMap(({ hosts, ...shape }, index): Manifest[] => {
    const nodeName = nameOf(index);
    if (!hosts) return [node(nodeName, { pods: 1, ...shape })];
    const resident = pod(hosts, { nodeName });
    const metadata = { ...(resident.metadata as Manifest), name: `${hosts.name}-${nodeName}` };
    return [node(nodeName, { pods: 2, ...shape }), { ...resident, metadata }];
  });
  const after: Step[] = [
    ...[CONTROL_PLANE, ...workers].map((name) => ({
      patch: { kind: "Node", name, merge: full },
      wait: "0s",
    })),
    { apply: joining, wait: "0s" },
    scaling(app, workers.length + probes.length + 4),
  ];
  const expect = probes.map(({ gets }, index) => ({
    ...podsOf(app),
    node: nameOf(index),
    count: gets,
  }));
  return { trial: { after }, expect };
}

export function scaling({ name, namespace }: App, replicas: number): Step {
  return { patch: { kind: "Deployment", name, namespace, merge: { spec: { replicas } } } };
}

/** These fields of a workload's pods, and whatever else students do to roll a change out. */
export function mayChange({ name }: App, fields: string[], kind = "Deployment"): Allowance[] {
  const rollout = ["replicas", "strategy", "paused", "template.metadata.annotations"];
  const change = [
    ...fields.map((field) => `${TEMPLATE}.${field}`),
    ...rollout.map((field) => `spec.${field}`),
    "metadata",
  ];
  return [
    { kind, name, change, recreate: true },
    { kind: "Pod", name: `${name}-*`, delete: true },
    { kind: "ReplicaSet", name: `${name}-*`, delete: true },
  ];
}

/** The rule of a task that is solved in one Deployment's scheduling rules. */
export function onlyPlacementOf(app: App) {
  return {
    rule: say`Change only the scheduling rules of ${app.name}. Do not change a node or set ${"nodeName"}.`,
    allow: mayChange(app, PLACEMENT),
  };
}

/** The rule of a task that is solved by creating something. */
export const ONLY_CREATE = {
  rule: say`Do not change what is already there, and do not set ${"nodeName"}.`,
  allow: [],
};
