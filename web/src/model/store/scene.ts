import type { Evidence } from "../../engine/evidence.ts";
import type { PodView, View } from "../../engine/protocol.ts";
import type { EventRecord, PodKey, RefusalRecord, TraceRecord } from "../../engine/trace.ts";
import { stepSoFar } from "./beats.ts";
import { bypasserAt, type Focus, focusAt } from "./focus.ts";
import type { GroupScene } from "./group-scene.ts";
import { type Layout, layoutOf, ROWS } from "./layout.ts";
import type { NodeGroupScene } from "./node-group-scene.ts";
import type { Run } from "./run.ts";
import { giveHues, type Story, storyOf } from "./story.ts";

export interface Position {
  beat: number;
  /** Within an attempt: the last of its `pluginTurns` that has had its turn. Absent: all have. */
  turn?: number;
}

/** All that one picture shows. */
export interface Scene {
  view: View;
  story: Story;
  layout: Layout;
  focus?: Focus;
  /** Set where the picture explains a pod group. `focus` is then one of its members. */
  group?: GroupScene;
  /** Set where the run has node groups, or loses a zone. */
  nodeGroups?: NodeGroupScene;
  /** A pod that came with its node already set, if the story is about one. */
  bypasser?: PodView;
  /** The event that meets the queue at this moment. */
  event?: EventRecord;
  /** The node that the event came from, or that its pod is or was on. */
  sourceNode?: string;
  /** The pod that this moment is about, if it is no longer in `view`. */
  departed?: PodView;
  /** What the API server has refused in this step so far. */
  refusals: RefusalRecord[];
  /** An object like the last one refused has been made since. Others may still be refused. */
  isRefusalPast?: boolean;
  /** The pods whose eviction was refused in this step so far. */
  notEvicted?: PodKey[];
  /** Set where `view` has only some of a large cluster's nodes. */
  sample?: {
    /** By node, how many that are not in `view` it stands for. */
    unlisted: ReadonlyMap<string, number>;
    /** Label keys on which it differs from some of those, so that their domains are not known. */
    mixedLabels: string[];
  };
  /** Pods that a diagnosis has placed, and the real cluster has not. */
  placedFirst?: ReadonlySet<PodKey>;
  /** Pods that are about to be created, and are not in `view`. Their `node` is their `nodeName`. */
  newcomers?: PodView[];
}

/** `pod` is the one to explain, where there is a choice. */
export async function sceneAt(run: Run, position: Position, pod?: string): Promise<Scene> {
  const now = run.beats[position.beat];
  const frame = run.frameOf(position.beat);
  const event = now.lead.type === "event" ? now.lead : undefined;
  const source = event?.replayed ? undefined : event?.object;
  const deciding = now.lead.type === "attempt" || now.lead.type === "groupCycle";
  const removed = now.lead.type === "object" && now.lead.verb === "deleted" && now.lead.object;
  const subject = removed || source;
  const needsBefore = frame > 0 && (deciding || now.unmoved.length > 0 || subject?.kind === "Pod");
  const layout = await layoutOf(run);
  const before = needsBefore ? await run.view((removed ? now.frame : frame) - 1) : undefined;
  // In the order of time, since the embed's engine goes back by playing the run again.
  if (now.lead.type === "attempt") await run.evidenceBefore(position.beat, now.lead.pod);
  const after = await run.view(frame);
  const unmoved = new Set<PodKey>(now.unmoved);
  const pods = [
    ...after.pods.filter(({ key }) => !unmoved.has(key)),
    ...(before?.pods.filter(({ key }) => unmoved.has(key)) ?? []),
  ];
  const view = {
    ...after,
    // The engine assumes a pod as its cycle begins; the picture shows what the cycle had to go on.
    nodes: deciding && before ? before.nodes : after.nodes,
    pods: pods.map((one) => (one.state === "Scheduling" ? { ...one, node: undefined } : one)),
  };
  const itsPod = [...pods, ...(before?.pods ?? [])].find(
    ({ key }) => subject?.kind === "Pod" && key === `${subject.namespace}/${subject.name}`,
  );
  const story = storyOf(run);
  giveHues(story, view.pods, run.beats);
  const wanted = [pod, run.scenario.figure?.pod];
  const records = stepSoFar(run.beats, position.beat).flatMap((beat) => beat.records);
  let scene: Scene = {
    view,
    story,
    layout,
    focus: await focusAt(run, position, view, wanted),
    bypasser: bypasserAt(run, position.beat, view),
    event,
    sourceNode: source?.kind === "Node" ? source.name : source && itsPod?.node,
    departed: itsPod && !pods.includes(itsPod) ? itsPod : undefined,
    refusals: records.filter((record) => record.type === "refusal"),
    isRefusalPast: isRefusalPast(records),
    notEvicted: records.flatMap(refusedEviction),
  };
  // Few figures have a group of either kind, so the others need not fetch these.
  if (story.hasNodeGroups)
    scene = await (await import("./node-group-scene.ts")).withNodeGroups(scene, run, position.beat);
  if (!view.pods.some(({ group }) => group)) return scene;
  return (await import("./group-focus.ts")).aboutItsGroup(scene, run, position.beat, wanted);
}

/** A step that expects the refusal has a record of it, and any other step a notice. */
function refusedEviction(record: TraceRecord): PodKey | [] {
  if (record.type === "refusal" && record.verb === "evict")
    return `${record.object.namespace}/${record.object.name}`;
  return (
    (record.type === "notice" && record.messageCode === "Eviction.RefusedNotice" && record.pod) ||
    []
  );
}

function isRefusalPast(records: TraceRecord[]): boolean {
  const last = records.findLast((record) => record.type === "refusal");
  if (!last) return false;
  const { kind, namespace, name } = last.object;
  return records.slice(records.indexOf(last)).some((record) => {
    if (record.type !== "object" || record.verb !== "created") return false;
    const made = record.object;
    const generateName = made.name.replace(/[^-]+$/, "");
    return (
      made.kind === kind && made.namespace === namespace && [made.name, generateName].includes(name)
    );
  });
}

/** A cluster that has no run, such as a dump, and how each node answers one of its pods. */
export function sceneOfCluster(view: View, evidence?: Evidence): Scene {
  const hues = new Map<string, number>();
  const story = { isAboutQueue: false, gatesAPod: false, hues };
  giveHues(story, view.pods);
  const pod = view.pods.find(({ key }) => key === evidence?.pod);
  return { view, story, layout: ROWS, focus: pod && evidence && { pod, evidence }, refusals: [] };
}
