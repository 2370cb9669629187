import type { PodView } from "../../engine/protocol.ts";
import type { Answer, AttemptRecord, EventRecord, PodKey } from "../../engine/trace.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import { attemptSoFar } from "../../model/store/plugin-turns.ts";

/** A view model, sorted for drawing. */
export interface Scene {
  viewModel: ViewModel;
  /** Whether objects offer their menus. */
  editable: boolean;
  event?: EventRecord;
  answers: Map<PodKey, Answer>;
  attempt?: AttemptRecord;
  /** The class that colours a pod by its workload. */
  hue(pod: PodView): string;
}

/** The workloads seen so far, so that a pod keeps its colour in every figure of its cluster. */
const huesByCluster = new WeakMap<object, Map<string, number>>();
const NO_CLUSTER = {};

export function sceneOf(viewModel: ViewModel, editable: boolean): Scene {
  const cluster = viewModel.run.scenario.cluster ?? NO_CLUSTER;
  const hues = huesByCluster.get(cluster) ?? new Map<string, number>();
  huesByCluster.set(cluster, hues);
  for (const pod of inOrderOfArrival(viewModel, hues)) hueOf(pod, hues);
  const { lead } = viewModel.now;
  const event = lead.type === "event" ? lead : undefined;
  return {
    viewModel,
    editable,
    event,
    answers: new Map(event?.answers.map((answer) => [answer.pod, answer])),
    attempt: lead.type === "attempt" ? attemptSoFar(lead, viewModel.turn) : undefined,
    hue: (pod) => hueOf(pod, hues),
  };
}

/** The pods that have no colour yet. Where they are drawn must not decide it: that changes. */
function inOrderOfArrival({ run, view }: ViewModel, hues: Map<string, number>): PodView[] {
  const fresh = view.pods.filter((pod) => !hues.has(familyOf(pod)));
  if (fresh.length === 0) return fresh;
  const queued = run.beats.flatMap(({ records }) =>
    records.flatMap((record) => (record.type === "enqueue" ? record.pod : [])),
  );
  const ranks = new Map([...new Set(queued)].map((key, rank) => [key, rank]));
  return fresh.sort((a, b) => (ranks.get(a.key) ?? -1) - (ranks.get(b.key) ?? -1));
}

function familyOf({ workload, labels, key }: PodView): string {
  return workload ?? labels.app ?? key;
}

export function hueOf(pod: PodView, hues: Map<string, number>): string {
  const family = familyOf(pod);
  if (!hues.has(family)) hues.set(family, hues.size);
  return `hue-${(hues.get(family) ?? 0) % 8}`;
}

export function isPinned({ viewModel: { inspected } }: Scene, kind: string, key: string): boolean {
  return !!inspected?.pinned && inspected.subject.kind === kind && inspected.subject.key === key;
}
