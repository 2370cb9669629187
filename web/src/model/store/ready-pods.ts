import { groupBy } from "../../base/group-by.ts";
import type { PodView, View } from "../../engine/protocol.ts";

export interface ReadyPods {
  workload: string;
  /** Those that are neither finished nor terminating. */
  pods: PodView[];
  ready: number;
}

/** The workloads that have a pod which is not ready, the worst off first. */
export function withUnreadyPods(view: View): ReadyPods[] {
  const live = view.pods.filter(
    ({ workload, state, terminating }) => workload && state !== "Finished" && !terminating,
  );
  return [...groupBy(live, ({ namespace, workload }) => `${namespace}/${workload}`).values()]
    .filter((pods) => pods.some(({ notReady }) => notReady))
    .map((pods) => ({
      workload: pods[0].workload ?? "",
      pods,
      ready: pods.filter(({ state, notReady }) => state === "Bound" && !notReady).length,
    }))
    .sort((a, b) => a.ready / a.pods.length - b.ready / b.pods.length);
}
