// Why a placed pod is on its node, as a picture.
import type { IllustratedReconstruction } from "../../engine/illustration.ts";
import type { PodView } from "../../engine/protocol.ts";
import type { AttemptRecord } from "../../engine/trace.ts";
import { type Scene, sceneOfCluster } from "../store/scene.ts";

/** The pod is drawn as if it were being scheduled now. */
export function sceneOfPlaced(found: IllustratedReconstruction): Scene | undefined {
  const { view, evidence, reconstruction } = found;
  if (!view || !evidence) return undefined;
  const { ranking, feasible } = reconstruction;
  const lifted = (pod: PodView): PodView =>
    pod.key === evidence.pod ? { ...pod, node: undefined, state: "Scheduling" } : pod;
  const scene = sceneOfCluster({ ...view, pods: view.pods.map(lifted) }, evidence);
  const best = ranking.filter(({ total }) => total === ranking[0].total).map(({ node }) => node);
  const attempt = {
    type: "attempt",
    pod: evidence.pod,
    nodeCount: view.nodes.length,
    chosen: best.at(0),
    tied: best.length > 1 ? best : undefined,
    verdicts: view.nodes.map(({ name }) => ({
      node: name,
      rejection: evidence.nodes[name].rejections?.at(0),
    })),
    scores:
      feasible > 1
        ? Object.fromEntries(ranking.map(({ node, scores }) => [node, scores]))
        : undefined,
  } as AttemptRecord;
  return { ...scene, focus: scene.focus && { ...scene.focus, attempt } };
}
