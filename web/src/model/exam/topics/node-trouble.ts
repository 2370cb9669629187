import { kubectl, patchTemplate, scale, showPods, showWarnings } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { object, replicasRun } from "../goals.ts";
import {
  CONTROL_PLANE,
  CONTROL_PLANE_ROLE,
  drawApps,
  drawLabels,
  drawWorkers,
  HOSTNAME,
} from "../names.ts";
import { awayFromPods, clusterOf, deployment, type NodeShape } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const nodeTrouble: Topic = {
  title: "Nodes that take no pods",
  lesson: "first-problem",
  reference: "concepts/architecture/nodes",
  variants: {
    twoNodes: (draw) => afterMaintenance(draw, [[0], [1]]),
    oneNodeTwice: (draw) => afterMaintenance(draw, [[0, 1]]),
    threeFaults: (draw) => afterMaintenance(draw, [[0, 1], [2]]),
  },
};

/** `plan` has the faults of each faulty worker, as positions in a shuffled list. */
function afterMaintenance(draw: Draw, plan: number[][]): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, draw.between(3, 4));
  const [{ key, values }] = drawLabels(draw);
  const labels = { [key]: values[0] };
  const taint = { key: draw.pick(["maintenance", "upgrade", "repair"]), effect: "NoSchedule" };
  const faults = draw.shuffled<{ shape: NodeShape; is: string; fix: (node: string) => string }>([
    { shape: { cordoned: true }, is: "is cordoned", fix: (node) => `kubectl uncordon ${node}` },
    {
      shape: { taints: [taint] },
      is: say`has the taint ${taint.key}`,
      fix: (node) => `kubectl taint node ${node} ${taint.key}-`,
    },
    {
      shape: { labels: {} },
      is: say`lacks the label ${key}`,
      fix: (node) => `kubectl label node ${node} ${key}=${values[0]}`,
    },
  ]);
  const found = plan.flatMap((own, i) => own.map((one) => ({ node: workers[i], ...faults[one] })));
  const shapeOf = (name: string) =>
    found
      .filter(({ node }) => node === name)
      .reduce<NodeShape>((whole, { shape }) => ({ ...whole, ...shape }), { labels });
  const fixes = found.map(({ node, fix }) => fix(node));
  const replicas = workers.length;
  return {
    text: say`The Deployment ${app.name} in the namespace ${app.namespace} should have one pod on each of
      the ${replicas} workers. Since last night's maintenance, which is over, it does not.

      Find what the maintenance left behind on the workers, and fix it.`,
    cluster: [
      ...clusterOf(app, Object.fromEntries(workers.map((name) => [name, shapeOf(name)]))),
      deployment(app, replicas, { nodeSelector: labels, ...awayFromPods(app, HOSTNAME) }),
    ],
    goals: [
      replicasRun(3, app, replicas),
      ...workers.slice(0, plan.length).map((name) => ({
        points: 1,
        text: say`${name} is like the other workers again`,
        expect: object(
          "Node",
          { name },
          { "spec.taints[0]": { exists: false }, [`metadata.labels.${key}`]: values[0] },
        ),
        missed: say`It should have the label ${`${key}=${values[0]}`}, no taint and no cordon.`,
      })),
    ],
    rule: "Change only the workers.",
    allow: [
      {
        kind: "Node",
        name: "worker-*",
        change: ["metadata.labels", "spec.taints", "spec.unschedulable"],
      },
      { kind: "Pod", name: `${app.name}-*`, delete: true },
    ],
    solution: [
      showWarnings(app),
      `kubectl describe nodes | grep -E '^Name:|^Taints:|${taint.key}|${key}='`,
      ...fixes,
      showPods(app),
    ],
    explain: `${found.map(({ node, is }) => `\`${node}\` ${is}.`).join(" ")} An event names only the
      first problem on each node, so look again after each fix.`,
    alternatives: [[...fixes.toReversed(), kubectl(app, `delete pods -l app=${app.name}`)]],
    traps: {
      "Stop after the first fix": fixes.slice(0, 1),
      "Loosen the Deployment's rules": [patchTemplate(app, { nodeSelector: null, affinity: null })],
      "Scale down": [...fixes, scale(app, 1)],
      "Use the control plane node": [
        `kubectl taint node ${CONTROL_PLANE} ${CONTROL_PLANE_ROLE}-`,
        ...fixes,
      ],
    },
  };
}
