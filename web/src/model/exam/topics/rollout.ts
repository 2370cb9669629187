import type { Manifest, Step } from "../../../engine/scenario.ts";
import {
  kubectl,
  patch,
  patchTemplate,
  scale,
  setRequests,
  showPods,
  showWarnings,
} from "../commands.ts";
import type { Draw } from "../draw.ts";
import { mayChange, replicasRun, staysReady } from "../goals.ts";
import { type App, drawApps, drawLabels, drawWorkers, HOSTNAME } from "../names.ts";
import {
  alike,
  awayFromPods,
  clusterOf,
  deployment,
  type PodShape,
  requesting,
} from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const rollout: Topic = {
  title: "A stuck rollout",
  lesson: "surge",
  reference: "concepts/workloads/controllers/deployment",
  variants: { noFreeNode, noFreeCpu, badRevision },
};

function noFreeNode(draw: Draw): Question {
  return noRoomToSurge(draw, (app) => ({
    shape: awayFromPods(app, HOSTNAME),
    cause: "Its anti-affinity allows one pod on each worker, and each has one.",
    trap: { "Remove the anti-affinity": [patchTemplate(app, { affinity: null })] },
  }));
}

function noFreeCpu(draw: Draw): Question {
  return noRoomToSurge(draw, (app) => ({
    shape: requesting({ cpu: `${draw.between(21, 35) * 100}m` }),
    cause: "Each pod requests more than half of a worker's cpu.",
    trap: { "Lower the request": [setRequests(app, "cpu=100m")] },
  }));
}

type Obstacle = (app: App) => { shape: PodShape; cause: string; trap: Question["traps"] };

function noRoomToSurge(draw: Draw, obstacle: Obstacle): Question {
  const [old] = drawApps(draw);
  const app = { ...old, image: `${old.image}-alpine` };
  const workers = drawWorkers(draw, draw.between(2, 4));
  const replicas = workers.length;
  const { shape, cause, trap } = obstacle(app);
  const rolling = (maxSurge: number, maxUnavailable: number) => ({
    strategy: { rollingUpdate: { maxSurge, maxUnavailable } },
  });
  const change = (spec: Manifest) => patch(app, "deployment", spec);
  return {
    text: say`The Deployment ${app.name} in the namespace ${app.namespace} is being updated to
      ${app.image}, and the rollout is stuck.

      Get it to finish, in a way that later rollouts do too. At most one of its ${replicas} replicas may
      be unavailable at a time.`,
    cluster: [...clusterOf(app, alike(workers)), deployment(old, replicas, shape, rolling(1, 0))],
    setup: [{ apply: deployment(app, replicas, shape, rolling(1, 0)) }],
    goals: [
      replicasRun(4, app, replicas),
      {
        points: 3,
        text: "The next rollout finishes too",
        trial: { after: [templateStep(app, { terminationGracePeriodSeconds: 5 })] },
        expect: replicasRun(0, app, replicas).expect,
        missed: "Another change of the template got stuck in the same way.",
      },
      staysReady(app, replicas - 1),
    ],
    rule: "Do not change the pod template or the nodes.",
    allow: mayChange(app, []),
    solution: [showPods(app), showWarnings(app), change(rolling(0, 1)), showPods(app)],
    explain:
      `${cause} ` +
      say`So the extra pod of the rollout fits nowhere, and ${"maxUnavailable: 0"} lets no old pod go
      first. With ${"maxUnavailable: 1"}, an old pod makes room for each new one.`,
    alternatives: [[change(rolling(1, 1))]],
    traps: {
      ...trap,
      "Use the strategy `Recreate`": [
        change({ strategy: { type: "Recreate", rollingUpdate: null } }),
      ],
      "Scale to zero and back": [scale(app, 0), change(rolling(0, 1)), scale(app, replicas)],
    },
  };
}

function badRevision(draw: Draw): Question {
  const [app] = drawApps(draw);
  const [{ key, values }] = drawLabels(draw);
  const workers = drawWorkers(draw, 2);
  const replicas = draw.between(2, 3);
  const good = requesting({ cpu: "200m" });
  const mistakes = draw.shuffled([
    requesting({ cpu: "20" }),
    { nodeSelector: { [key]: values[0] } },
  ]);
  const bad = mistakes.slice(0, draw.between(1, 2));
  const revision = (tag: string, shape: PodShape) =>
    deployment({ ...app, image: app.image + tag }, replicas, { ...good, ...shape });
  const undo = kubectl(app, `rollout undo deployment ${app.name}`);
  return {
    text: say`The latest changes to the Deployment ${app.name} in the namespace ${app.namespace} have left a
      pod that cannot be scheduled.

      Roll it back to the newest revision whose pods can run. All ${replicas} replicas must stay available.`,
    cluster: [...clusterOf(app, alike(workers)), revision("-slim", {})],
    setup: [revision("", {}), ...bad.map((shape, i) => revision(`-rc${i + 1}`, shape))].map(
      (manifest) => ({ apply: manifest }),
    ),
    goals: [
      {
        ...replicasRun(5, app, replicas),
        text: say`All ${replicas} replicas are up to date and ready, with ${app.image}`,
      },
      staysReady(app, replicas),
    ],
    rule: say`Change only ${app.name}. Do not set ${"nodeName"}.`,
    allow: mayChange(app, ["containers", "nodeSelector"]),
    solution: [
      kubectl(app, "get replicasets -o wide"),
      kubectl(app, `rollout history deployment ${app.name} --revision=2`),
      `${undo} --to-revision=2`,
      showPods(app),
    ],
    explain: say`Each revision is a ReplicaSet, and the one that still has ready pods is the last that
      worked. Without ${"--to-revision"}, ${"rollout undo"} goes back by one, whether that worked or not.`,
    alternatives: [
      [
        patchTemplate(app, {
          nodeSelector: null,
          containers: [{ name: app.name, image: app.image, ...good.container }],
        }),
      ],
    ],
    traps: {
      "Go back to the first revision": [`${undo} --to-revision=1`],
      "Scale to zero": [scale(app, 0)],
      ...(bad.length > 1 && { "Go back by one revision": [undo] }),
    },
  };
}

function templateStep({ name, namespace }: App, spec: Manifest): Step {
  return {
    patch: { kind: "Deployment", name, namespace, merge: { spec: { template: { spec } } } },
  };
}
