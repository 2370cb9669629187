// Plays one scenario on a real control plane.
import { setTimeout as sleep } from "node:timers/promises";
import { LANES } from "../lanes.mjs";
import { isRefusal } from "./api.mjs";
import { SchedulerRefused, until } from "./control-plane.mjs";
import { Observer } from "./observer.mjs";

const POLL_MS = 50;
const QUIET_POLLS = 7;
const BACKOFF_MS = 2100; // 1.34 rounds a backoff of 1 s up to the next whole second.
const PATIENCE_MS = 25_000;
const BINDER_MS = 1500;
const READ_BY_ADMISSION = new Set([
  "PriorityClass",
  "LimitRange",
  "RuntimeClass",
  "StorageClass",
  "Namespace",
]);

/**
 * Returns the scheduler's `trace` over the first `settledSteps` steps, and what was `refused`: the API server's or
 * scheduler's words by place (`scheduler`, `cluster.3`, `steps.0`). The scenario goes on without a refused object or step.
 */
export async function play(plane, scenario, lane) {
  const { api } = plane;
  const observer = new Observer();
  const run = { trace: observer.trace, settledSteps: 0, refused: {} };
  const accepted = (place, action) =>
    action.then(
      () => true,
      (error) => {
        if (!isRefusal(error)) throw error;
        run.refused[place] = error.message;
        return false;
      },
    );
  const programs = [];
  try {
    for (const [index, object] of (scenario.cluster ?? []).entries())
      await accepted(`cluster.${index}`, createAll(api, [object]));
    const hasBinder = scenario.controllers.includes("volume-binder");
    if (hasBinder) {
      programs.push(await plane.startVolumeBinder());
      await sleep(BINDER_MS);
    }
    programs.push(
      await plane.startScheduler({
        config: scenario.scheduler,
        featureGates: { ...scenario.featureGates, ...LANES[lane].settings.featureGates },
        flags: ["--secure-port=0", "-v=10", "--logging-format=json"],
        onLog: (entry) => observer.read(entry),
      }),
    );
    for (const [index, step] of scenario.steps.entries()) {
      observer.step = index + 1;
      const started = Date.now();
      if (await accepted(`steps.${index}`, act(api, step))) {
        if (hasBinder) await sleep(BINDER_MS);
        await arrival(observer, step, started);
      }
      if (!(await settles(api, observer))) break;
      run.settledSteps++;
    }
  } catch (error) {
    if (!(error instanceof SchedulerRefused)) throw error;
    run.refused.scheduler = error.message;
  } finally {
    await Promise.all(programs.map((program) => program.stop()));
    await api.wipe();
  }
  return run;
}

export async function createAll(api, objects) {
  for (const object of objects) {
    await api.create(object);
    // Admission reads these from a cache, which lags.
    if (READ_BY_ADMISSION.has(object.kind)) await sleep(150);
  }
}

async function act(api, step) {
  await createAll(api, [step.apply ?? []].flat());
  if (step.patch) await api.patch(step.patch);
  if (step.delete) await api.delete(step.delete);
}

/** Pod and node events are logged, so wait for this one. A patch that changes nothing sends none. */
async function arrival(observer, step, started) {
  const targets = [step.apply ?? step.patch ?? step.delete ?? []].flat();
  if (!targets.some(({ kind }) => kind === "Pod" || kind === "Node")) return;
  await until("the event", () => observer.lastActivity >= started, 2).catch(() => {});
}

/** Quiet is counted in polls and ends with a call to the API server, so that a stalled machine does not pass for it. */
async function settles(api, observer) {
  const end = Date.now() + PATIENCE_MS;
  for (let quiet = 0; Date.now() < end;) {
    const seen = observer.lastActivity;
    if (quiet === QUIET_POLLS - 2) await api.request("GET", "/api/v1/namespaces/default");
    await sleep(POLL_MS);
    quiet = observer.busy || observer.lastActivity !== seen ? 0 : quiet + 1;
    if (quiet >= QUIET_POLLS && Date.now() - observer.lastFailure > BACKOFF_MS) return true;
  }
  return false;
}
