// Holds the engine to real runs of one scenario.
import { isDeepStrictEqual } from "node:util";
import { tiesRepeat } from "./lanes.mjs";
import { bestNodes, difference, outcomes } from "./outcome.mjs";
import { gaveOurErrorToo, latencyThatShows } from "./timing.mjs";
import { onLane, withoutRefused } from "./recording.mjs";

const SEEDS_FOR_TIES = 64;
const MOST_RUNS = 8;

/**
 * Compares with one real run, and on a difference with more, since the real scheduler does not always repeat itself.
 * `realRun(index)` gives a run, or undefined if there are no more. Returns a comparison whose `end` may also be:
 * - "other run": the first real run differed, and each step ends as in some run that came to it with the same pods in place;
 * - "timing": with other latencies, the engine ends the step as a real run did.
 */
export async function verdict(runScenario, scenario, lane, realRun) {
  let furthestRun = await realRun(0);
  let furthest = await compare(runScenario, scenario, lane, furthestRun);
  if (furthest.end !== "unexplained") return furthest;
  const runs = [];
  for (let index = 0; index < MOST_RUNS; index++) {
    const run = (runs[index] ??= await realRun(index));
    if (!run) break;
    const { steps } = furthest;
    // A run that broke a tie another way never came to the same question.
    if (!leftSamePods(furthestRun, run, steps)) continue;
    const joined = join(furthestRun, run, steps);
    const next = await compare(runScenario, scenario, lane, joined);
    if (next.end === "agrees") return { ...next, end: "other run" };
    if (next.steps > steps) {
      if (next.end !== "unexplained") return next;
      // Every run is asked again, about the later step.
      [furthestRun, furthest, index] = [joined, next, -1];
    } else {
      const shownBy = await latencyThatShows(runScenario, next);
      if (shownBy) return { ...next, end: "timing", detail: shownBy };
    }
  }
  return furthest;
}

/** Whether the first `steps` of two runs bound the same pods to the same nodes, and evicted the same. */
function leftSamePods(one, other, steps) {
  const effects = ({ trace }) =>
    new Set(
      trace
        .filter(({ step, node, victim }) => step <= steps && (node || victim))
        .map(({ pod, node, victim }) => victim ?? `${pod} on ${node}`),
    );
  return other.settledSteps >= steps && isDeepStrictEqual(effects(one), effects(other));
}

/** The first `steps` of one run, and the rest of another. */
const join = (start, rest, steps) => ({
  ...rest,
  trace: [
    ...start.trace.filter(({ step }) => step <= steps),
    ...rest.trace.filter(({ step }) => step > steps),
  ],
});

/**
 * Compares with one real run. Returns how many `steps` and `decisions` agree, and why the comparison came to an `end`:
 * "agrees", "unexplained" (see `detail`), "tie", "timing" or "unsettled".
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
      : result(0, "unexplained", `should be refused: ${run.refused.scheduler}`);
  }

  const closest = await closestRun(runScenario, accepted, lane, real);
  for (const [place, reason] of Object.entries(run.refused)) {
    const [list, index] = place.split(".");
    const step = list === "steps" ? Number(index) : 0;
    if (step > closest.steps) break;
    const kept = withoutRefused(scenario, { ...run.refused, [place]: undefined });
    const tried = { ...onLane(kept, lane, list === "steps" ? step + 1 : 0), seed: closest.seed };
    if (!(await refuses(runScenario, tried)))
      return result(step, "unexplained", `${place} should be refused: ${reason}`);
  }
  if (!closest.detail) return result(real.length, isCutShort ? "unsettled" : "agrees");
  const { steps, detail, ours, seed } = closest;
  if (closest.threw) return result(steps, "unexplained", detail);
  if (closest.isTie) return result(steps, "tie", detail);
  if (gaveOurErrorToo(run, steps, real[steps], ours)) return result(steps, "timing", detail);
  return { ...result(steps, "unexplained", detail), played: { ...accepted, seed } };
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

/** Where both sides break ties by chance, look for the seed that breaks them as the real run did. */
async function closestRun(runScenario, scenario, lane, real) {
  if (tiesRepeat(scenario, lane))
    return { ...(await firstDifference(runScenario, scenario, real)), seed: 1, isTie: false };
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
    if (detail)
      return { steps: index, detail, ours, isTie: brokeTieDifferently(real[index], ours) };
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
