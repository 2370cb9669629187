import backoff from "../../../../examples/backoff.yaml";
import cordon from "../../../../examples/cordon.yaml";
import devices from "../../../../examples/devices.yaml";
import failedBind from "../../../../examples/failed-bind.yaml";
import flush from "../../../../examples/flush.yaml";
import gang from "../../../../examples/gang.yaml";
import gates from "../../../../examples/gates.yaml";
import hintsOff from "../../../../examples/hints-off.yaml";
import inFlight from "../../../../examples/in-flight.yaml";
import permit from "../../../../examples/permit.yaml";
import preemption from "../../../../examples/preemption.yaml";
import refused from "../../../../examples/refused.yaml";
import scoring from "../../../../examples/scoring.yaml";
import spread from "../../../../examples/spread.yaml";
import taints from "../../../../examples/taints.yaml";
import volumes from "../../../../examples/volumes.yaml";
import wakeUps from "../../../../examples/wake-ups.yaml";
import wastedAttempts from "../../../../examples/wasted-attempts.yaml";
import type { Scenario } from "../../engine/scenario.ts";
import { readInput } from "../../input/read.ts";

/** Without its expectations: a reader is meant to change the release, the profile and the code. */
function read(content: string): Scenario {
  const { clusterExpect, steps = [], ...scenario } = readInput([{ content }]).scenario;
  return { ...scenario, steps: steps.map(({ expect, ...step }) => step) };
}

/** Compare offers it where hints make no difference. */
export const HINTS_EXAMPLE = read(wastedAttempts);

/** In the order of the menu. The page opens on the first. */
export const EXAMPLE_TEXTS = [
  cordon,
  wakeUps,
  hintsOff,
  wastedAttempts,
  backoff,
  inFlight,
  flush,
  gates,
  refused,
  taints,
  scoring,
  spread,
  preemption,
  volumes,
  devices,
  permit,
  failedBind,
  gang,
];

export const EXAMPLES: Scenario[] = EXAMPLE_TEXTS.map((content) =>
  content === wastedAttempts ? HINTS_EXAMPLE : read(content),
);
