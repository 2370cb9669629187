// The files in tests/recordings: a scenario, and for each lane the outcome of each step that repeats.
import { isDeepStrictEqual } from "node:util";
import { isAtLeast, LANES, tiesRepeat } from "./lanes.mjs";
import { bestNodes, dependsOnLatency, hasTie, outcomes } from "./outcome.mjs";

/** The scenario as the engine takes it: on that lane, and no longer than `stepCount`. */
export function onLane(scenario, lane, stepCount = scenario.steps.length) {
  const { settings } = LANES[lane];
  const featureGates = { ...scenario.featureGates, ...settings.featureGates };
  return { ...scenario, ...settings, featureGates, steps: scenario.steps.slice(0, stepCount) };
}

/** What the real run went through: the scenario without the objects and steps that were refused. */
export function withoutRefused(scenario, refused) {
  return {
    ...scenario,
    cluster: (scenario.cluster ?? []).filter((_, index) => !refused[`cluster.${index}`]),
    steps: scenario.steps.map((step, index) =>
      refused[`steps.${index}`] ? { wait: step.wait } : step,
    ),
  };
}

/** The pod group of each pod that has one. */
function groupsIn({ cluster = [], steps }) {
  const groups = new Map();
  for (const { metadata, spec } of [...cluster, ...steps.flatMap(({ apply }) => apply ?? [])]) {
    const { name, namespace = "default" } = metadata;
    if (spec?.schedulingGroup)
      groups.set(`${namespace}/${name}`, `${namespace}/${spec.schedulingGroup.podGroupName}`);
  }
  return groups;
}

/** The steps on which all runs agree, and why the rest was `cut`. A lane ends at a tie that can go either way. */
export function repeatableSteps(scenario, lane, runs) {
  const groups = groupsIn(scenario);
  const [first, ...others] = runs.map((run) => outcomes(run.trace, run.settledSteps));
  const steps = [];
  const cut = (why) => ({ steps, cut: `step ${steps.length + 1} ${why}` });
  for (const [index, step] of first.entries()) {
    if (dependsOnLatency(step, lane, groups)) return cut("depends on API latency");
    if (hasTie(step) && !tiesRepeat(scenario, lane)) {
      const pods = Object.entries(step);
      if (pods.length > 1) return cut("has a tie");
      const [[name, pod]] = pods;
      return {
        ...cut("has a tie"),
        steps: [...steps, { [name]: { ...pod, node: bestNodes(pod.scores) } }],
      };
    }
    if (others.some((other) => !isDeepStrictEqual(other[index], step)))
      return cut("differs between runs");
    steps.push(step);
  }
  return { steps };
}

/** JSON with one object or step a line. */
export function formatRecording({ cluster = [], steps, ...head }, lanes) {
  const list = (items) => `[${items.map((item) => `\n  ${JSON.stringify(item)}`).join(",")}\n ]`;
  const scenario = `${JSON.stringify(head).slice(0, -1)},\n "cluster":${list(cluster)},\n "steps":${list(steps)}}`;
  const recorded = Object.entries(lanes).map(([lane, outcome]) => `\n "${lane}":${list(outcome)}`);
  return `{"scenario":${scenario},\n"lanes":{${recorded.join(",")}}}\n`;
}

/** Plays the scenario `runCount` times on each lane. Returns the recording's `text` and a `summary` of what was kept. */
export async function record(judge, scenario, lanes, runCount) {
  // A scenario's `kubernetes` is the oldest release that it is recorded on.
  const suits = (lane) => !scenario.kubernetes || isAtLeast(lane, scenario.kubernetes);
  const results = await Promise.all(
    lanes.filter(suits).map(async (lane) => {
      const runs = await Promise.all(
        Array.from({ length: runCount }, (_, index) => judge.run(scenario, lane, index)),
      );
      const [refusal] = runs.flatMap((run) => Object.entries(run.refused));
      return {
        lane,
        ...(refusal
          ? { steps: [], cut: `refused ${refusal.join(": ")}` }
          : repeatableSteps(scenario, lane, runs)),
      };
    }),
  );
  const kept = results.filter(({ steps }) => steps.length).map(({ lane, steps }) => [lane, steps]);
  const summary = results.map(
    ({ lane, steps, cut }) =>
      `${lane} ${steps.length}/${scenario.steps.length}${cut ? ` (${cut})` : ""}`,
  );
  return { text: formatRecording(scenario, Object.fromEntries(kept)), summary: summary.join(", ") };
}
