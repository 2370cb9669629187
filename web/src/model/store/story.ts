// What holds for every picture of one run, so that things keep their places and their colours.
import type { PodView } from "../../engine/protocol.ts";
import type { Answer, TraceRecord } from "../../engine/trace.ts";
import type { Beat } from "./beats.ts";
import type { Run } from "./run.ts";

export interface Story {
  /** The layers that its author has pinned. */
  layers?: readonly string[];
  isAboutQueue: boolean;
  /** Whether any pod is gated at any time. */
  gatesAPod: boolean;
  /** It has a NodeGroup at some time, or loses a zone. */
  hasNodeGroups?: boolean;
  /** Without a run, a pod in Active is not about to be tried: it is to be explained as it is. */
  hasRun?: true;
  /** A number for each family of pods, in their order of arrival. */
  hues: Map<string, number>;
}

const stories = new WeakMap<Run, Story>();
/** Runs that start from one cluster share their colours. */
const huesByCluster = new WeakMap<object, Story["hues"]>();

export function storyOf(run: Run): Story {
  const known = stories.get(run);
  if (known) return known;
  const { cluster = run.scenario, figure, steps = [] } = run.scenario;
  const queueSteps = new Set(run.beats.filter(showsQueueAtWork).map(({ step }) => step));
  const records = run.beats.flatMap((beat) => beat.records);
  const story: Story = {
    hasRun: true,
    layers: figure?.layers,
    // A group's members go through the queue whatever happens, which is not their story.
    isAboutQueue:
      !records.some(({ type }) => type === "groupCycle") &&
      (2 * queueSteps.size >= Math.max(1, steps.length) || backsOffRepeatedly(records)),
    gatesAPod: records.some((record) => "queue" in record && record.queue === "Gated"),
    hasNodeGroups:
      records.some(({ type }) => type === "nodeGroup") ||
      [run.scenario.cluster, steps.map(({ apply }) => apply)]
        .flat(2)
        .some((object) => object?.kind === "NodeGroup"),
    hues: huesByCluster.get(cluster) ?? new Map<string, number>(),
  };
  huesByCluster.set(cluster, story.hues);
  stories.set(run, story);
  return story;
}

/** Gives the pods that have none a colour. Where they are drawn must not decide it: that changes. */
export function giveHues({ hues }: Story, pods: PodView[], beats: Beat[] = []): void {
  const fresh = pods.filter((pod) => !hues.has(familyOf(pod)));
  if (fresh.length === 0) return;
  const queued = beats.flatMap(({ records }) =>
    records.flatMap((record) => (record.type === "enqueue" ? record.pod : [])),
  );
  const ranks = new Map([...new Set(queued)].map((key, rank) => [key, rank]));
  fresh.sort((a, b) => (ranks.get(a.key) ?? -1) - (ranks.get(b.key) ?? -1));
  for (const family of fresh.map(familyOf)) if (!hues.has(family)) hues.set(family, hues.size);
}

/** Pods of one family have one colour. */
export function familyOf({ group, workload, labels, key }: PodView): string {
  return group ?? workload ?? labels.app ?? key.replace(/-\d+$/, "");
}

const SLEEPS_ON: Answer["why"][] = ["HintSaidSkip", "OtherSubscribers", "PreCheck"];

/** A plain wake-up is part of most stories. A pod that sleeps through the user's change is not. */
function showsQueueAtWork({ lead, frame, step }: Beat, index: number, beats: Beat[]): boolean {
  if (lead.type !== "event") return false;
  const isFlush = !lead.object && lead.answers.some(({ woken }) => woken);
  if (isFlush || (lead.replayed && step > 0 && lead.object?.kind === "Node")) return true;
  if (step === 0 || lead.answers.some(({ woken }) => woken)) return false;
  let first = index;
  while (beats[first - 1]?.frame === frame) first--;
  const answersTheStep = beats[first - 1]?.step !== step;
  return answersTheStep && lead.answers.some(({ why }) => SLEEPS_ON.includes(why));
}

function backsOffRepeatedly(records: TraceRecord[]): boolean {
  const pods = records.flatMap((record) =>
    record.type === "enqueue" && record.event === "BackoffComplete" ? record.pod : [],
  );
  return new Set(pods).size < pods.length;
}
