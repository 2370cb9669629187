import { apply, kubectl, patchTemplate, scale, setRequests, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { mayChange, object, replicasRun, staysReady, TEMPLATE, thePod } from "../goals.ts";
import { drawApps, drawWorkers } from "../names.ts";
import { alike, clusterOf, deployment, pod, priorityClass, requesting } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const priority: Topic = {
  title: "Priority and preemption",
  lesson: "budgets",
  reference: "concepts/scheduling-eviction/pod-priority-preemption",
  variants: { classInBetween, lowestThatPreempts, neverPreempt },
};

const CPU = requesting({ cpu: "1500m" });
const SHOW_CLASSES = "kubectl get priorityclasses --sort-by=.value";

/** Two workers, filled by two Deployments of different priority. */
function fullCluster(draw: Draw) {
  const [app, lesser, greater] = drawApps(draw);
  const names = draw.shuffled(["blue", "green", "orange", "purple"]).map((one) => `tier-${one}`);
  const base = draw.between(1, 9) * 100;
  const step = draw.between(1, 5) * 1000;
  const classes = names.map((name, rank) => ({ name, value: base + rank * step }));
  const cluster = [
    ...clusterOf(app, alike(drawWorkers(draw, 2))),
    ...draw.shuffled(classes).map(({ name, value }) => priorityClass(name, value)),
    deployment(greater, 2, { ...CPU, priorityClassName: names[3] }),
    deployment(lesser, 2, { ...CPU, priorityClassName: names[1] }),
  ];
  const showUse = kubectl(
    app,
    "get pods -o custom-columns=NAME:.metadata.name,CLASS:.spec.priorityClassName,PRIORITY:.spec.priority",
  );
  return { app, lesser, greater, classes, cluster, showUse };
}

function classInBetween(draw: Draw): Question {
  const { app, lesser, greater, classes, cluster, showUse } = fullCluster(draw);
  const name = `${app.name}-priority`;
  const margin = draw.between(1, 9) * 10;
  const value = classes[1].value + margin;
  const create = (given: number) => `kubectl create priorityclass ${name} --value=${given}`;
  const use = patchTemplate(app, { priorityClassName: name });
  return {
    text: say`The cluster is full, so the Deployment ${app.name} in the namespace ${app.namespace} is Pending.

      Create a PriorityClass ${name}, whose value is ${margin} above the priority of the pods of
      ${lesser.name}. Have ${app.name} use it, so that both of its replicas run.`,
    cluster,
    setup: [{ apply: deployment(app, 2, CPU) }],
    goals: [
      {
        points: 3,
        text: say`${name} has the value ${value}`,
        expect: object("PriorityClass", { name }, { value }),
      },
      {
        points: 2,
        text: say`${app.name} uses it`,
        expect: object("Deployment", app, { [`${TEMPLATE}.priorityClassName`]: name }),
      },
      replicasRun(2, app, 2),
      staysReady(greater, 2),
    ],
    rule: say`Of what is already there, change only the priority class of ${app.name}.`,
    allow: mayChange(app, ["priorityClassName"]),
    solution: [showUse, create(value), use, showPods(app)],
    explain: say`A pod that fits nowhere may preempt pods of lower priority. The pods of
      ${lesser.name} are evicted, and their replacements are Pending.`,
    alternatives: [[apply(priorityClass(name, value)), use]],
    traps: {
      "Pick any high value": [create(1_000_000), use],
      "Scale the other Deployment down": [create(value), scale(lesser, 0), use],
    },
  };
}

function lowestThatPreempts(draw: Draw): Question {
  const { app, greater, classes, cluster, showUse } = fullCluster(draw);
  const use = (rank: number) => patchTemplate(app, { priorityClassName: classes[rank].name });
  return {
    text: say`The cluster is full, so the Deployment ${app.name} in the namespace ${app.namespace} is Pending.

      Of the priority classes that exist, give it the lowest one with which both of its replicas run.`,
    cluster,
    setup: [{ apply: deployment(app, 2, CPU) }],
    goals: [
      replicasRun(2, app, 2),
      {
        points: 3,
        text: say`It uses ${classes[2].name}`,
        expect: object("Deployment", app, { [`${TEMPLATE}.priorityClassName`]: classes[2].name }),
      },
      staysReady(greater, 2),
    ],
    rule: say`Change only the priority class of ${app.name}.`,
    allow: mayChange(app, ["priorityClassName"]),
    solution: [SHOW_CLASSES, showUse, use(2), showPods(app)],
    explain: "A pod can preempt only pods of lower priority. An equal priority is not enough.",
    alternatives: [[use(1), use(2)]],
    traps: {
      "Use the class of the pods that should give way": [use(1)],
      "Use the highest class": [use(3)],
      "Lower its request": [setRequests(app, "cpu=100m")],
    },
  };
}

function neverPreempt(draw: Draw): Question {
  const { app, lesser, classes, cluster } = fullCluster(draw);
  const name = draw.pick(["first-in-line", "patient", "queue-ahead"]);
  const value = classes[3].value + draw.between(1, 9) * 1000;
  const create = `kubectl create priorityclass ${name} --value=${value}`;
  const createPod = apply(pod(app, { ...CPU, priorityClassName: name }));
  return {
    text: say`Create a PriorityClass ${name} with the value ${value}. Its pods should go ahead of other
      waiting pods, but never evict a running one.

      Then create a pod ${app.name} of that class in the namespace ${app.namespace}, with the image
      ${app.image} and a request of ${"1500m"} cpu. The cluster is full, so it will wait.`,
    cluster,
    goals: [
      {
        points: 3,
        text: say`${name} has the value ${value}, and never preempts`,
        expect: object("PriorityClass", { name }, { value, preemptionPolicy: "Never" }),
      },
      {
        points: 3,
        text: say`${app.name} has that class and that request, and waits for room`,
        expect: {
          ...thePod(app),
          bound: false,
          requests: { cpu: "1500m" },
          fields: { "spec.priorityClassName": name, "spec.containers[0].image": app.image },
        },
      },
      staysReady(lesser, 2),
    ],
    rule: "Do not change what is already there.",
    allow: [],
    solution: [`${create} --preemption-policy=Never`, createPod, showPods(app)],
    explain: say`Priority orders the queue, and it permits preemption. ${"preemptionPolicy: Never"} keeps
      the first and gives up the second.`,
    alternatives: [
      [apply({ ...priorityClass(name, value), preemptionPolicy: "Never" }), createPod],
    ],
    traps: {
      "Keep the default preemption policy": [create, createPod],
      "Leave out the request": [
        `${create} --preemption-policy=Never`,
        apply(pod(app, { priorityClassName: name })),
      ],
    },
  };
}
