// A run's summary, step by step, as the page shows it.
import type { Reason } from "../../base/reason.ts";
import type { NodeGroups } from "../../engine/node-groups.ts";
import type { Manifest } from "../../engine/scenario.ts";
import type { Summary } from "../../engine/summary.ts";
import { fields } from "../../input/values.ts";
import { describeStep } from "../actions/commands.ts";
import type { Run } from "../store/run.ts";
import { storyOf } from "../store/story.ts";
import { whyShort } from "./shortfall.ts";

/** How one workload came through one step. */
export interface WorkloadInStep {
  /** `namespace/Kind/name`. */
  key: string;
  /** What it asks for as the step ends. */
  replicas: number;
  fewestReady: number;
  /** As the step ends. */
  ready: number;
  timeWithoutReady: number;
  /** It had no ready pod as the step began, so the step took none away. */
  beganWithNone: boolean;
  /** Only if it ends with fewer ready pods than replicas. */
  whyShort?: Reason[];
}

export interface StepDigest {
  step: number;
  /** Absent for step 0. */
  label?: string;
  duration: number;
  /** These two are as it ends. */
  nodes: number;
  pending: number;
  evictions: number;
  /** Those that end short first, and then the worst off. */
  workloads: WorkloadInStep[];
}

export interface Digest {
  summary: Summary;
  /** The last few. A large run has none. */
  steps: StepDigest[];
  /** At the end, if there are any. */
  nodeGroups?: NodeGroups;
}

/** Each costs several questions to the engine. */
const MOST_STEPS = 12;

export async function digestOf(run: Run, mostSteps = MOST_STEPS): Promise<Digest> {
  const last = run.beats[run.lastBeat].step;
  // A run is closed with a step of its own, whose frame is the last.
  const whole = await run.query("summary", run.frameCount - 1, {});
  const lastFrameOf = (step: number) =>
    (step === last ? run.frameCount - 1 : run.firstFrameOf(step + 1)) - 1;
  const endOf = async (step: number): Promise<StepEnd> => {
    const summary = await run.query("summary", lastFrameOf(step), {});
    return { ...summary, rest: step > 0 ? whole.steps[step + 1] - summary.duration : 0 };
  };
  const first = Math.max(0, last + 1 - mostSteps);
  let before = first > 0 ? await endOf(first - 1) : undefined;
  const steps: StepDigest[] = [];
  for (let step = first; step <= last; step++) {
    const now = await endOf(step);
    const written = run.scenario.steps?.[step - 1];
    const workloads = workloadsIn(now, before, await replicasAt(run, lastFrameOf(step), now));
    await explainShort(workloads, run, step, lastFrameOf(step));
    steps.push({
      step,
      label: written && describeStep(written).label,
      duration: whole.steps[step + 1] - whole.steps[step],
      nodes: now.nodes,
      pending: now.pending.pods,
      evictions: now.evictions.total - (before?.evictions.total ?? 0),
      workloads,
    });
    before = now;
  }
  const groups = storyOf(run).hasNodeGroups
    ? await run.query("nodeGroups", run.frameCount - 1, {})
    : undefined;
  return {
    summary: { ...whole, steps: whole.steps.slice(0, last + 1) },
    steps,
    nodeGroups: groups?.groups.length ? groups : undefined,
  };
}

/** Whether the step left it with no ready pod for a while, although it had one before. */
export function wentDown({ fewestReady, beganWithNone }: WorkloadInStep): boolean {
  return fewestReady === 0 && !beganWithNone;
}

/** At a step's last frame. Nothing changes in the `rest` of its time. */
interface StepEnd extends Summary {
  rest: number;
}

function workloadsIn(now: StepEnd, before: StepEnd | undefined, wanted: Map<string, number>) {
  const downtime = (end: StepEnd | undefined, key: string) => {
    const figures = end?.workloads[key];
    return figures ? figures.timeWithoutReady + (figures.ready ? 0 : end.rest) : 0;
  };
  const workloads = Object.entries(now.workloads).flatMap(([key, figures]) => {
    const replicas = wanted.get(key);
    if (!replicas) return [];
    return {
      key,
      replicas,
      fewestReady: before ? figures.fewestReadyInStep : 0,
      ready: figures.ready,
      timeWithoutReady: downtime(now, key) - downtime(before, key),
      beganWithNone: !before?.workloads[key]?.ready,
    };
  });
  const share = (one: WorkloadInStep) =>
    (one.beganWithNone ? one.ready : one.fewestReady) / one.replicas;
  return workloads.sort(
    (a, b) =>
      Number(b.ready < b.replicas) - Number(a.ready < a.replicas) ||
      share(a) - share(b) ||
      a.ready / a.replicas - b.ready / b.replicas ||
      b.timeWithoutReady - a.timeWithoutReady,
  );
}

async function explainShort(workloads: WorkloadInStep[], run: Run, step: number, frame: number) {
  const short = workloads.filter(({ ready, replicas }) => ready < replicas);
  if (short.length === 0) return;
  const view = await run.view(frame);
  for (const one of short)
    one.whyShort = await whyShort(run, run.endOfStep(step), view, one.key, one.replicas);
}

/** A Job has none: its pods are meant to end. */
async function replicasAt(run: Run, frame: number, { workloads }: Summary) {
  const kinds = new Set(Object.keys(workloads).map((key) => key.split("/")[1]));
  kinds.delete("Job");
  const replicas = new Map<string, number>();
  for (const kind of kinds) {
    for (const object of await run.query("objects", frame, { kind })) {
      const { namespace = "default", name } = fields(object.metadata) as Record<string, string>;
      replicas.set(`${namespace}/${kind}/${name}`, replicasOf(object));
    }
  }
  return replicas;
}

function replicasOf({ kind, spec, status }: Manifest): number {
  const count =
    kind === "DaemonSet" ? fields(status).desiredNumberScheduled : fields(spec).replicas;
  return typeof count === "number" ? count : Number(kind !== "DaemonSet");
}
