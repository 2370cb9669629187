import type { ViewModel } from "../store/view-model.ts";

const known = new WeakMap<ViewModel, ViewModel>();

/**
 * What a learner sees while a question is open. A countdown to the flush would answer a question
 * about retries, and the attempt of a pod that has its node shows a cluster that is no longer so.
 */
export function beforeTheAnswer(viewModel: ViewModel): ViewModel {
  const { scene } = viewModel;
  const view = { ...scene.view, pods: scene.view.pods.map(({ flushAt, ...pod }) => pod) };
  const pod = view.pods.find(({ key }) => key === scene.focus?.pod.key);
  // A placed pod is no part of the question. It keeps only what ties it to its place.
  const attempt = pod?.node ? undefined : scene.focus?.attempt;
  const focus = pod && scene.focus && { ...scene.focus, pod, attempt };
  const shown = known.get(viewModel) ?? { ...viewModel, view, scene: { ...scene, view, focus } };
  known.set(viewModel, shown);
  return shown;
}
