// A diagnosis as a picture.
import type { PodDiagnosis, Triage } from "../../engine/diagnosis.ts";
import type { Illustration } from "../../engine/illustration.ts";
import type { Evidence, Supposition } from "../../engine/evidence.ts";
import type { NodeView } from "../../engine/protocol.ts";
import type { PodKey } from "../../engine/trace.ts";
import { type Examine, withCycle, withGroup } from "../store/group-scene.ts";
import { type Scene, sceneOfCluster } from "../store/scene.ts";
import { withoutCordonTaint } from "./outline.ts";

/** With any other status some node passes every filter, or seems to, and would be drawn as a fit. */
const PICTURED: Triage[] = ["unschedulable", "nominated", "gated"];

export function hasPicture({ status, gaps }: PodDiagnosis): boolean {
  return PICTURED.includes(status) && !gaps.some(({ decisive }) => decisive);
}

/** `illustrate` asks the engine about a pod of the diagnosed cluster. */
export async function sceneOfDiagnosed(
  pod: PodKey,
  diagnosis: PodDiagnosis,
  illustrate: (pod: PodKey, suppose?: Supposition) => Promise<Illustration | null>,
): Promise<Scene | undefined> {
  const illustration = await illustrate(pod);
  if (!illustration) return undefined;
  const scene = sceneOf(illustration, diagnosis);
  if (!diagnosis.podGroup) return scene;
  if (!illustration.cycle) return withGroup(scene, diagnosis.podGroup.key);
  const examine: Examine = async (member, suppose) =>
    (await illustrate(member, suppose))?.evidence ?? null;
  return withCycle(scene, illustration.cycle, examine);
}

export function sceneOf(illustration: Illustration, { groups }: PodDiagnosis): Scene {
  const { view, evidence, nodes, mixedLabels, placedFirst } = illustration;
  const standIns = nodes.filter(({ others }) => others > 0);
  const unlisted = new Map(standIns.map(({ name, others }) => [name, others]));
  // The verdicts are the diagnosis's own, so the picture and the list cannot differ.
  const judged = nodes.map(({ name, blockers }) => {
    const rejections = withoutCordonTaint(blockers);
    return [name, { ...evidence.nodes[name], rejections }] as const;
  });
  const whole = { ...evidence, nodes: Object.fromEntries(judged) };
  const marks = { placedFirst: new Set(placedFirst) };
  if (unlisted.size === 0) return { ...sceneOfCluster(view, whole), ...marks };

  // A sample's names mean little, so the nearest miss comes first, as in the list.
  const ranks = new Map(groups.map((group, rank) => [group.nodes[0].name, rank]));
  const rankOf = ({ name }: NodeView) => ranks.get(name) ?? groups.length;
  const ranked = { ...view, nodes: view.nodes.toSorted((a, b) => rankOf(a) - rankOf(b)) };
  const sample = { unlisted, mixedLabels };
  return { ...sceneOfCluster(ranked, withinSample(whole)), ...marks, sample };
}

/** What touches no node of a sample would be drawn as touching no node at all. */
function withinSample(evidence: Evidence): Evidence {
  return {
    ...evidence,
    podTerms: evidence.podTerms.filter(({ ofOthers, pods }) => !ofOthers || pods.length > 0),
    claims: evidence.claims.map((claim) => ({
      ...claim,
      volumes: claim.volumes.filter(({ nodes }) => claim.state !== "waits" || nodes.length > 0),
    })),
  };
}
