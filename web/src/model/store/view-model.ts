import type { NodeInfoView, PodDetail, PodView, View } from "../../engine/protocol.ts";
import type { Manifest } from "../../engine/scenario.ts";
import type { PodKey } from "../../engine/trace.ts";
import { podOf, type Beat } from "./beats.ts";
import type { Run } from "./run.ts";

export interface Subject {
  kind: "Pod" | "Node";
  /** A node's name, or a pod's `namespace/name`. */
  key: string;
}

export interface Position {
  beat: number;
  /** Within an attempt: the last of its `pluginTurns` that has had its turn. Absent: all have. */
  turn?: number;
}

/** A position, and how far the clock has run on from its beat, in simulated milliseconds. */
export interface TimedPosition extends Position {
  clock: number;
}

/** All that the views draw for one position. */
export interface ViewModel extends Position {
  run: Run;
  now: Beat;
  view: View;
  /** The node that the event's pod was on, which `view` no longer tells once the pod is deleted. */
  sourceNode?: string;
  inspected?: Inspected;
}

export interface Inspected {
  subject: Subject;
  /** Chosen by the reader; otherwise the inspector follows the pod that the story is about. */
  pinned: boolean;
  /** These are absent where the object does not exist at this moment. */
  manifest?: Manifest;
  pod?: PodDetail;
  nodeInfo?: NodeInfoView;
}

export async function viewModelAt(
  run: Run,
  position: Position,
  pinned?: Subject,
): Promise<ViewModel> {
  const now = run.beats[position.beat];
  const frame = run.frameOf(position.beat);
  const source = now.lead.type === "event" ? now.lead.object : undefined;
  const deciding = now.lead.type === "attempt";
  const needsBefore = frame > 0 && (deciding || now.unmoved.length > 0 || source?.kind === "Pod");
  const before = needsBefore ? await run.view(frame - 1) : undefined;
  const after = await run.view(frame);
  const view = {
    ...after,
    // The engine assumes a pod as its cycle begins; the picture shows what the cycle had to go on.
    nodes: deciding && before ? before.nodes : after.nodes,
    pods: holdBack(after.pods, before?.pods ?? [], new Set(now.unmoved)).map((pod) =>
      deciding && pod.state === "Scheduling" ? { ...pod, node: undefined } : pod,
    ),
  };
  const sourceKey = `${source?.namespace}/${source?.name}`;
  const sourceNode = before?.pods.find(({ key }) => key === sourceKey)?.node;

  const subject = pinned ?? followed(run, position.beat, view);
  const isItsAttempt = ({ lead }: Beat, index: number) =>
    index <= position.beat && lead.type === "attempt" && lead.pod === subject?.key;
  await run.unabridge(position.beat);
  await run.unabridge(Math.max(0, run.beats.findLastIndex(isItsAttempt)));
  const held = subject && frame > 0 && now.unmoved.includes(subject.key);
  const inspected = subject && {
    subject,
    pinned: subject === pinned,
    ...(await details(run, held ? frame - 1 : frame, subject)),
  };
  return { ...position, run, now, view, sourceNode, inspected };
}

export function splitKey(key: PodKey): { namespace: string; name: string } {
  const [namespace, name] = key.split("/");
  return { namespace, name };
}

function holdBack(after: PodView[], before: PodView[], unmoved: Set<PodKey>): PodView[] {
  return [
    ...after.filter(({ key }) => !unmoved.has(key)),
    ...before.filter(({ key }) => unmoved.has(key)),
  ];
}

/** The pod of the latest attempt or event, so that the inspector does not flit at every move. */
function followed(run: Run, beat: number, view: View): Subject | undefined {
  const existing = new Set(view.pods.map(({ key }) => key));
  for (let index = beat; index >= 0; index--) {
    const { lead } = run.beats[index];
    const key = podOf(run.beats[index]);
    const gated = lead.type === "enqueue" && lead.queue === "Gated";
    const telling = gated || lead.type === "attempt" || lead.type === "event";
    if (telling && key && existing.has(key)) return { kind: "Pod", key };
  }
  return view.pods[0] && { kind: "Pod", key: view.pods[0].key };
}

async function details(run: Run, frame: number, { kind, key }: Subject) {
  const target = kind === "Pod" ? splitKey(key) : { name: key };
  const [[manifest], pod, nodeInfo] = await Promise.all([
    run.query("objects", frame, { kind, ...target }),
    kind === "Pod" ? run.query("pod", frame, { pod: key }) : null,
    kind === "Node" ? run.query("nodeInfo", frame, { node: key }) : null,
  ]);
  return { manifest, pod: pod ?? undefined, nodeInfo: nodeInfo ?? undefined };
}
