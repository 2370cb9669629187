import { hasEnded } from "./sight.mjs";

const START_UP_MS = 500;
const READY_AFTER = "schedscope.dev/ready-after";

export const millis = (text) =>
  parseFloat(text) * { ms: 1, s: 1000, m: 60_000 }[text.match(/[a-z]+$/)];

/** Keeps the engine's times: Running after half a second, gone after the whole grace period. It refuses no pod. */
export class StandInKubelet {
  #api;
  #timers = new Map();

  constructor(api) {
    this.#api = api;
  }

  get isIdle() {
    return this.#timers.size === 0;
  }

  see(pod, isGone) {
    const { uid } = pod.metadata;
    const task = isGone || !pod.spec.nodeName ? undefined : this.#nextTask(pod);
    if (this.#timers.get(uid)?.name === task?.name) return;
    clearTimeout(this.#timers.get(uid)?.timer);
    this.#timers.delete(uid);
    if (!task) return;
    // The pod may have been deleted meanwhile.
    const timer = setTimeout(() => task.act().catch(() => {}), task.delay);
    this.#timers.set(uid, { name: task.name, timer });
  }

  stop() {
    for (const { timer } of this.#timers.values()) clearTimeout(timer);
  }

  #nextTask(pod) {
    const { uid, annotations = {}, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata;
    const isRunning = pod.status.phase === "Running";
    const reporting = (name, delay, phase) => ({
      name,
      delay,
      act: () => this.#report(pod, phase),
    });
    if (deletionTimestamp && !hasEnded(pod))
      return reporting("stop", isRunning ? deletionGracePeriodSeconds * 1000 : 0, "Failed");
    if (deletionGracePeriodSeconds > 0) {
      const options = { gracePeriodSeconds: 0, preconditions: { uid } };
      return {
        name: "remove",
        delay: 0,
        act: () => this.#api.request("DELETE", pathOf(pod), options),
      };
    }
    if (pod.status.phase === "Pending") return reporting("start", START_UP_MS, "Running");
    const readyAfter = annotations[READY_AFTER];
    const isReady = pod.status.conditions?.some(
      ({ type, status }) => type === "Ready" && status === "True",
    );
    if (isRunning && !isReady && readyAfter && readyAfter !== "never")
      return reporting("become ready", millis(readyAfter), "Running");
    const runTime = annotations["schedscope.dev/run-time"];
    if (!isRunning || !runTime) return undefined;
    return reporting(
      "end",
      millis(runTime),
      annotations["schedscope.dev/exit-code"] ? "Failed" : "Succeeded",
    );
  }

  #report(pod, phase) {
    const now = new Date().toISOString();
    const isLate = pod.status.phase === "Pending" && pod.metadata.annotations?.[READY_AFTER];
    const ready = {
      type: "Ready",
      status: phase === "Running" && !isLate ? "True" : "False",
      lastTransitionTime: now,
    };
    const status = { phase, startTime: pod.status.startTime ?? now, conditions: [ready] };
    const patch = { metadata: { uid: pod.metadata.uid }, status };
    return this.#api.request(
      "PATCH",
      `${pathOf(pod)}/status`,
      patch,
      "application/strategic-merge-patch+json",
    );
  }
}

const pathOf = ({ metadata }) => `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
