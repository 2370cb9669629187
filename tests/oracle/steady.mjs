const MAX_STEPS = 28; // At 10 s a step, the five-minute flush of the unschedulable pool stays out of reach.

/** The scenario with the settings under which real time and simulated time give the same outcome. */
export function steady(scenario) {
  if (scenario.steps.length > MAX_STEPS)
    throw new Error(`a recording holds at most ${MAX_STEPS} steps`);
  return {
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    ...scenario,
    controllers: scenario.controllers ?? [],
    scheduler: { ...scenario.scheduler, podInitialBackoffSeconds: 1, podMaxBackoffSeconds: 1 },
    steps: scenario.steps.map((step) => ({ ...step, wait: "10s" })),
  };
}
