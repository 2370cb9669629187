import { kubectl } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { drawApps, drawLabels, drawTaints, drawWorkers } from "../names.ts";
import { alike, clusterOf, pod, priorityClass, requesting } from "../objects.ts";
import { type Answer, type Question, say, type Topic } from "../question.ts";

export const queries: Topic = {
  title: "Reading the cluster",
  lesson: "pending",
  reference: "reference/kubectl/jsonpath",
  variants: { taintedNodes, podsByPriority, nodeOfLargestPod, pendingPods },
};

const NAMES = "-o jsonpath='{.items[*].metadata.name}'";

function taintedNodes(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 6);
  const [effect, ...otherEffects] = draw.shuffled(["NoExecute", "PreferNoSchedule"]);
  const taints = drawTaints(draw, effect);
  const count = draw.between(2, 3);
  const words = workers.slice(0, count);
  const path = "tainted.txt";
  const list = `kubectl get nodes -o jsonpath='{range .items[*]}{.metadata.name}{" "}{.spec.taints[*].effect}{"\\n"}{end}'`;
  return written(
    { path, words },
    {
      text: say`Write the names of all nodes that have a taint with the effect ${effect} to ${`~/${path}`},
      and nothing else.`,
      cluster: clusterOf(app, {
        ...alike(workers),
        ...Object.fromEntries(words.map((name, i) => [name, { taints: [taints[i]] }])),
        [workers[1]]: { taints: [{ ...taints[4], effect: "NoSchedule" }, taints[1]] },
        [workers[4]]: { taints: [{ ...taints[3], effect: otherEffects[0] }] },
      }),
      solution: [list, `${list} | grep ${effect} | cut -d' ' -f1 > ${path}`],
      explain: say`${"range"} prints a line for each node, and ${"[*]"} takes all of its taints.`,
      traps: {
        "Look at each node's first taint only": [
          `${list.replace("taints[*]", "taints[0]")} | grep ${effect} | cut -d' ' -f1 > ${path}`,
        ],
      },
    },
  );
}

function podsByPriority(draw: Draw): Question {
  const apps = drawApps(draw).slice(0, draw.between(4, 6));
  const [app] = apps;
  const values = [50, 900, 1000, 7500, 20_000, 100_000];
  const classes = draw.shuffled(["a", "b", "c", "d", "e", "f"]).map((letter) => `class-${letter}`);
  const words = apps.map(({ name }) => name);
  const path = "by-priority.txt";
  return written(
    { path, words, inOrder: true },
    {
      text: say`Write the names of the pods in the namespace ${app.namespace} to ${`~/${path}`}, ordered by
      their priority, lowest first. Write nothing else.`,
      cluster: [
        ...clusterOf(app, alike(drawWorkers(draw, 2))),
        ...classes.map((name, rank) => priorityClass(name, values[rank])),
        ...draw.shuffled(apps.map((one, rank) => pod(one, { priorityClassName: classes[rank] }))),
      ],
      solution: [kubectl(app, `get pods --sort-by=.spec.priority ${NAMES} > ${path}`)],
      explain: say`Admission copies the value of a pod's class to ${"spec.priority"}, and ${"--sort-by"} takes
      any field.`,
      traps: {
        "Put the highest first": [`echo ${words.toReversed().join(" ")} > ${path}`],
        "Write the whole table": [kubectl(app, `get pods --sort-by=.spec.priority > ${path}`)],
      },
    },
  );
}

function nodeOfLargestPod(draw: Draw): Question {
  const apps = drawApps(draw).slice(0, 5);
  const [app] = apps;
  const workers = drawWorkers(draw, 3);
  const [resource, amounts] = draw.pick([
    ["cpu", ["2", "1500m", "900m", "250m", "1"]],
    ["memory", ["2Gi", "1536Mi", "900Mi", "256Mi", "1Gi"]],
  ] as const);
  const path = "largest.txt";
  const field = `.spec.containers[0].resources.requests.${resource}`;
  const columns = "-o custom-columns=POD:.metadata.name,NODE:.spec.nodeName --no-headers";
  const sorted = kubectl(app, `get pods --sort-by='${field}' ${columns}`);
  return written(
    { path, words: [app.name, workers[0]], inOrder: true },
    {
      text: say`Find the pod in the namespace ${app.namespace} with the largest ${resource} request.

      Write its name, a space, and the name of its node to ${`~/${path}`}.`,
      cluster: [
        ...clusterOf(app, alike(workers)),
        ...draw.shuffled(
          apps.map((one, i) =>
            pod(one, { nodeName: workers[i % 3], ...requesting({ [resource]: amounts[i] }) }),
          ),
        ),
      ],
      solution: [`${sorted} | tail -1 > ${path}`],
      explain: say`${"--sort-by"} compares quantities by their value, whatever their units are.`,
      traps: {
        "Compare the numbers without their units": [`echo ${apps[1].name} ${workers[1]} > ${path}`],
      },
    },
  );
}

function pendingPods(draw: Draw): Question {
  const apps = drawApps(draw).slice(0, 6);
  const [app] = apps;
  const [{ key, values }] = drawLabels(draw);
  const count = draw.between(2, 3);
  const path = "no-room.txt";
  const shapeOf = (index: number) => {
    if (index < count)
      return requesting(draw.pick<Record<string, string>>([{ cpu: "6" }, { memory: "12Gi" }]));
    return index === 5 ? {} : { nodeSelector: { [key]: values[index % 3] } };
  };
  const list = kubectl(
    app,
    `get pods -o jsonpath='{range .items[*]}{.metadata.name}{" "}{.status.conditions[?(@.type=="PodScheduled")].message}{"\\n"}{end}'`,
  );
  return written(
    { path, words: apps.slice(0, count).map(({ name }) => name) },
    {
      text: say`Several pods in the namespace ${app.namespace} are Pending.

      Write to ${`~/${path}`} the names of those that wait because no worker has enough cpu or memory.
      Write nothing else.`,
      cluster: [
        ...clusterOf(app, alike(drawWorkers(draw, 2))),
        ...draw.shuffled(apps.map((one, index) => pod(one, shapeOf(index)))),
      ],
      solution: [`${list} | grep Insufficient | cut -d' ' -f1 > ${path}`],
      explain: say`The scheduler writes its reason to the pod's condition ${"PodScheduled"}, as well as to an
      event.`,
      traps: {
        "List every Pending pod": [
          kubectl(app, `get pods --field-selector=status.phase=Pending ${NAMES} > ${path}`),
        ],
      },
    },
  );
}

type Particular = Pick<Question, "text" | "cluster" | "solution" | "explain" | "traps">;

function written(answer: Omit<Answer, "points">, question: Particular): Question {
  const { path, words } = answer;
  return {
    ...question,
    goals: [
      {
        points: 0,
        text: "The cluster has the nodes that it began with",
        expect: {
          kind: "Node",
          count: question.cluster.filter(({ kind }) => kind === "Node").length,
        },
      },
    ],
    answer: { ...answer, points: 4 },
    rule: "Change nothing in the cluster.",
    allow: [],
    solution: [...question.solution, `cat ${path}`],
    alternatives: [words.map((word) => `echo ${word} >> ${path}`)],
  };
}
