import type { Expectation } from "../../../engine/scenario.ts";
import { apply, kubectl, patchTemplate, SHOW_TAINTS, showLabels, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { mayChange, object, ONLY_CREATE, PLACEMENT, podsOf, TEMPLATE } from "../goals.ts";
import {
  type App,
  CONTROL_PLANE,
  CONTROL_PLANE_ROLE,
  drawApps,
  drawLabels,
  drawTaints,
  drawWorkers,
  HOSTNAME,
} from "../names.ts";
import {
  alike,
  clusterOf,
  CONTROL_PLANE_TAINT,
  daemonSet,
  deployment,
  node,
  type PodShape,
  requesting,
  requirement,
  requiringNodes,
} from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const daemonSets: Topic = {
  title: "DaemonSets",
  lesson: "tolerations",
  reference: "concepts/workloads/controllers/daemonset",
  variants: { everyNode, someNodes, missingNodes },
};

const ANY_TAINT = { tolerations: [{ operator: "Exists" }] };

function everyNode(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, draw.between(2, 3));
  const taints = drawTaints(draw).slice(0, draw.between(0, 1));
  const requests = { cpu: `${draw.between(1, 5) * 10}m`, memory: `${draw.pick([16, 32, 64])}Mi` };
  const create = (shape: PodShape) => apply(daemonSet(app, { ...requesting(requests), ...shape }));
  const tolerations = [CONTROL_PLANE_TAINT, ...taints];
  return {
    text: say`Create a DaemonSet ${app.name} in the namespace ${app.namespace}, with the image ${app.image}
      and the pod label ${`app=${app.name}`}. Its container requests ${requests.cpu} cpu and
      ${requests.memory} of memory.

      It must run on every node of the cluster.`,
    cluster: clusterOf(app, { ...alike(workers), [workers[0]]: { taints } }),
    goals: [
      {
        points: 2,
        text: "The DaemonSet has that image and those requests",
        expect: object("DaemonSet", app, {
          [`${TEMPLATE}.containers[0].image`]: app.image,
          [`${TEMPLATE}.containers[0].resources.requests.cpu`]: requests.cpu,
          [`${TEMPLATE}.containers[0].resources.requests.memory`]: requests.memory,
        }),
      },
      {
        points: 4,
        text: `It runs on all ${workers.length + 1} nodes`,
        expect: runsOn(app, [CONTROL_PLANE, ...workers]),
      },
    ],
    ...ONLY_CREATE,
    solution: [SHOW_TAINTS, create({ tolerations }), showPods(app)],
    explain: say`A DaemonSet skips a node whose taints it does not tolerate. There is no
      ${"kubectl create daemonset"}: start from the YAML of a Deployment, change the kind, and remove
      ${"replicas"} and ${"strategy"}.`,
    alternatives: [[create(ANY_TAINT)]],
    traps: {
      "Forget the control plane node": [create({})],
      "Remove the taint": [
        `kubectl taint node ${CONTROL_PLANE} ${CONTROL_PLANE_ROLE}-`,
        create({ tolerations }),
      ],
      "Use a Deployment": [
        apply(deployment(app, workers.length + 1, { ...requesting(requests), tolerations })),
      ],
    },
  };
}

function someNodes(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 4);
  const [{ key, values }] = drawLabels(draw);
  const [taint] = drawTaints(draw);
  const labels = { [key]: values[0] };
  const chosen = workers.slice(0, 2);
  const create = (shape: PodShape) => apply(daemonSet(app, shape));
  const tolerations = [taint];
  return {
    text: say`Create a DaemonSet ${app.name} in the namespace ${app.namespace}, with the image ${app.image}
      and the pod label ${`app=${app.name}`}.

      It must run on every node with the label ${`${key}=${values[0]}`}, including those that join
      later, and on no other.`,
    cluster: clusterOf(app, {
      [workers[0]]: { labels },
      [workers[1]]: { labels, taints: [taint] },
      [workers[2]]: { labels: { [key]: values[1] } },
      [workers[3]]: {},
    }),
    goals: [
      {
        points: 4,
        text: say`It runs on ${chosen[0]} and ${chosen[1]}, and nowhere else`,
        expect: runsOn(app, chosen),
      },
      {
        points: 2,
        text: "A new node gets a pod only if it has the label",
        trial: { after: [{ apply: [node("with", { labels }), node("without", {})] }] },
        expect: [
          { ...podsOf(app), node: "with", count: 1 },
          { ...podsOf(app), node: "without", count: 0 },
        ],
        missed: "Of two new nodes, only the one with the label should get a pod.",
      },
    ],
    ...ONLY_CREATE,
    solution: [
      showLabels(key),
      SHOW_TAINTS,
      create({ nodeSelector: labels, tolerations }),
      showPods(app),
    ],
    explain: say`The template's selector picks a DaemonSet's nodes. ${workers[1]} also has a taint, and is
      skipped in silence unless the pods tolerate it.`,
    alternatives: [
      [create({ ...requiringNodes([requirement(key, "In", values[0])]), ...ANY_TAINT })],
    ],
    traps: {
      "Overlook the taint": [create({ nodeSelector: labels })],
      "List the nodes by name": [
        create({ ...requiringNodes([requirement(HOSTNAME, "In", ...chosen)]), tolerations }),
      ],
    },
  };
}

function missingNodes(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 3);
  const [{ key, values }] = drawLabels(draw);
  const [taint] = drawTaints(draw, draw.pick(["NoSchedule", "NoExecute"]));
  const labels = { [key]: values[0] };
  const change = (spec: PodShape) => patchTemplate(app, spec, "daemonset");
  const fix = { nodeSelector: null, tolerations: [taint] };
  return {
    text: say`The DaemonSet ${app.name} in the namespace ${app.namespace} should run on every worker, and
      not on the control plane node. Some workers have no pod of it. Fix that.`,
    cluster: [
      ...clusterOf(app, {
        [workers[0]]: { labels },
        [workers[1]]: { labels, taints: [taint] },
        [workers[2]]: { labels: { [key]: values[1] } },
      }),
      daemonSet(app, { nodeSelector: labels }),
    ],
    goals: [
      {
        points: 6,
        text: "It runs on the 3 workers, and nowhere else",
        expect: runsOn(app, workers),
      },
    ],
    rule: say`Change only the scheduling rules of ${app.name}. Do not change a node.`,
    allow: mayChange(app, PLACEMENT, "DaemonSet"),
    solution: [
      kubectl(app, "get daemonset"),
      showLabels(key),
      SHOW_TAINTS,
      change(fix),
      showPods(app),
    ],
    explain: say`A DaemonSet makes no pod for a node that does not suit it, so nothing is Pending and no
      event tells why. Its selector ruled out ${workers[2]}, and a taint ruled out ${workers[1]}.`,
    alternatives: [
      [
        change({
          ...fix,
          ...ANY_TAINT,
          ...requiringNodes([requirement(CONTROL_PLANE_ROLE, "DoesNotExist")]),
        }),
      ],
    ],
    traps: {
      "Tolerate every taint": [change({ ...fix, ...ANY_TAINT })],
      "Remove the taint": [`kubectl taint node ${workers[1]} ${taint.key}-`, change(fix)],
    },
  };
}

function runsOn(app: App, nodes: string[]): Expectation[] {
  return [
    { ...podsOf(app), phase: "Running", node: nodes, count: nodes.length },
    object("DaemonSet", app, {
      "status.desiredNumberScheduled": nodes.length,
      "status.numberReady": nodes.length,
    }),
  ];
}
