import { runScenario } from "schedscope";

const WARM_UP_RUNS = 5;

/** A scenario with no controllers, whose objects share no parts, as a parser gives them. */
export function scenarioOf(cluster, steps) {
  const scenario = {
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    controllers: [],
    cluster,
    steps,
  };
  return JSON.parse(JSON.stringify(scenario));
}

/** Plays steps on a cluster, untraced. The median run is returned. */
export async function play(cluster, steps, { runs = 3, kubernetes } = {}) {
  const scenario = scenarioOf(cluster, steps);
  const results = [];
  while (results.length < runs) {
    const start = performance.now();
    const report = await runScenario(scenario, { trace: false, kubernetes });
    results.push({ seconds: (performance.now() - start) / 1000, report });
  }
  return results.sort((a, b) => a.seconds - b.seconds)[runs >> 1];
}

/** All that the steps add to a run: decoding, queueing, scheduling, binding and the report. */
export async function timeSteps(cluster, steps, options) {
  // V8 compiles the engine during its first runs, which would swamp a short difference.
  if (options?.runs !== 1) await play(cluster, steps, { ...options, runs: WARM_UP_RUNS });
  const without = await play(cluster, [], options);
  const { seconds, report } = await play(cluster, steps, options);
  return { seconds: seconds - without.seconds, report };
}

export const placed = (report) => Object.values(report.pods).filter((pod) => pod.node).length;

export const whole = (number) => Math.round(number).toLocaleString("en");
