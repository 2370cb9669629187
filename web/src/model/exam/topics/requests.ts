import { kubectl, patchTemplate, scale, setRequests, showPods, showWarnings } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { mayChange, podsOf, replicasRun, rolledOut, TEMPLATE } from "../goals.ts";
import { type App, drawApps, drawWorkers } from "../names.ts";
import { alike, clusterOf, deployment, pod, requesting } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const requests: Topic = {
  title: "Resource requests",
  lesson: "requests",
  reference: "concepts/configuration/manage-resources-containers",
  variants: {
    largestCpu: (draw) => largestThatFits(draw, CPU),
    largestMemory: (draw) => largestThatFits(draw, MEMORY),
    largeInitContainer,
  },
};

/** A worker has `steps` times `step` of it. */
const CPU = { name: "cpu", unit: "m", step: 100, steps: 40 };
const MEMORY = { name: "memory", unit: "Mi", step: 256, steps: 32 };

function largestThatFits(draw: Draw, { name, unit, step, steps }: typeof CPU): Question {
  const [app, ...others] = drawApps(draw);
  const workers = drawWorkers(draw, 2);
  const amount = (count: number) => `${count * step}${unit}`;
  const replicas = draw.between(2, 3) * workers.length;
  const perNode = replicas / workers.length;
  const fitting = draw.between(4, 8);
  // What is left over is too little for a further step on every pod.
  const used = workers.map(() => steps - fitting * perNode - draw.between(0, perNode - 1));
  const request = (count: number) => setRequests(app, `${name}=${amount(count)}`);
  const afresh = (count: number) => [scale(app, 0), request(count), scale(app, replicas)];
  return {
    text: say`Some pods of the Deployment ${app.name} in the namespace ${app.namespace} are Pending.

      Lower its ${name} request to the largest multiple of ${amount(1)} at which all ${replicas} replicas
      run. The application may be down while you work.`,
    cluster: [
      ...clusterOf(app, alike(workers)),
      ...workers.map((nodeName, i) =>
        pod(others[i], { nodeName, ...requesting({ [name]: amount(used[i]) }) }),
      ),
      deployment(app, replicas, requesting({ [name]: amount(fitting + draw.between(2, 4)) })),
    ],
    goals: [
      replicasRun(2, app, replicas),
      {
        points: 4,
        text: say`Each pod requests ${amount(fitting)}`,
        expect: { ...podsOf(app), requests: { [name]: amount(fitting) } },
      },
    ],
    ...onlyResourcesOf(app),
    solution: [
      scale(app, 0),
      `kubectl get nodes -o custom-columns=NAME:.metadata.name,ALLOCATABLE:.status.allocatable.${name}`,
      `kubectl describe nodes ${workers.toSorted().join(" ")} | grep -E '^Name:|^  ${name} '`,
      request(fitting),
      scale(app, replicas),
      showPods(app),
    ],
    explain: say`The scheduler subtracts the other pods' requests from each node's allocatable
      ${name}. What is left on a worker must hold ${perNode} replicas. Scaling to zero first keeps old pods
      from blocking the rollout.`,
    alternatives: [
      [
        kubectl(
          app,
          `patch deployment ${app.name} -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'`,
        ),
        request(fitting),
      ],
    ],
    traps: {
      "Request far less than fits": afresh(1),
      "Delete another pod": [kubectl(app, `delete pod ${others[0].name}`), ...afresh(fitting)],
      "Leave it scaled to zero": afresh(fitting).slice(0, -1),
    },
  };
}

function largeInitContainer(draw: Draw): Question {
  const [app] = drawApps(draw);
  const replicas = draw.between(2, 3);
  const memory = draw.pick([128, 256, 512]);
  const initContainers = (amount: string) => [
    { name: "prepare", image: "busybox:1.37", resources: { requests: { memory: amount } } },
  ];
  const fix = patchTemplate(app, { initContainers: initContainers(`${memory}Mi`) });
  const request = `${TEMPLATE}.initContainers[0].resources.requests.memory`;
  return {
    text: say`No pod of the Deployment ${app.name} in the namespace ${app.namespace} is scheduled. Each of
      its containers is meant to request ${`${memory}Mi`} of memory.

      Find the mistake and fix it, so that all ${replicas} replicas run.`,
    cluster: [
      ...clusterOf(app, alike(drawWorkers(draw, 2))),
      deployment(app, replicas, {
        ...requesting({ memory: `${memory}Mi` }),
        initContainers: initContainers(`${memory}Gi`),
      }),
    ],
    goals: [
      replicasRun(2, app, replicas),
      {
        points: 2,
        text: say`Both containers request ${`${memory}Mi`}`,
        expect: rolledOut(app, replicas, {
          [request]: `${memory}Mi`,
          [request.replace("initC", "c")]: `${memory}Mi`,
        }),
      },
    ],
    ...onlyResourcesOf(app),
    solution: [
      showWarnings(app),
      kubectl(app, `get deployment ${app.name} -o yaml | grep -E 'ontainers:|memory:'`),
      fix,
      showPods(app),
    ],
    explain: say`A pod requests the sum of its containers or its largest init container, whichever is
      more. This init container asked for ${"Gi"} in place of ${"Mi"}.`,
    alternatives: [[scale(app, 0), fix, scale(app, replicas)]],
    traps: {
      "Remove the init container": [patchTemplate(app, { initContainers: null })],
      "Pick any amount that fits": [patchTemplate(app, { initContainers: initContainers("1Gi") })],
    },
  };
}

function onlyResourcesOf(app: App) {
  return {
    rule: say`Change only the resources of ${app.name}. Leave the nodes and the other pods alone.`,
    allow: mayChange(app, ["containers.resources", "initContainers.resources"]),
  };
}
