import { sentence } from "../../base/reason.ts";
import type { NodeView } from "../../engine/protocol.ts";
import type { PodKey, TraceRecord } from "../../engine/trace.ts";
import { endingOf, narrateEnding } from "../narration/endings.ts";
import type { Run } from "../store/run.ts";

/** A value from `after` milliseconds into a step. */
export interface Point {
  step: number;
  after: number;
  value: number;
}

export type Measure = "attempts" | "wasted" | "waiting" | "utilisation";

export interface Measures extends Record<Measure, Point[]> {
  /** Milliseconds, by step. */
  durations: number[];
  /** At the end: the node, or such as "failed on a". A pod that waits for a node is absent. */
  nodes: Map<PodKey, string>;
  pods: Set<PodKey>;
}

/** Bounds the work of reading views: the number of them, times the objects in each. */
const VIEW_BUDGET = 100_000;

/** The retries that again find no node, and no victims either. */
export function wastedAttempts({ beats }: Run): Set<TraceRecord> {
  const wasted = new Set<TraceRecord>();
  const latest = new Map<PodKey, TraceRecord>();
  for (const record of beats.flatMap(({ records }) => records)) {
    if (record.type === "attempt") {
      latest.set(record.pod, record);
      if (record.attempt > 1 && !record.chosen) wasted.add(record);
    }
    // A large run's attempts do not tell of their own preemption.
    if (record.type === "preempt") wasted.delete(latest.get(record.pod) ?? record);
  }
  return wasted;
}

export async function measure(run: Run): Promise<Measures> {
  const starts: number[] = [];
  const durations: number[] = [];
  const point = (step: number, time: number, value: number) => ({
    step,
    after: time - starts[step],
    value,
  });
  const attempts: Point[] = [];
  const wasted: Point[] = [];
  const waiting: Point[] = [];
  const inVain = wastedAttempts(run);
  const queued = new Set<PodKey>();
  let [waited, clock] = [0, 0];
  const waitUntil = (step: number, time: number) => {
    waited += queued.size * (time - clock);
    clock = time;
    waiting.push(point(step, time, waited));
  };
  for (const [beat, { step, time, records }] of run.beats.entries()) {
    starts[step] ??= time;
    waitUntil(step, time);
    for (const record of records) {
      if (record.type === "attempt") attempts.push(point(step, time, attempts.length + 1));
      if (inVain.has(record)) wasted.push(point(step, time, wasted.length + 1));
      trackQueued(queued, record);
    }
    if (!run.endsStep(beat)) continue;
    waitUntil(step, run.restingTime(beat));
    durations[step] = clock - starts[step];
  }

  const end = await run.view(run.frameOf(run.lastBeat));
  const changes = [...run.beats.keys()].filter((beat) => run.beats[beat].records.some(movesLoad));
  const affordable = Math.max(4, Math.min(200, VIEW_BUDGET / (end.pods.length + end.nodes.length)));
  const stride = Math.ceil(changes.length / affordable);
  const utilisation: Point[] = [];
  for (const beat of [...changes.filter((_, index) => index % stride === 0), run.lastBeat]) {
    const { step, time } = run.beats[beat];
    utilisation.push(point(step, time, cpuShare((await run.view(run.frameOf(beat))).nodes)));
  }
  const nodes = new Map<PodKey, string>();
  for (const pod of end.pods) {
    const ending = endingOf(pod);
    const place = ending ? sentence(narrateEnding(ending, pod.node)) : pod.node;
    if (place) nodes.set(pod.key, place);
  }
  const pods = new Set(end.pods.map(({ key }) => key));
  return { attempts, wasted, waiting, utilisation, durations, nodes, pods };
}

/** The value at the end of a step, or of the run. */
export function valueAt(points: Point[], step = Infinity): number {
  return points.findLast((point) => point.step <= step)?.value ?? 0;
}

function trackQueued(queued: Set<PodKey>, record: TraceRecord): void {
  if (record.type === "enqueue" && record.queue !== "Gated") queued.add(record.pod);
  if (record.type === "binding" && record.stage === "bound") queued.delete(record.pod);
  if (record.type === "object" && record.object.kind === "Pod") {
    const leaves = record.verb === "deleted" || record.verb === "terminating";
    if (leaves) queued.delete(`${record.object.namespace}/${record.object.name}`);
  }
}

function movesLoad({ type }: TraceRecord): boolean {
  return type === "step" || type === "object" || type === "binding";
}

/** Empty nodes stay out, or spreading and packing would look the same. */
function cpuShare(nodes: NodeView[]): number {
  const used = nodes.filter(({ requested }) => requested.pods > 0);
  const total = (part: "requested" | "allocatable") =>
    used.reduce((sum, node) => sum + (node[part].cpu ?? 0), 0);
  return total("allocatable") && total("requested") / total("allocatable");
}
