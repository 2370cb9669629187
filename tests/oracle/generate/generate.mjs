import { isAtLeast, LANES } from "../lanes.mjs";
import { steady } from "../steady.mjs";
import { DEVICE_FAMILIES } from "./device-features.mjs";
import { Draft } from "./draft.mjs";
import { FAMILIES } from "./families.mjs";
import { GANG_FAMILIES } from "./gangs.mjs";
import { addNode } from "./nodes.mjs";
import { addPendingPod, addRunningPod } from "./pods.mjs";
import { Random } from "./random.mjs";
import { RELEASE_FAMILIES } from "./release-families.mjs";

export const ALL_FAMILIES = {
  ...FAMILIES,
  ...RELEASE_FAMILIES,
  ...DEVICE_FAMILIES,
  ...GANG_FAMILIES,
};

const STEPS = 20;

/** The scenario of a family, seed and lane. Each lane gets its own, which multiplies the ground covered. */
export function generate(name, seed, lane) {
  const family = ALL_FAMILIES[name];
  const random = new Random(`${name}/${seed}/${lane}`);
  const draft = new Draft(random, LANES[lane].settings.kubernetes, family);
  // With one worker a tie has one right answer, which is then compared.
  if (isAtLeast(lane, "1.35")) draft.scenario.scheduler.parallelism = 1;
  for (const prepare of family.setup ?? []) prepare(draft);
  random.times(...(family.nodeCount ?? [3, 5]), () => addNode(draft));
  for (const furnish of family.furnish ?? []) furnish(draft);
  random.times(...(family.runningPods ?? [2, 6]), () => addRunningPod(draft));

  draft.started = true;
  const { steps } = draft.scenario;
  while (steps.length < STEPS) {
    // Pods come mostly first, so that the changes find some waiting.
    if (random.chance(steps.length < 6 ? 0.85 : 0.22)) addPendingPod(draft);
    else random.weighted(family.changes)(draft);
  }
  return JSON.parse(
    JSON.stringify(steady({ title: `Random ${name} scenario ${seed}`, ...draft.scenario })),
  );
}
