import { apply, kubectl, patchTemplate, scale, showLabels, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { object, onlyPlacementOf, podRuns, probed, replicasRun } from "../goals.ts";
import { drawApps, drawLabels, drawWorkers, HOSTNAME } from "../names.ts";
import { clusterOf, deployment, pod, requirement, requiringNodes } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const nodeSelector: Topic = {
  title: "Node labels and selectors",
  lesson: "labels",
  reference: "tasks/configure-pod-container/assign-pods-nodes",
  variants: { labelAndSelect, twoLabels },
};

function labelAndSelect(draw: Draw): Question {
  const [app] = drawApps(draw);
  const [target, second, third] = drawWorkers(draw, 3);
  const [{ key, values }] = drawLabels(draw);
  const [wanted, other] = values;
  const isRelabelled = draw.pick([true, false]);
  const nodeSelector = { [key]: wanted };
  const label = `kubectl label node ${target} ${key}=${wanted}${isRelabelled ? " --overwrite" : ""}`;
  const overrides = JSON.stringify({ spec: { nodeSelector } });
  return {
    text: say`Give the node ${target} the label ${`${key}=${wanted}`}.

      Then create a pod ${app.name} in the namespace ${app.namespace}, with the image ${app.image}.
      Use a ${"nodeSelector"} so that it can run only on nodes with that label.`,
    cluster: clusterOf(app, {
      [target]: { labels: isRelabelled ? { [key]: other } : {} },
      [second]: { labels: { [key]: other } },
      [third]: {},
    }),
    goals: [
      {
        points: 1,
        text: say`${target} has the label`,
        expect: object("Node", { name: target }, { [`metadata.labels.${key}`]: wanted }),
      },
      {
        points: 2,
        text: say`${app.name} selects ${`${key}=${wanted}`}`,
        expect: object("Pod", app, { "spec.nodeSelector": { equals: nodeSelector } }),
      },
      podRuns(1, app, target),
    ],
    rule: say`Change no other node, and do not set ${"nodeName"}.`,
    allow: [{ kind: "Node", name: target, change: ["metadata.labels"] }],
    solution: [label, apply(pod(app, { nodeSelector })), showPods(app)],
    explain: say`A ${"nodeSelector"} lists labels that a node must have. To change a label that is
      already there, ${"kubectl label"} needs ${"--overwrite"}.`,
    alternatives: [
      [kubectl(app, `run ${app.name} --image=${app.image} --overrides='${overrides}'`), label],
    ],
    traps: {
      "Set `nodeName`": [label, apply(pod(app, { nodeSelector, nodeName: target }))],
      "Select the node by its name": [
        label,
        apply(pod(app, { nodeSelector: { [HOSTNAME]: target } })),
      ],
      "Create the pod in the default namespace": [
        label,
        apply(pod({ ...app, namespace: "default" }, { nodeSelector })),
      ],
    },
  };
}

function twoLabels(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 4);
  const [first, second] = drawLabels(draw);
  const labels = (one: number, other: number) => ({
    [first.key]: first.values[one],
    [second.key]: second.values[other],
  });
  const replicas = draw.between(3, 4);
  const nodeSelector = labels(0, 0);
  const both = Object.entries(nodeSelector).map(([key, value]) => requirement(key, "In", value));
  return {
    text: say`The Deployment ${app.name} in the namespace ${app.namespace} runs on any worker.

      From now on its pods may run only on nodes that have both ${`${first.key}=${first.values[0]}`}
      and ${`${second.key}=${second.values[0]}`}, including such nodes that join later. Keep its
      ${replicas} replicas.`,
    cluster: [
      ...clusterOf(app, {
        [workers[0]]: { labels: nodeSelector },
        [workers[1]]: { labels: labels(0, 1) },
        [workers[2]]: { labels: labels(1, 0) },
        [workers[3]]: { labels: labels(2, 2) },
      }),
      deployment(app, replicas),
    ],
    goals: [
      replicasRun(2, app, replicas, [workers[0]]),
      {
        points: 2,
        text: "A new node gets its pods only if it has both labels",
        ...probed(app, workers, [
          { labels: nodeSelector, gets: 1 },
          { labels: labels(0, 2), gets: 0 },
          { labels: labels(2, 0), gets: 0 },
        ]),
        missed: "Of three new nodes, with both labels or only one, the wrong ones got a pod.",
      },
    ],
    ...onlyPlacementOf(app),
    solution: [
      showLabels(first.key, second.key),
      patchTemplate(app, { nodeSelector }),
      showPods(app),
    ],
    explain: say`A node must have every label of a ${"nodeSelector"}. It belongs in the pod template,
      and changing that starts a rollout, which replaces the pods.`,
    alternatives: [
      [patchTemplate(app, requiringNodes(both))],
      [scale(app, 0), patchTemplate(app, { nodeSelector }), scale(app, replicas)],
    ],
    traps: {
      "Select the node by its name": [
        patchTemplate(app, { nodeSelector: { [HOSTNAME]: workers[0] } }),
      ],
      "Scale to zero": [patchTemplate(app, { nodeSelector }), scale(app, 0)],
    },
  };
}
