import { runScenario } from "schedscope";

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
  // The steps go first. While V8 is still compiling the engine, the shorter run could take longer.
  const { seconds, report } = await play(cluster, steps, options);
  const without = await play(cluster, [], options);
  return { seconds: seconds - without.seconds, report };
}

export const placed = (report) => Object.values(report.pods).filter((pod) => pod.node).length;

export const whole = (number) => Math.round(number).toLocaleString("en");
