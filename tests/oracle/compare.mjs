// Holds the engine to real runs of one scenario.
import { isDeepStrictEqual } from "node:util";
import { bestNodes, dependsOnLatency, difference, hasTie, outcomes } from "./outcome.mjs";
import { alternatesBetweenErrors, outranStorage } from "./races.mjs";
import { onLane, withoutRefused } from "./recording.mjs";

const SEEDS_FOR_TIES = 64;
const RUNS_TO_CONFIRM = 4;
const MOST_RUNS = 8;

/**
 * Compares with one real run, and on a difference with more, since the real scheduler does not always repeat itself.
 * `realRun(index)` gives a run, or undefined if there are no more. Returns a comparison whose `end` may also be:
 * - "other run": the first real run differed, and a later one agrees to the end;
 * - "race": real runs that were alike so far part ways at the step where we differ.
 */
export async function verdict(runScenario, scenario, lane, realRun) {
  const first = await compare(runScenario, scenario, lane, await realRun(0));
  if (!disagrees(first)) return first;
  const differing = [first];
  for (let index = 1; index < MOST_RUNS && differing.length < RUNS_TO_CONFIRM; index++) {
    const run = await realRun(index);
    if (!run) break;
    const next = await compare(runScenario, scenario, lane, run);
    const step = differing[0].steps;
    const alikeBefore = isDeepStrictEqual(
      next.real.slice(0, step),
      differing[0].real.slice(0, step),
    );
    // A run that broke a tie another way never came to the same question.
    if (!alikeBefore) continue;
    if (next.steps > step && !disagrees(next))
      return { ...next, end: next.end === "agrees" ? "other run" : next.end };
    if (next.steps > step) differing.splice(0, Infinity, next);
    else if (isDeepStrictEqual(next.real[step], differing[0].real[step])) differing.push(next);
    else if (!hasTie(next.real[step] ?? {})) return { ...differing[0], end: "race" };
  }
  return differing[0];
}

const disagrees = ({ end }) => end === "differs" || end === "latency";

/**
 * Compares with one real run. Returns how many `steps` and `decisions` agree, and why the comparison came to an `end`:
 * "agrees", "differs" (see `detail`), "tie", "latency", "race" or "unsettled".
 */
export async function compare(runScenario, scenario, lane, run) {
  // A step that never settles is compared too: it shows the error that keeps a pod retrying.
  const isCutShort = run.settledSteps < scenario.steps.length && !run.refused.scheduler;
  const real = outcomes(finished(run.trace), run.settledSteps + Number(isCutShort));
  const accepted = onLane(withoutRefused(scenario, run.refused), lane, real.length);
  const result = (steps, end, detail) => {
    const decisions = real.slice(0, steps).reduce((sum, step) => sum + Object.keys(step).length, 0);
    return { real, steps, decisions, end, detail };
  };
  if (run.refused.scheduler) {
    const isRefused = await refuses(runScenario, accepted);
    return isRefused
      ? result(0, "agrees")
      : result(0, "differs", `should be refused: ${run.refused.scheduler}`);
  }

  const closest = await closestRun(runScenario, accepted, real);
  for (const [place, reason] of Object.entries(run.refused)) {
    const [list, index] = place.split(".");
    const step = list === "steps" ? Number(index) : 0;
    if (step > closest.steps) break;
    const kept = withoutRefused(scenario, { ...run.refused, [place]: undefined });
    const tried = { ...onLane(kept, lane, list === "steps" ? step + 1 : 0), seed: closest.seed };
    if (!(await refuses(runScenario, tried)))
      return result(step, "differs", `${place} should be refused: ${reason}`);
  }
  if (!closest.detail) return result(real.length, isCutShort ? "unsettled" : "agrees");
  const step = real[closest.steps];
  if (closest.threw) return result(closest.steps, "differs", closest.detail);
  if (alternatesBetweenErrors(run, closest.steps))
    return result(closest.steps, "race", closest.detail);
  if (dependsOnLatency(step, lane) || outranStorage(scenario, run, closest.steps))
    return result(closest.steps, "latency", closest.detail);
  return result(closest.steps, closest.isTie ? "tie" : "differs", closest.detail);
}

/** Leaves out an attempt that was still under way when the run ended. */
function finished(trace) {
  const last = trace.findLast(({ type }) => type === "attempt");
  return last?.node || last?.message ? trace : trace.filter((record) => record !== last);
}

const refuses = (runScenario, scenario) =>
  runScenario(scenario, { trace: false }).then(
    () => false,
    () => true,
  );

/** Both sides break ties by chance, so after a tie look for the seed that breaks them as the real run did. */
async function closestRun(runScenario, scenario, real) {
  let closest;
  for (let seed = 1; seed <= SEEDS_FOR_TIES; seed++) {
    const next = { seed, ...(await firstDifference(runScenario, { ...scenario, seed }, real)) };
    if (!closest || next.steps > closest.steps || (next.steps === closest.steps && !next.isTie))
      closest = next;
    if (!closest.isTie) break;
  }
  return closest;
}

async function firstDifference(runScenario, scenario, real) {
  let trace;
  try {
    ({ trace } = await runScenario(scenario));
  } catch (error) {
    // An earlier difference may be why a later step cannot be played.
    if (!real.length) return { steps: 0, threw: true, detail: `threw ${error.message}` };
    const shorter = await firstDifference(
      runScenario,
      { ...scenario, steps: scenario.steps.slice(0, -1) },
      real.slice(0, -1),
    );
    return shorter.detail
      ? shorter
      : { steps: real.length - 1, threw: true, detail: `threw ${error.message}` };
  }
  for (const [index, ours] of outcomes(finished(trace), real.length).entries()) {
    const detail = difference(real[index], ours);
    if (detail) return { steps: index, detail, isTie: brokeTieDifferently(real[index], ours) };
  }
  return { steps: real.length };
}

/** Some pod got the very same scores on both sides, and went to another of its best nodes. */
function brokeTieDifferently(real, ours) {
  return Object.entries(real).some(([name, pod]) => {
    const { scores, node } = ours[name] ?? {};
    return (
      pod.scores &&
      isDeepStrictEqual(pod.scores, scores) &&
      node !== pod.node &&
      bestNodes(scores).includes(node)
    );
  });
}
