import { kubectl, patch, patchTemplate, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { object, onlyPlacementOf, podsOf, rolledOut, TEMPLATE, thePod } from "../goals.ts";
import { drawApps, drawTaints, drawWorkers, taintText } from "../names.ts";
import { alike, clusterOf, deployment, pod } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const taintEviction: Topic = {
  title: "Eviction by taints",
  lesson: "no-moving",
  reference: "concepts/scheduling-eviction/taint-and-toleration",
  variants: { evictAllButOne, leaveSooner },
};

function evictAllButOne(draw: Draw): Question {
  const [kept, moved] = drawApps(draw);
  const workers = drawWorkers(draw, draw.between(2, 3));
  const [target] = workers;
  const [taint] = drawTaints(draw, "NoExecute");
  const addTaint = `kubectl taint node ${target} ${taintText(taint)}`;
  const append = (value: object) =>
    kubectl(
      kept,
      `patch pod ${kept.name} --type=json -p '${JSON.stringify([{ op: "add", path: "/spec/tolerations/-", value }])}'`,
    );
  const replicas = workers.length + 1;
  return {
    text: say`Give the node ${target} a taint with the key ${taint.key} and the value ${taint.value},
      which also evicts the pods that run there.

      One pod must stay: ${kept.name}, in the namespace ${kept.namespace}. It may not stop, even briefly.`,
    cluster: [
      ...clusterOf(kept, alike(workers)),
      pod(kept, { nodeName: target }),
      deployment(moved, replicas),
    ],
    goals: [
      {
        points: 3,
        text: say`${target} has the taint ${taintText(taint)}`,
        expect: object("Node", { name: target }, { "spec.taints": { contains: taint } }),
      },
      {
        points: 2,
        text: say`The pods of ${moved.name} have moved to other nodes`,
        expect: [{ ...podsOf(moved), node: target, count: 0 }, rolledOut(moved, replicas)],
      },
      {
        points: 0,
        text: say`${kept.name} never stops`,
        at: "always",
        expect: { ...thePod(kept), phase: "Running", node: target },
        missed:
          "It was evicted or deleted. It needs its toleration before the node gets the taint.",
      },
    ],
    rule: say`Change only the taints of ${target} and the tolerations of ${kept.name}.`,
    allow: [
      { kind: "Node", name: target, change: ["spec.taints"] },
      { kind: "Pod", name: kept.name, change: ["spec.tolerations"] },
    ],
    solution: [append(taint), addTaint, showPods(kept)],
    explain: say`${"NoExecute"} evicts every pod that does not tolerate it, so the toleration comes
      first. A running pod may gain tolerations, though it may not lose any.`,
    alternatives: [[append({ key: taint.key, operator: "Exists" }), addTaint]],
    traps: {
      "Taint the node first": [addTaint, append(taint)],
      "Use the effect `NoSchedule`": [addTaint.replace("NoExecute", "NoSchedule")],
      "Give the toleration a time limit": [append({ ...taint, tolerationSeconds: 60 }), addTaint],
    },
  };
}

function leaveSooner(draw: Draw): Question {
  const [app] = drawApps(draw);
  const replicas = draw.between(2, 4);
  const seconds = [draw.between(2, 6) * 10, draw.between(7, 12) * 10];
  const tolerations = ["unreachable", "not-ready"].map((state, index) => ({
    key: `node.kubernetes.io/${state}`,
    operator: "Exists",
    effect: "NoExecute",
    tolerationSeconds: seconds[index],
  }));
  return {
    text: say`When a node fails, the pods of the Deployment ${app.name} in the namespace
      ${app.namespace} stay on it for five minutes. That is too long.

      Have them evicted ${seconds[0]} seconds after their node becomes unreachable, and
      ${seconds[1]} seconds after it reports that it is not ready.`,
    cluster: [...clusterOf(app, alike(drawWorkers(draw, 3))), deployment(app, replicas)],
    goals: tolerations.map(({ key, tolerationSeconds }) => ({
      points: 2,
      text: say`Its ${replicas} pods tolerate ${key} for ${tolerationSeconds} seconds`,
      expect: rolledOut(app, replicas, {
        [`${TEMPLATE}.tolerations`]: { contains: { key, effect: "NoExecute", tolerationSeconds } },
      }),
    })),
    ...onlyPlacementOf(app),
    solution: [
      kubectl(app, "describe pods | grep -A1 Tolerations | head -2"),
      patchTemplate(app, { tolerations }),
    ],
    explain: say`A failed node gets a ${"NoExecute"} taint. Every pod is given a toleration of it for
      300 seconds, unless it states its own.`,
    alternatives: [[patchTemplate(app, { tolerations: tolerations.toReversed() })]],
    traps: {
      "Leave out `tolerationSeconds`": [
        patchTemplate(app, {
          tolerations: tolerations.map(({ tolerationSeconds, ...rest }) => rest),
        }),
      ],
      "Shorten the grace period": [
        patch(app, "deployment", {
          template: { spec: { terminationGracePeriodSeconds: seconds[0] } },
        }),
      ],
    },
  };
}
