// What a picture shows of node groups and lost zones.
import type { NodeGroups, PendingOutlook } from "../../engine/node-groups.ts";
import type { NodeGroupRecord, PodKey } from "../../engine/trace.ts";
import { isWaiting } from "./focus.ts";
import type { Run } from "./run.ts";
import type { Scene } from "./scene.ts";

export interface NodeGroupScene extends NodeGroups {
  /** Of the pod in focus. At a scale-up, as it was when the autoscaler decided. */
  outlook?: PendingOutlook;
  /** The scale-up of this moment, if the pod in focus asked for it. */
  scaleUp?: NodeGroupRecord;
  /** The removal that begins at this moment. `nodes` are then as the autoscaler found them. */
  removal?: NodeGroupRecord;
  /** Whether any zone is lost at any time, so that zones have their boxes from the start. */
  losesAZone: boolean;
  /** Not while pods come and go, since a node's standing would change with each. */
  tellsWhyNodesStay: boolean;
}

const ABOUT_REMOVAL = ["unneeded", "needed", "kept", "scaleDown", "scaleDownFailed"];

export async function withNodeGroups(scene: Scene, run: Run, beat: number): Promise<Scene> {
  const { lead, frame } = run.beats[beat];
  const { focus } = scene;
  const pod = focus && isWaiting(focus.pod) && focus.lastAttempt ? focus.pod.key : undefined;
  const decision = lead.type === "nodeGroup" ? lead : undefined;
  const isForPod = decision?.action === "scaleUp" && !!pod && decision.pods?.includes(pod);
  const removal = decision?.action === "scaleDown" ? decision : undefined;
  // In the order of time, since the embed's engine goes back by playing the run again.
  const before =
    isForPod || removal ? await run.query("nodeGroups", frame - 1, { pod }) : undefined;
  const fitsNowhere = !focus?.attempt?.chosen && !focus?.isPartial;
  const now = await run.query("nodeGroups", run.frameOf(beat), fitsNowhere ? { pod } : {});
  const losesAZone = run.beats.some(({ records }) =>
    records.some((one) => one.type === "nodeGroup" && one.action === "zoneLost"),
  );
  if (now.groups.length === 0 && !losesAZone) return scene;
  const isAboutRemoval = ABOUT_REMOVAL.includes(decision?.action ?? "");
  const isOver = run.endsStep(beat) && !(focus && isWaiting(focus.pod));
  const nodeGroups = {
    ...now,
    nodes: (before ?? now).nodes,
    removal,
    outlook: fitsNowhere ? outlookOf(before ?? now, pod) : undefined,
    scaleUp: isForPod ? decision : undefined,
    losesAZone,
    tellsWhyNodesStay: isAboutRemoval || isOver,
  };
  return { ...scene, nodeGroups };
}

function outlookOf({ pending }: NodeGroups, pod?: PodKey): PendingOutlook | undefined {
  return pending.find(({ pods }) => pod && pods.includes(pod));
}
