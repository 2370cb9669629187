// What a learner sees while a question is open: all that the answer turns on, and not the answer.
import type { Evidence } from "../../engine/evidence.ts";
import type { PodView } from "../../engine/protocol.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { isNamed } from "../store/focus.ts";
import { type Layout, layoutOf } from "../store/layout.ts";
import type { Run } from "../store/run.ts";
import type { Scene } from "../store/scene.ts";
import { giveHues } from "../store/story.ts";
import type { ViewModel } from "../store/view-model.ts";
import { type Predict, stepsOf } from "./lesson.ts";

/** What the picture of a question takes from the story that answers it. */
export interface Outlook {
  layout: Layout;
  /** The pods that the question's steps create. */
  newcomers: PodView[];
  /** Of the newcomer that is asked about, or else the first, at the moment that it is created. */
  evidence?: Evidence;
}

/** `run` has played `start`, and then the question's steps. */
export async function outlookOf(run: Run, start: Scenario, { pod }: Predict): Promise<Outlook> {
  const outlook: Outlook = { layout: await layoutOf(run), newcomers: [] };
  for (let step = stepsOf(start).length + 1; step <= stepsOf(run.scenario).length; step++) {
    const frame = run.firstFrameOf(step);
    const known = new Set((await run.view(frame - 1)).pods.map(({ key }) => key));
    for (const created of (await run.view(frame)).pods.filter(({ key }) => !known.has(key))) {
      outlook.newcomers.push({ ...created, state: "Active" });
      if (pod ? isNamed(created.key, pod) : !outlook.evidence)
        outlook.evidence = (await run.query("evidence", frame, { pod: created.key })) ?? undefined;
    }
  }
  return outlook;
}

const known = new WeakMap<ViewModel, ViewModel>();

export function beforeTheAnswer(viewModel: ViewModel, outlook: Outlook): ViewModel {
  let shown = known.get(viewModel);
  if (!shown) {
    const { run, beat, inspected } = viewModel;
    const present = { ...withoutHints(viewModel.scene), layout: outlook.layout };
    const isLookingAround =
      beat < run.lastBeat ||
      (inspected?.pinned && inspected.subject.key === present.focus?.pod.key);
    const scene = isLookingAround ? present : withNewcomers(present, outlook);
    // Unless the learner asks, how some other pod got its node is no part of the question.
    const isAside =
      !inspected?.pinned &&
      scene.view.pods.some(({ key, node }) => node && key === inspected?.subject.key);
    shown = { ...viewModel, view: scene.view, scene, inspected: isAside ? undefined : inspected };
    known.set(viewModel, shown);
  }
  return shown;
}

/**
 * A countdown to the flush would answer a question about retries, and why a node stays one about
 * the autoscaler. The attempt of a pod that has its node shows a cluster that is no longer so.
 */
function withoutHints(scene: Scene): Scene {
  const pods = scene.view.pods.map((pod) => (pod.flushAt ? { ...pod, flushAt: undefined } : pod));
  const view = { ...scene.view, pods };
  const pod = view.pods.find(({ key }) => key === scene.focus?.pod.key);
  // A placed pod is no part of the question. It keeps only what ties it to its place.
  const attempt = pod?.node ? undefined : scene.focus?.attempt;
  const focus = pod && scene.focus && { ...scene.focus, pod, attempt };
  const nodeGroups = scene.nodeGroups && { ...scene.nodeGroups, tellsWhyNodesStay: false };
  return { ...scene, view, focus, nodeGroups, bypasser: undefined };
}

function withNewcomers(scene: Scene, { newcomers, evidence }: Outlook): Scene {
  const pod = newcomers.find(({ key }) => key === evidence?.pod);
  if (!pod || !evidence) return scene;
  giveHues(scene.story, newcomers);
  return { ...scene, newcomers, focus: { pod: { ...pod, node: undefined }, evidence } };
}
