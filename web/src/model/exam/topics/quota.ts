import { apply, kubectl, patch, scale, setRequests, showPods, showWarnings } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { mayChange, object, podsOf, replicasRun } from "../goals.ts";
import { drawApps, drawWorkers } from "../names.ts";
import { alike, clusterOf, deployment, namespaced, pod, requesting } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const quota: Topic = {
  title: "Resource quotas",
  lesson: "quotas",
  reference: "concepts/policy/resource-quotas",
  variants: { createAndShare, raiseJustEnough },
};

function createAndShare(draw: Draw): Question {
  const [app] = drawApps(draw);
  const replicas = draw.between(2, 5);
  const [cpu, memory] = [draw.between(2, 5) * 100, draw.pick([128, 256, 512])];
  const hard = {
    "requests.cpu": `${cpu * replicas}m`,
    "requests.memory": `${memory * replicas}Mi`,
  };
  const share = { cpu: `${cpu}m`, memory: `${memory}Mi` };
  const named = { ...app, name: "compute" };
  const limits = Object.entries(hard).map(([name, amount]) => `${name}=${amount}`);
  const create = kubectl(app, `create quota compute --hard=${limits.join(",")}`);
  const createPlain = kubectl(
    app,
    `create deployment ${app.name} --image=${app.image} --replicas=${replicas}`,
  );
  return {
    text: say`Create a ResourceQuota ${"compute"} in the namespace ${app.namespace}, which limits
      ${"requests.cpu"} to ${hard["requests.cpu"]} and ${"requests.memory"} to ${hard["requests.memory"]}.

      Then create a Deployment ${app.name} there, with ${replicas} replicas of ${app.image} and the pod
      label ${`app=${app.name}`}. Its pods must share the whole quota equally.`,
    cluster: clusterOf(app, alike(drawWorkers(draw, 2))),
    goals: [
      {
        points: 2,
        text: "The quota has both limits",
        expect: object("ResourceQuota", named, {
          'spec.hard["requests.cpu"]': hard["requests.cpu"],
          'spec.hard["requests.memory"]': hard["requests.memory"],
        }),
      },
      replicasRun(2, app, replicas),
      {
        points: 2,
        text: say`Each pod requests ${share.cpu} cpu and ${share.memory} of memory`,
        expect: { ...podsOf(app), requests: share },
      },
    ],
    rule: "Do not change the nodes.",
    allow: [],
    solution: [
      create,
      apply(deployment(app, replicas, requesting(share))),
      kubectl(app, "get quota,pods"),
    ],
    explain: `Once a quota limits a request, the API server refuses each pod that does not state it. Such
      a pod is not Pending: it does not exist, and its ReplicaSet has the event.`,
    alternatives: [
      [create, createPlain, setRequests(app, `cpu=${share.cpu},memory=${share.memory}`)],
    ],
    traps: {
      "State no requests": [create, createPlain],
      "Create the pods before the quota, with no requests": [createPlain, create],
    },
  };
}

function raiseJustEnough(draw: Draw): Question {
  const [app, other] = drawApps(draw);
  const replicas = draw.between(3, 5);
  const [cpu, memory] = [draw.between(2, 5) * 100, draw.pick([128, 256, 512])];
  const [otherCpu, otherMemory] = [draw.between(1, 6) * 50, draw.pick([64, 192, 320])];
  const forReplicas = (count: number) => ({
    pods: `${count + 1}`,
    "requests.cpu": `${cpu * count + otherCpu}m`,
    "requests.memory": `${memory * count + otherMemory}Mi`,
  });
  const tight = draw.pick(["requests.cpu", "requests.memory", "pods"] as const);
  const hard = { ...forReplicas(replicas + 2), [tight]: forReplicas(replicas - 2)[tight] };
  const needed = forReplicas(replicas)[tight];
  const named = { ...app, name: "team" };
  const raise = (amount: string) => patch(named, "quota", { hard: { [tight]: amount } });
  const enough = Object.entries({ ...hard, [tight]: needed });
  return {
    text: say`The Deployment ${app.name} in the namespace ${app.namespace} should have ${replicas} pods. It
      has fewer, and none is Pending.

      Find the limit that holds it back, and raise it by no more than is needed.`,
    cluster: [
      ...clusterOf(app, alike(drawWorkers(draw, 2))),
      namespaced("v1", "ResourceQuota", named, { hard }),
      pod(other, requesting({ cpu: `${otherCpu}m`, memory: `${otherMemory}Mi` })),
      deployment(app, replicas, requesting({ cpu: `${cpu}m`, memory: `${memory}Mi` })),
    ],
    goals: [
      replicasRun(2, app, replicas),
      {
        points: 3,
        text: say`The quota's ${tight} is ${needed}, and its other limits are as they were`,
        expect: object(
          "ResourceQuota",
          named,
          Object.fromEntries(enough.map(([name, amount]) => [`spec.hard["${name}"]`, amount])),
        ),
      },
    ],
    rule: "Do not change what any pod requests, and leave the other pod alone.",
    allow: [
      { kind: "ResourceQuota", name: named.name, change: ["spec.hard"], recreate: true },
      ...mayChange(app, []),
    ],
    solution: [showWarnings(app), kubectl(app, "describe quota"), raise(needed), showPods(app)],
    explain: say`A quota counts every pod of its namespace, so ${other.name} counts too. A pod that it
      refuses is never created; the ReplicaSet gets a ${"FailedCreate"} event, and tries again later.`,
    alternatives: [[scale(app, 0), raise(needed), scale(app, replicas)]],
    traps: {
      "Delete the quota": [kubectl(app, "delete quota team")],
      "Raise it generously": [raise(forReplicas(replicas + 4)[tight])],
      "Forget the other pod": [raise(forReplicas(replicas - 1)[tight])],
    },
  };
}
