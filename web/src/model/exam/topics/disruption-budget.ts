import type { Manifest } from "../../../engine/scenario.ts";
import { mergePatch } from "../../kubectl/patches.ts";
import { apply, kubectl } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { object, scaling } from "../goals.ts";
import { drawApps, drawWorkers } from "../names.ts";
import { alike, budget, clusterOf, deployment } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const disruptionBudget: Topic = {
  title: "Disruption budgets",
  lesson: "drain",
  reference: "tasks/run-application/configure-pdb",
  variants: {
    keepSome: (draw) => protect(draw, "minAvailable"),
    loseFew: (draw) => protect(draw, "maxUnavailable"),
  },
};

function protect(draw: Draw, field: "minAvailable" | "maxUnavailable"): Question {
  const [app, other] = drawApps(draw);
  const replicas = draw.between(4, 5);
  const lost = draw.between(1, 2);
  const limits = { minAvailable: replicas - lost, maxUnavailable: lost };
  const flags = {
    minAvailable: `--min-available=${limits.minAvailable}`,
    maxUnavailable: `--max-unavailable=${lost}`,
  };
  const keeps = field === "minAvailable";
  const named = { ...app, name: `${app.name}-budget` };
  const shared = draw.pick(["team", "product", "stack"]);
  const labelled = (manifest: Manifest) =>
    mergePatch(manifest, {
      spec: { template: { metadata: { labels: { [shared]: "shop" } } } },
    }) as Manifest;
  const create = (selector: string, flag: string) =>
    kubectl(app, `create pdb ${named.name} --selector=${selector} ${flag}`);
  const status = (expected: number, allowed: number) =>
    object("PodDisruptionBudget", named, {
      "status.expectedPods": expected,
      "status.disruptionsAllowed": allowed,
    });
  const promise = keeps
    ? `leave at least ${limits.minAvailable} of its pods available`
    : `take at most ${lost} of its pods away at a time`;
  return {
    text:
      say`Create a PodDisruptionBudget ${named.name} in the namespace ${app.namespace}. It must cover the
      pods of the Deployment ${app.name}, and no others.` +
      `\n\nA drain must ${promise}, however the Deployment is scaled.`,
    cluster: [
      ...clusterOf(app, alike(drawWorkers(draw, 2))),
      labelled(deployment(app, replicas)),
      labelled(deployment(other, 2)),
    ],
    goals: [
      {
        points: 2,
        text: `It covers ${replicas} pods, and allows ${lost} of them to be evicted`,
        expect: status(replicas, lost),
      },
      {
        points: 2,
        text: "It still means the same with more replicas",
        trial: { after: [scaling(app, 10)] },
        expect: status(10, keeps ? 10 - limits.minAvailable : lost),
        missed: say`With 10 replicas it does not. It needs ${`${field}: ${limits[field]}`}.`,
      },
    ],
    rule: "Do not change what is already there.",
    allow: [],
    solution: [
      kubectl(app, "get pods --show-labels"),
      create(`app=${app.name}`, flags[field]),
      kubectl(app, "get pdb"),
    ],
    explain: say`A budget picks pods by their labels. ${"minAvailable"} and ${"maxUnavailable"} can
      mean the same today, and differ once the workload is scaled.`,
    alternatives: [
      [
        apply(
          mergePatch(budget(app, { [field]: limits[field] }), {
            metadata: { name: named.name },
          }) as Manifest,
        ),
      ],
    ],
    traps: {
      "Select a label that other pods have too": [create(`${shared}=shop`, flags[field])],
      "Use the other field": [
        create(`app=${app.name}`, keeps ? flags.maxUnavailable : flags.minAvailable),
      ],
    },
  };
}
