import type { Manifest } from "../../../engine/scenario.ts";
import { apply, patchTemplate, scale, showLabels, showPods, showWarnings } from "../commands.ts";
import type { Draw } from "../draw.ts";
import {
  object,
  ONLY_CREATE,
  onlyPlacementOf,
  podsOf,
  replicasRun,
  scaling,
  TEMPLATE,
} from "../goals.ts";
import {
  type App,
  CONTROL_PLANE_ROLE,
  drawApps,
  drawLabels,
  drawWorkers,
  drawZones,
  HOSTNAME,
  ZONE,
} from "../names.ts";
import {
  alike,
  clusterOf,
  CONTROL_PLANE_TAINT,
  deployment,
  node,
  requirement,
  requiringNodes,
  selectorOf,
} from "../objects.ts";
import { type Question, say, type ScoredGoal, type Topic } from "../question.ts";

export const spread: Topic = {
  title: "Topology spread",
  lesson: "skew",
  reference: "concepts/scheduling-eviction/topology-spread-constraints",
  variants: {
    overZones: (draw) => spreadOver(draw, { key: ZONE, values: drawZones(draw) }),
    overALabel: (draw) => spreadOver(draw, drawLabels(draw)[0]),
    taintedDomain,
  },
};

function spreadOver(draw: Draw, { key, values }: { key: string; values: string[] }): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 4);
  const [maxSkew, replicas] = draw.pick([
    [1, 4],
    [1, 6],
    [2, 6],
  ]);
  const rule = { maxSkew, topologyKey: key, whenUnsatisfiable: "DoNotSchedule" };
  const create = (constraint: Manifest) =>
    apply(deployment(app, replicas, { topologySpreadConstraints: [constraint] }));
  const whole = { ...rule, labelSelector: selectorOf(app) };
  const byExpression = { matchExpressions: [requirement("app", "In", app.name)] };
  return {
    text: say`Create a Deployment ${app.name} in the namespace ${app.namespace}, with ${replicas} replicas
      of ${app.image} and the pod label ${`app=${app.name}`}.

      Spread its pods over the values of the node label ${key}. The numbers of pods for any two values
      may differ by at most ${maxSkew}. A pod that would break this must stay Pending.`,
    cluster: clusterOf(
      app,
      Object.fromEntries(workers.map((name, i) => [name, { labels: { [key]: values[i % 3] } }])),
    ),
    goals: [
      replicasRun(1, app, replicas),
      {
        points: 3,
        text: say`It has a constraint on ${key}, with ${`maxSkew: ${maxSkew}`} and ${"DoNotSchedule"}`,
        expect: object("Deployment", app, {
          [`${TEMPLATE}.topologySpreadConstraints`]: { contains: rule },
        }),
      },
      waitsForFullDomain(2, app, { [key]: "new" }),
    ],
    ...ONLY_CREATE,
    solution: [showLabels(key), create(whole), showPods(app)],
    explain: say`A constraint counts the pods that its ${"labelSelector"} matches. Without one it counts
      none, and so never holds a pod back.`,
    alternatives: [[create({ ...rule, labelSelector: byExpression })]],
    traps: {
      "Leave out the `labelSelector`": [create(rule)],
      "Use `ScheduleAnyway`": [create({ ...whole, whenUnsatisfiable: "ScheduleAnyway" })],
    },
  };
}

function taintedDomain(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, draw.between(2, 3));
  const replicas = workers.length * 2;
  const rule = { maxSkew: 1, topologyKey: HOSTNAME, whenUnsatisfiable: "DoNotSchedule" };
  const constraint = { ...rule, labelSelector: selectorOf(app) };
  const changed = (more: Manifest) =>
    patchTemplate(app, { topologySpreadConstraints: [{ ...constraint, ...more }] });

  return {
    text: say`The Deployment ${app.name} in the namespace ${app.namespace} should spread ${replicas} replicas
      evenly over the workers. Some are Pending, though the workers are almost empty.

      Get them all running on the workers. The spread must stay as strict as it is.`,
    cluster: [
      ...clusterOf(app, alike(workers)),
      deployment(app, replicas, { topologySpreadConstraints: [constraint] }),
    ],
    goals: [
      replicasRun(7, app, replicas, workers),
      {
        points: 0,
        text: say`It keeps ${"maxSkew: 1"} and ${"DoNotSchedule"}`,
        expect: object("Deployment", app, {
          [`${TEMPLATE}.topologySpreadConstraints`]: { contains: rule },
        }),
      },
      waitsForFullDomain(0, app, {}),
    ],
    ...onlyPlacementOf(app),
    solution: [showWarnings(app), changed({ nodeTaintsPolicy: "Honor" }), showPods(app)],
    explain: say`The control plane node counts as a domain with no pods, although its taint keeps them
      off. So no worker may have more than one. ${"nodeTaintsPolicy: Honor"} leaves such nodes out of
      the count, and so does a node affinity that rules them out.`,
    alternatives: [
      [patchTemplate(app, requiringNodes([requirement(CONTROL_PLANE_ROLE, "DoesNotExist")]))],
    ],
    traps: {
      "Use `ScheduleAnyway`": [changed({ whenUnsatisfiable: "ScheduleAnyway" })],
      "Tolerate the control plane's taint": [
        patchTemplate(app, { tolerations: [CONTROL_PLANE_TAINT] }),
      ],
      "Scale down": [scale(app, workers.length)],
    },
  };
}

/** A domain without room stays at no pods, which limits all the others. */
function waitsForFullDomain(points: number, app: App, labels: Record<string, string>): ScoredGoal {
  return {
    points,
    text: "When one domain is full, further pods wait",
    trial: { after: [{ apply: node("full", { labels, pods: 0 }) }, scaling(app, 8)] },
    expect: { ...podsOf(app), bound: false, count: { min: 1 } },
    missed: say`A full node joined as a new domain, and nothing held further pods back. The constraint
      needs ${"DoNotSchedule"}, and a ${"labelSelector"} that matches these pods.`,
  };
}
