import { toYaml } from "../../actions/commands.ts";
import { apply, kubectl, replace, showLabels, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { podRuns } from "../goals.ts";
import { drawApps, drawLabels, drawTaints, drawWorkers, HOSTNAME } from "../names.ts";
import { alike, clusterOf, pod, requesting } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const manual: Topic = {
  title: "Scheduling by hand",
  lesson: "node-name",
  reference: "concepts/scheduling-eviction/assign-pod-node",
  variants: { ontoClosedNode, schedulerIsDown },
};

function ontoClosedNode(draw: Draw): Question {
  const [app, resident] = drawApps(draw);
  const workers = drawWorkers(draw, 3);
  const [target] = workers;
  const [{ key, values }] = drawLabels(draw);
  const [taint] = drawTaints(draw);
  const labels = { [key]: values[0] };
  const { closed, open } = draw.pick([
    { closed: { cordoned: true }, open: `kubectl uncordon ${target}` },
    { closed: { taints: [taint] }, open: `kubectl taint node ${target} ${taint.key}-` },
  ]);
  const overrides = JSON.stringify({ spec: { nodeName: target } });
  const nodeSelector = { [HOSTNAME]: target };
  return {
    text: say`The node with the label ${`${key}=${values[0]}`} takes no new pods, and must stay that way.

      For a test, run a pod ${app.name} on it anyway, in the namespace ${app.namespace} and with the image
      ${app.image}. Place it by hand, without the scheduler.`,
    cluster: [
      ...clusterOf(app, {
        ...alike(workers, { labels: { [key]: values[1] } }),
        [target]: { labels, ...closed },
      }),
      // So that a pod with only a toleration does not land there by luck.
      pod(resident, { nodeName: target, ...requesting({ cpu: "2", memory: "4Gi" }) }),
    ],
    goals: [
      podRuns(1, app, target),
      {
        points: 3,
        text: "The scheduler did not place it",
        expect: {
          pod: app.name,
          namespace: app.namespace,
          node: target,
          fields: { "spec.nodeSelector": { exists: false }, "spec.affinity": { exists: false } },
        },
        missed: say`It needs ${"nodeName"}, and no selector or affinity.`,
      },
    ],
    rule: "Do not change a node.",
    allow: [{ kind: "Pod", create: true, change: ["spec.nodeName"] }],
    solution: [showLabels(key), apply(pod(app, { nodeName: target })), showPods(app)],
    explain: say`A pod with ${"nodeName"} never reaches the scheduler, so a cordon or a ${"NoSchedule"} taint
      does not stop it. The kubelet still checks its requests.`,
    alternatives: [
      [kubectl(app, `run ${app.name} --image=${app.image} --overrides='${overrides}'`)],
    ],
    traps: {
      "Open the node": [open, apply(pod(app, { nodeName: target }))],
      "Use a toleration": [apply(pod(app, { tolerations: [{ operator: "Exists" }] }))],
      "Use a selector and a toleration": [
        apply(pod(app, { nodeSelector, tolerations: [{ operator: "Exists" }] })),
      ],
    },
  };
}

function schedulerIsDown(draw: Draw): Question {
  const [app, ...others] = drawApps(draw);
  const workers = drawWorkers(draw, 3);
  const cpu = draw.between(10, 20) * 100;
  const free = [cpu + draw.between(0, 3) * 100, cpu - 100, cpu - draw.between(2, 6) * 100];
  const shape = { schedulerName: "gpu-scheduler", ...requesting({ cpu: `${cpu}m` }) };
  const path = `${app.name}.yaml`;
  const placeOn = (name: string) => `echo '  nodeName: ${name}' >> ${path}`;
  const reapply = `kubectl replace --force -f ${path}`;
  return {
    text: say`The pod ${app.name} in the namespace ${app.namespace} names a scheduler that is down. Its
      manifest is in ${`~/${path}`}.

      Do that scheduler's job: place the pod by hand, on the one worker that has room for it.`,
    cluster: [
      ...clusterOf(app, alike(workers)),
      ...workers.map((nodeName, i) =>
        pod(others[i], { nodeName, ...requesting({ cpu: `${4000 - free[i]}m` }) }),
      ),
      pod(app, shape),
    ],
    files: { [path]: toYaml(pod(app, shape)) },
    goals: [podRuns(5, app, workers[0])],
    rule: say`Change only the pod's node. You may delete it and create it again.`,
    allow: [{ kind: "Pod", name: app.name, change: ["spec.nodeName"] }],
    solution: [
      `grep cpu ${path}`,
      "kubectl describe nodes | grep -E '^Name:|^  cpu '",
      placeOn(workers[0]),
      reapply,
      showPods(app),
    ],
    explain: say`${"nodeName"} cannot be added to a pod that exists, so the pod is replaced. On a node
      without room, the kubelet would fail it with ${"OutOfcpu"}.`,
    alternatives: [
      [replace(pod(app, { ...shape, nodeName: workers[1] })), placeOn(workers[0]), reapply],
    ],
    traps: {
      "Pick a node without room": [placeOn(workers[1]), reapply],
      "Hand it to the default scheduler": [`sed -i '/schedulerName/d' ${path}`, reapply],
    },
  };
}
