import { kubectl, patchTemplate, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { onlyPlacementOf, probed, replicasRun } from "../goals.ts";
import { drawApps, drawOtherNamespace, drawWorkers, drawZones, HOSTNAME, ZONE } from "../names.ts";
import { clusterOf, deployment, nearPods, pod } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const podAffinity: Topic = {
  title: "Pod affinity",
  lesson: "pod-affinity",
  reference: "concepts/scheduling-eviction/assign-pod-node",
  variants: {
    sameNode: (draw) => follow(draw, HOSTNAME, false),
    sameZone: (draw) => follow(draw, ZONE, false),
    otherNamespace: (draw) => follow(draw, draw.pick([HOSTNAME, ZONE]), true),
  },
};

function follow(draw: Draw, topologyKey: string, isElsewhere: boolean): Question {
  const [app, other] = drawApps(draw);
  const namespace = isElsewhere ? drawOtherNamespace(draw, app) : app.namespace;
  const partner = { ...other, namespace };
  const workers = drawWorkers(draw, 4);
  const zones = drawZones(draw);
  const inZone = (index: number) => ({ labels: { [ZONE]: zones[index] } });
  const isByZone = topologyKey === ZONE;
  const where = isByZone ? "in a zone" : "on a node";
  const replicas = draw.between(3, 4);
  const scope = isElsewhere ? { namespaces: [namespace] } : undefined;
  const byLabel = { matchLabels: { "kubernetes.io/metadata.name": namespace } };
  return {
    text:
      say`The Deployment ${app.name} in the namespace ${app.namespace} exchanges much data with the
      pods that have the label ${`app=${partner.name}`}` +
      (isElsewhere ? say` in the namespace ${namespace}.` : ".") +
      `\n\nEach of its ${replicas} pods must be scheduled ${where} that has such a pod, wherever those run in future.`,
    cluster: [
      ...clusterOf(app, {
        [workers[0]]: inZone(0),
        [workers[1]]: inZone(0),
        [workers[2]]: inZone(1),
        [workers[3]]: inZone(1),
      }),
      pod(partner, { nodeName: workers[0] }),
      deployment(app, replicas),
    ],
    goals: [
      replicasRun(2, app, replicas, workers.slice(0, isByZone ? 2 : 1)),
      {
        points: 4,
        text: `New pods can run only ${where} that has ` + say`${partner.name}, wherever that is`,
        ...probed(app, workers, [
          { ...inZone(2), hosts: partner, gets: 1 },
          { ...inZone(0), gets: isByZone ? 1 : 0 },
          { ...inZone(1), gets: 0 },
        ]),
        missed: say`With new nodes, one of which runs ${partner.name}, the pods went to the wrong ones.`,
      },
    ],
    ...onlyPlacementOf(app),
    solution: [
      kubectl(partner, `get pods -l app=${partner.name} -o wide`),
      patchTemplate(app, nearPods(partner, topologyKey, scope)),
      showPods(app),
    ],
    explain: say`The ${"topologyKey"} says what counts as the same place: here, nodes with the same
      ${topologyKey}. A term looks only in the pod's own namespace, unless it has ${"namespaces"} or a
      ${"namespaceSelector"}.`,
    alternatives: [
      [patchTemplate(app, nearPods(partner, topologyKey, { namespaceSelector: byLabel }))],
    ],
    traps: {
      "Select the node where it runs today": [
        patchTemplate(app, { nodeSelector: { [HOSTNAME]: workers[0] } }),
      ],
      "Use another `topologyKey`": [
        patchTemplate(app, nearPods(partner, isByZone ? HOSTNAME : ZONE, scope)),
      ],
      ...(isElsewhere && {
        "Leave out the namespace": [patchTemplate(app, nearPods(partner, topologyKey))],
      }),
    },
  };
}
