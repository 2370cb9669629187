// Plays one scenario on a real control plane.
import { setTimeout as sleep } from "node:timers/promises";
import { isAtLeast } from "../lanes.mjs";
import { isRefusal } from "./api.mjs";
import { SchedulerRefused, until } from "./control-plane.mjs";
import { Observer } from "./observer.mjs";
import { rest } from "./rest.mjs";

const QUIET_MS = 200;
const PATIENCE_ROUNDS = 60;
const BACKOFF_MS = 2100; // 1.34 rounds a backoff of 1 s up to the next whole second.
const BATCH_MS = 600; // A ranking is kept for 500 ms, and must not reach the next step.
const BINDER_MS = 1500;
const FLUSH_MS = 300_000;
const READ_BY_ADMISSION = new Set([
  "PriorityClass",
  "LimitRange",
  "RuntimeClass",
  "StorageClass",
  "Namespace",
  "Node",
  "Workload",
]);

/**
 * Returns the scheduler's `trace` over the first `settledSteps` steps, and what was `refused`: the API server's or
 * scheduler's words by place (`scheduler`, `cluster.3`, `steps.0`). The scenario goes on without a refused object or step.
 */
export async function play(plane, scenario, featureGates) {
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
    const cluster = scenario.cluster ?? [];
    for (const [index, object] of cluster.entries())
      await accepted(`cluster.${index}`, create(plane, object, cluster[index + 1]));
    const hasBinder = scenario.controllers.includes("volume-binder");
    if (hasBinder) {
      programs.push(await plane.startVolumeBinder());
      await sleep(BINDER_MS);
    }
    await rest([...plane.servers, ...programs]);
    const others = [...plane.servers, ...programs];
    // A streamed list gives the nodes in any order, and from 1.35 their order breaks ties.
    const listsByName = isAtLeast(plane.release, "1.35") && { WatchListClient: false };
    const scheduler = await plane.startScheduler({
      config: scenario.scheduler,
      featureGates: { ...featureGates, ...listsByName },
      flags: ["--secure-port=0", "-v=10", "--logging-format=json"],
      onLog: (entry) => observer.read(entry),
    });
    programs.push(scheduler);
    await rest([...others, scheduler], () => observer.isRetryingGroup);

    const started = Date.now();
    for (const [index, step] of scenario.steps.entries()) {
      observer.startStep();
      const before = observer.changes;
      // The engine takes a list at once, so the real scheduler must not start on its first object.
      const isAccepted = await whileStopped(Array.isArray(step.apply) ? [scheduler] : [], () =>
        accepted(`steps.${index}`, act(plane, step)),
      );
      if (isAccepted && hasBinder) await sleep(BINDER_MS);
      if (isAccepted && isLogged(step))
        await until("the event", () => observer.changes > before, 2).catch(() => {});
      if (!(await settles(observer, scheduler, others))) break;
      run.settledSteps++;
    }
    if (Date.now() - started > FLUSH_MS)
      throw new Error("the machine is so busy that the run met the five-minute flush");
  } catch (error) {
    if (!(error instanceof SchedulerRefused)) throw error;
    run.refused.scheduler = error.message;
  } finally {
    await Promise.all(programs.map((program) => program.stop()));
    await plane.api.wipe();
  }
  return run;
}

/** Admission reads some kinds from a cache, which must catch up before an object of another kind is sent. */
async function create(plane, object, next) {
  await plane.api.create(object);
  if (READ_BY_ADMISSION.has(object.kind) && next?.kind !== object.kind) await rest(plane.servers);
}

export async function createAll(plane, objects) {
  for (const [index, object] of objects.entries()) await create(plane, object, objects[index + 1]);
}

async function act(plane, step) {
  await createAll(plane, [step.apply ?? []].flat());
  if (step.patch) await plane.api.patch(step.patch);
  if (step.delete) await plane.api.delete(step.delete);
}

/** Pod and node events are logged, so they can be waited for. A patch that changes nothing sends none. */
function isLogged(step) {
  const targets = [step.apply ?? step.patch ?? step.delete ?? []].flat();
  return targets.some(({ kind }) => kind === "Pod" || kind === "Node");
}

async function whileStopped(programs, action) {
  for (const program of programs) program.signal("SIGSTOP");
  try {
    return await action();
  } finally {
    for (const program of programs) program.signal("SIGCONT");
  }
}

/** A step has ended when nothing changes from one rest to the next. Patience is counted in rests, so a busy machine does not use it up. */
async function settles(observer, scheduler, others) {
  const atRest = async () => {
    await rest([...others, scheduler], () => observer.isRetryingGroup);
    if (observer.isRetryingGroup) await rest(others);
  };
  for (let round = 0; round < PATIENCE_ROUNDS; round++) {
    await atRest();
    const seen = observer.changes;
    await sleep(QUIET_MS);
    if (observer.busy || observer.changes !== seen) continue;
    // Only the clock has to move now, and stopped programs cost nothing.
    const due = Math.max(observer.lastFailure + BACKOFF_MS, observer.lastScored + BATCH_MS);
    if (due > Date.now()) await whileStopped([...others, scheduler], () => sleep(due - Date.now()));
    await atRest();
    if (!observer.busy && observer.changes === seen) return true;
  }
  return false;
}
