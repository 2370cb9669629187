import { apply, kubectl, patchTemplate, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import {
  object,
  ONLY_CREATE,
  onlyPlacementOf,
  podsOf,
  probed,
  replicasRun,
  TEMPLATE,
} from "../goals.ts";
import { drawApps, drawWorkers, drawZones, HOSTNAME, ZONE } from "../names.ts";
import {
  alike,
  awayFromPods,
  clusterOf,
  deployment,
  pod,
  type PodShape,
  PREFERRED,
  requirement,
  requiringNodes,
  selectorOf,
} from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const antiAffinity: Topic = {
  title: "Pod anti-affinity",
  lesson: "surge",
  reference: "concepts/scheduling-eviction/assign-pod-node",
  variants: {
    onePerNode: (draw) => onePer(draw, HOSTNAME),
    onePerZone: (draw) => onePer(draw, ZONE),
    avoidNeighbour,
  },
};

function onePer(draw: Draw, topologyKey: string): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, draw.between(3, 4));
  const zones = drawZones(draw);
  const inZone = (index: number) => ({ labels: { [ZONE]: zones[index] } });
  const isByZone = topologyKey === ZONE;
  const [place, places] = isByZone ? ["zone", 2] : ["node", workers.length];
  const replicas = places + 1;
  const create = (shape: PodShape) => apply(deployment(app, replicas, shape));
  const podAffinityTerm = { labelSelector: selectorOf(app), topologyKey };
  const solution = awayFromPods(app, topologyKey);
  return {
    text:
      say`Create a Deployment ${app.name} in the namespace ${app.namespace}, with ${replicas} replicas
      of ${app.image} and the pod label ${`app=${app.name}`}.` +
      `\n\nTwo of its pods must never share a ${place}. A pod for which no ${place} is left stays Pending.`,
    cluster: clusterOf(app, Object.fromEntries(workers.map((name, i) => [name, inZone(i % 2)]))),
    goals: [
      {
        points: 3,
        text: `${places} of its ${replicas} pods run, and one is Pending`,
        expect: [
          object("Deployment", app, {
            "spec.replicas": replicas,
            [`${TEMPLATE}.containers[0].image`]: app.image,
          }),
          { ...podsOf(app), phase: "Running", count: places },
        ],
      },
      {
        points: 3,
        text: `A new ${place} gets one pod, and no more`,
        ...probed(app, workers, [
          { ...inZone(2), pods: 3, gets: 1 },
          { ...inZone(0), pods: 3, gets: isByZone ? 0 : 1 },
        ]),
        missed: `With more nodes and more replicas, a ${place} did not have exactly one pod.`,
      },
    ],
    ...ONLY_CREATE,
    solution: [create(solution), showPods(app)],
    explain: say`The pods repel their own label, within nodes that have the same ${topologyKey}. Only
      a required term can leave a pod Pending.`,
    alternatives: [
      [
        kubectl(app, `create deployment ${app.name} --image=${app.image} --replicas=0`),
        patchTemplate(app, solution),
        kubectl(app, `scale deployment ${app.name} --replicas=${replicas}`),
      ],
    ],
    traps: {
      "Only prefer to be apart": [
        create({
          affinity: { podAntiAffinity: { [PREFERRED]: [{ weight: 100, podAffinityTerm }] } },
        }),
      ],
      "Use another `topologyKey`": [create(awayFromPods(app, isByZone ? HOSTNAME : ZONE))],
    },
  };
}

function avoidNeighbour(draw: Draw): Question {
  const [app, noisy] = drawApps(draw);
  const workers = drawWorkers(draw, 3);
  const replicas = draw.between(3, 5);
  const solution = awayFromPods(noisy, HOSTNAME);
  return {
    text: say`In the namespace ${app.namespace}, the pods with the label ${`app=${noisy.name}`} slow down
      whatever shares their node.

      Make sure that no pod of the Deployment ${app.name} is scheduled beside one, wherever those run
      in future. Keep its ${replicas} replicas.`,
    cluster: [
      ...clusterOf(app, alike(workers)),
      pod(noisy, { nodeName: workers[0] }),
      deployment(app, replicas),
    ],
    goals: [
      replicasRun(2, app, replicas, workers.slice(1)),
      {
        points: 4,
        text: say`New pods avoid every node that runs ${noisy.name}, and no other`,
        ...probed(app, workers, [{ hosts: noisy, gets: 0 }, { gets: 1 }]),
        missed: say`Of two new nodes, only the one without ${noisy.name} should get a pod.`,
      },
    ],
    ...onlyPlacementOf(app),
    solution: [patchTemplate(app, solution), showPods(app)],
    explain: "Anti-affinity names the pods to avoid, so it still holds when they move.",
    alternatives: [
      [patchTemplate(app, solution), kubectl(app, `rollout restart deployment ${app.name}`)],
    ],
    traps: {
      "Avoid the node where it runs today": [
        patchTemplate(app, requiringNodes([requirement(HOSTNAME, "NotIn", workers[0])])),
      ],
      "Delete the other pod": [
        kubectl(app, `delete pod ${noisy.name}`),
        patchTemplate(app, solution),
      ],
    },
  };
}
