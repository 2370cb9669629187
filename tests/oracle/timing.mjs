// Evidence that a difference comes from timing. Without any, it is unexplained.
import { difference, outcome } from "./outcome.mjs";

const DURATIONS = ["3ms", "5ms", "20ms", "200ms"];

/** Slow cycles, bindings or evictions, for all pods or for one of the step's. */
function* latencies(step) {
  const pods = Object.keys(step);
  const victims = [...new Set(Object.values(step).flatMap(({ victims }) => victims ?? []))];
  for (const [type, keys] of Object.entries({
    SlowCycle: pods,
    SlowBind: pods,
    SlowEviction: victims,
  })) {
    const targets = keys
      .map((key) => key.split("/"))
      .map(([namespace, name]) => ({ namespace, name }));
    for (const target of [{}, ...targets]) {
      for (const duration of DURATIONS) yield { type, duration, times: 1000, ...target };
    }
  }
}

/** The latency, in words, with which the engine ends the differing step exactly as the real run did. */
export async function latencyThatShows(runScenario, { played, real, steps: agreeing }) {
  if (!played) return undefined;
  const [before, step] = [played.steps.slice(0, agreeing), played.steps[agreeing]];
  for (const fault of latencies(real[agreeing])) {
    const steps = [...before, { fault, wait: "0s" }, step];
    const { trace } = await runScenario({ ...played, steps });
    if (!difference(real[agreeing], outcome(trace, steps.length))) return JSON.stringify(fault);
  }
}

/** In a step that never settles, workers race to report their node's error, and one gave ours. */
export function gaveOurErrorToo(run, index, real, ours) {
  if (index < run.settledSteps) return false;
  const gave = (pod, message) =>
    run.trace.some(
      (each) => each.step === index + 1 && each.pod === pod && each.message === message,
    );
  const withOurErrors = Object.entries(real).map(([pod, end]) => {
    const message = ours[pod]?.message;
    return [pod, message && gave(pod, message) ? { ...end, message } : end];
  });
  return !difference(Object.fromEntries(withOurErrors), ours);
}
