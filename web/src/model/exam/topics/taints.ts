import { apply, kubectl, patchTemplate, SHOW_TAINTS, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { object, ONLY_CREATE, onlyPlacementOf, probed, replicasRun } from "../goals.ts";
import {
  CONTROL_PLANE,
  CONTROL_PLANE_ROLE,
  drawApps,
  drawTaints,
  drawWorkers,
  HOSTNAME,
  taintText,
} from "../names.ts";
import {
  alike,
  clusterOf,
  CONTROL_PLANE_TAINT,
  deployment,
  type PodShape,
  requirement,
  requiringNodes,
} from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const taints: Topic = {
  title: "Taints and tolerations",
  lesson: "tolerations",
  reference: "concepts/scheduling-eviction/taint-and-toleration",
  variants: { reserveNode, tolerateOnlyThat, onControlPlane },
};

function reserveNode(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 3);
  const [target] = workers;
  const [taint] = drawTaints(draw);
  const addTaint = `kubectl taint node ${target} ${taintText(taint)}`;
  const tolerations = [taint];
  const nodeSelector = { [HOSTNAME]: target };
  const create = (shape: PodShape) => apply(deployment(app, 2, shape));
  return {
    text: say`Reserve the node ${target}: give it a taint with the key ${taint.key} and the value
      ${taint.value}, which keeps new pods off it and leaves running pods alone.

      Then create a Deployment ${app.name} in the namespace ${app.namespace}, with 2 replicas of
      ${app.image} and the pod label ${`app=${app.name}`}. Its pods must run on that node and no other.`,
    cluster: clusterOf(app, alike(workers)),
    goals: [
      {
        points: 2,
        text: say`${target} has the taint ${taintText(taint)}`,
        expect: object("Node", { name: target }, { "spec.taints": { contains: taint } }),
      },
      replicasRun(2, app, 2, [target]),
      {
        points: 2,
        text: "Its pods cannot go to another node",
        ...probed(app, workers, [{ gets: 0 }]),
        missed: "Nothing keeps its pods off a new node without the taint.",
      },
    ],
    rule: say`Change no other node, and do not set ${"nodeName"}.`,
    allow: [{ kind: "Node", name: target, change: ["spec.taints", "metadata.labels"] }],
    solution: [addTaint, create({ tolerations, nodeSelector }), showPods(app)],
    explain: say`A toleration only lets a pod onto a tainted node. To keep the pod off the others, it
      also needs a selector or a node affinity.`,
    alternatives: [
      [
        addTaint,
        `kubectl label node ${target} reserved=yes`,
        create({
          tolerations: [{ key: taint.key, operator: "Exists" }],
          nodeSelector: { reserved: "yes" },
        }),
      ],
    ],
    traps: {
      "Give it a toleration and nothing else": [addTaint, create({ tolerations })],
      "Set `nodeName`": [addTaint, create({ nodeName: target })],
      "Use the effect `PreferNoSchedule`": [
        addTaint.replace(":", ":Prefer"),
        create({ tolerations, nodeSelector }),
      ],
    },
  };
}

function tolerateOnlyThat(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 3);
  const [taint, foreign, extra] = drawTaints(draw);
  const needed = draw.pick([[taint], [taint, { ...extra, effect: "NoExecute" }]]);
  const labels = { pool: taint.value };
  const replicas = draw.between(2, 3);
  return {
    text: say`The pods of the Deployment ${app.name} in the namespace ${app.namespace} are Pending.
      They are meant for the nodes with the label ${`pool=${taint.value}`}.

      Get its ${replicas} replicas running there. They must not tolerate taints that those nodes do not have.`,
    cluster: [
      ...clusterOf(app, {
        [workers[0]]: { labels, taints: needed },
        [workers[1]]: { labels: { pool: foreign.value }, taints: [foreign] },
        [workers[2]]: {},
      }),
      deployment(app, replicas, { nodeSelector: labels }),
    ],
    goals: [
      replicasRun(3, app, replicas, [workers[0]]),
      {
        points: 2,
        text: "It tolerates the pool's taints and no others",
        ...probed(app, workers, [
          { labels, taints: needed, gets: 1 },
          { labels, taints: [foreign], gets: 0 },
        ]),
        missed:
          "Of two new nodes in the pool, only the one with the pool's taints should get a pod.",
      },
    ],
    ...onlyPlacementOf(app),
    solution: [SHOW_TAINTS, patchTemplate(app, { tolerations: needed }), showPods(app)],
    explain: say`A pod needs a toleration for each ${"NoSchedule"} and ${"NoExecute"} taint of its
      node. One with ${"operator: Exists"} and no key tolerates every taint.`,
    alternatives: [
      [patchTemplate(app, { tolerations: needed.map(({ key }) => ({ key, operator: "Exists" })) })],
    ],
    traps: {
      "Remove the taint": needed.map(({ key }) => `kubectl taint node ${workers[0]} ${key}-`),
      "Tolerate every taint": [patchTemplate(app, { tolerations: [{ operator: "Exists" }] })],
      "Remove the selector": [patchTemplate(app, { nodeSelector: null })],
    },
  };
}

function onControlPlane(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, draw.between(2, 3));
  const tolerations = [{ ...CONTROL_PLANE_TAINT, operator: "Exists" }];
  const nodeSelector = { [CONTROL_PLANE_ROLE]: "" };
  const create = (shape: PodShape) => apply(deployment(app, 1, shape));
  return {
    text: say`Create a Deployment ${app.name} in the namespace ${app.namespace}, with one replica of
      ${app.image} and the pod label ${`app=${app.name}`}.

      Its pods may run only on control plane nodes, including those that join later.`,
    cluster: clusterOf(app, alike(workers)),
    goals: [
      { ...replicasRun(3, app, 1, [CONTROL_PLANE]), text: say`Its pod runs on ${CONTROL_PLANE}` },
      {
        points: 2,
        text: "A new control plane node can get its pods, and a new worker cannot",
        ...probed(app, workers, [
          { labels: nodeSelector, taints: [CONTROL_PLANE_TAINT], gets: 1 },
          { gets: 0 },
        ]),
        missed: "The pods need both a toleration of the role's taint and a selector of its label.",
      },
    ],
    ...ONLY_CREATE,
    solution: [
      `kubectl describe node ${CONTROL_PLANE} | grep node-role`,
      create({ tolerations, nodeSelector }),
      showPods(app),
    ],
    explain: say`A control plane node has a taint and a label with the same key. The label's value
      is empty, so the selector needs ${'""'}.`,
    alternatives: [
      [create({ tolerations, ...requiringNodes([requirement(CONTROL_PLANE_ROLE, "Exists")]) })],
    ],
    traps: {
      "Remove the taint": [
        `kubectl taint node ${CONTROL_PLANE} ${CONTROL_PLANE_ROLE}-`,
        create({ nodeSelector }),
      ],
      "Give it a toleration and nothing else": [create({ tolerations })],
      "Create a pod instead": [kubectl(app, `run ${app.name} --image=${app.image}`)],
    },
  };
}
