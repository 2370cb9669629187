import lostZone from "../../../../examples/autoscaler-lost-zone.yaml";
import scaleDown from "../../../../examples/autoscaler-scale-down.yaml";
import scaleUp from "../../../../examples/autoscaler-scale-up.yaml";
import groupUpgrade from "../../../../examples/autoscaler-upgrade.yaml";
import backoff from "../../../../examples/backoff.yaml";
import batching from "../../../../examples/batching.yaml";
import cordon from "../../../../examples/cordon.yaml";
import devices from "../../../../examples/devices.yaml";
import failedBind from "../../../../examples/failed-bind.yaml";
import flush from "../../../../examples/flush.yaml";
import gang from "../../../../examples/gang.yaml";
import hintsOff from "../../../../examples/hints-off.yaml";
import inFlight from "../../../../examples/in-flight.yaml";
import neverReady from "../../../../examples/never-ready.yaml";
import nomination from "../../../../examples/nomination.yaml";
import permit from "../../../../examples/permit.yaml";
import podGroups from "../../../../examples/pod-groups.yaml";
import preemption from "../../../../examples/preemption.yaml";
import quota from "../../../../examples/quota.yaml";
import refused from "../../../../examples/refused.yaml";
import scoring from "../../../../examples/scoring.yaml";
import spread from "../../../../examples/spread.yaml";
import survival from "../../../../examples/survival.yaml";
import taints from "../../../../examples/taints.yaml";
import volumes from "../../../../examples/volumes.yaml";
import wakeUps from "../../../../examples/wake-ups.yaml";
import wastedAttempts from "../../../../examples/wasted-attempts.yaml";
import type { Scenario } from "../../engine/scenario.ts";
import { readInput } from "../../input/read.ts";
import { type ExampleFile, type FigureName, FIGURES, stillAt } from "./figures.ts";

/** Without its expectations: a reader is meant to change the release, the profile and the code. */
function read(content: string): Scenario {
  const { clusterExpect, steps = [], ...scenario } = readInput([{ content }]).scenario;
  return { ...scenario, steps: steps.map(({ expect, ...step }) => step) };
}

const figures = (...names: FigureName[]) => names.map((name) => FIGURES[name]);

const FILES_BY_IDEA: Record<string, ExampleFile[]> = {
  "Waiting and waking": [
    stillAt(0, cordon),
    ...figures("queue", "gates"),
    stillAt(3, wakeUps),
    stillAt(1, hintsOff),
    stillAt(0, wastedAttempts),
    stillAt(1, backoff),
    stillAt(2, inFlight),
    stillAt(1, flush),
  ],
  "Requests and scores": [
    ...figures("requests", "init-containers", "overhead"),
    ...figures("filter-and-score", "bin-packing", "sampling"),
    stillAt(1, batching),
  ],
  "Labels and affinity": [
    ...figures("node-selector", "node-affinity", "preferred-affinity"),
    stillAt(1, scoring),
    ...figures("pod-affinity", "anti-affinity", "declared-features"),
  ],
  Taints: [...figures("taints", "toleration-seconds", "numeric-tolerations"), stillAt(0, taints)],
  "Topology spread": [
    ...figures("spread", "spread-two-keys", "spread-domains"),
    stillAt(1, spread),
  ],
  "Preemption and disruption": [
    ...figures("preemption"),
    stillAt(1, preemption),
    ...figures("budget", "rollout"),
    stillAt(1, neverReady),
    stillAt(1, survival),
  ],
  "Node groups": [
    stillAt(1, scaleUp),
    stillAt(1, scaleDown),
    stillAt(1, lostZone),
    stillAt(1, groupUpgrade),
  ],
  Gangs: [
    ...figures("gang"),
    stillAt(1, podGroups),
    ...figures("pod-group", "gang-racks", "gang-preemption"),
  ],
  "Volumes, devices and ports": [
    ...figures("volume-zone", "volume-waits"),
    stillAt(3, volumes),
    ...figures("devices"),
    stillAt(1, devices),
    ...figures(
      "device-resources",
      "device-taints",
      "device-partitions",
      "device-capacity",
      "device-binding",
    ),
    ...figures("host-ports"),
  ],
  "The framework": [
    ...figures("framework", "permit"),
    stillAt(0, permit),
    stillAt(1, nomination),
    stillAt(0, gang),
    stillAt(3, failedBind),
    stillAt(1, refused),
    stillAt(1, quota),
  ],
};

export const EXAMPLE_GROUPS = Object.entries(FILES_BY_IDEA).map(([idea, files]) => ({
  idea,
  examples: files.map((file) => ({ ...file, scenario: read(file.text) })),
}));

const ALL = EXAMPLE_GROUPS.flatMap(({ examples }) => examples);

/** In the order of the menu. The page opens on the first. */
export const EXAMPLES: Scenario[] = ALL.map(({ scenario }) => scenario);

export const EXAMPLE_TEXTS = ALL.map(({ text }) => text);

/** Compare offers it where hints make no difference. */
export const HINTS_EXAMPLE = EXAMPLES[EXAMPLE_TEXTS.indexOf(wastedAttempts)];
