import type { NodeInfoView, PodDetail, View } from "../../engine/protocol.ts";
import type { Manifest } from "../../engine/scenario.ts";
import type { PodKey } from "../../engine/trace.ts";
import { podOf, type Beat } from "./beats.ts";
import { isSettled, lastAttemptOf } from "./focus.ts";
import type { Run } from "./run.ts";
import { type Position, type Scene, sceneAt } from "./scene.ts";

export type { Position };

export interface Subject {
  kind: "Pod" | "Node";
  /** A node's name, or a pod's `namespace/name`. */
  key: string;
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
  scene: Scene;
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
  const scene = await sceneAt(run, position, pinned?.kind === "Pod" ? pinned.key : undefined);
  const { view, focus, bypasser } = scene;
  const explained = focus && !isSettled(focus) ? focus.pod : (bypasser ?? focus?.pod);
  const inFocus: Subject | undefined = explained && { kind: "Pod", key: explained.key };
  const subject = pinned ?? inFocus ?? followed(run, position.beat, view);
  await run.unabridge(position.beat);
  const tried = subject?.kind === "Pod" && lastAttemptOf(run, subject.key, position.beat);
  if (tried) await run.unabridge(tried.beat);
  const held = subject && frame > 0 && now.unmoved.includes(subject.key);
  const inspected = subject && {
    subject,
    pinned: subject === pinned,
    ...(await details(run, held ? frame - 1 : frame, subject)),
  };
  return { ...position, run, now, view, scene, inspected };
}

export function splitKey(key: PodKey): { namespace: string; name: string } {
  const [namespace, name] = key.split("/");
  return { namespace, name };
}

/** Where the picture explains no pod: that of the latest attempt or event. */
function followed(run: Run, beat: number, view: View): Subject | undefined {
  const existing = new Set(view.pods.map(({ key }) => key));
  for (let index = beat; index >= 0; index--) {
    const { lead } = run.beats[index];
    const key = podOf(run.beats[index]);
    const gated = lead.type === "enqueue" && lead.queue === "Gated";
    const telling = gated || lead.type === "attempt" || lead.type === "event";
    if (telling && key && existing.has(key)) return { kind: "Pod", key };
  }
  const pod = view.pods.find(({ failedFor }) => failedFor) ?? view.pods.at(0);
  return pod && { kind: "Pod", key: pod.key };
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
