import { kubectl, patch, scale, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { object, podsOf, rolledOut, staysReady } from "../goals.ts";
import type { Allowance } from "../../lessons/lesson.ts";
import { type App, drawApps, drawWorkers } from "../names.ts";
import { alike, budget, clusterOf, daemonSet, deployment, pod } from "../objects.ts";
import { type Question, say, type ScoredGoal, type Topic } from "../question.ts";

export const drain: Topic = {
  title: "Draining a node",
  lesson: "drain",
  reference: "tasks/administer-cluster/safely-drain-node",
  variants: { stubbornPods, tightBudget, nowhereToGo },
};

function stubbornPods(draw: Draw): Question {
  const [app, agent, loner] = drawApps(draw);
  const workers = drawWorkers(draw, 3);
  const [target] = workers;
  const hasScratch = draw.pick([true, false]);
  const volumes = hasScratch ? { volumes: [{ name: "scratch", emptyDir: {} }] } : undefined;
  const flags = `--ignore-daemonsets --force${hasScratch ? " --delete-emptydir-data" : ""}`;
  return {
    text: say`The node that runs the pod ${loner.name}, in the namespace ${app.namespace}, needs a new
      kernel.

      Make that node unschedulable, and evict every pod from it that can be evicted. Nothing on it
      needs to be saved.`,
    cluster: [
      ...clusterOf(app, alike(workers)),
      pod(loner, { nodeName: target }),
      daemonSet(agent),
      deployment(app, 4, volumes),
    ],
    goals: [
      cordoned(target),
      { ...movedOff(app, target), points: 2 },
      {
        points: 1,
        text: say`${loner.name} is evicted`,
        expect: { ...podsOf(loner), node: target, count: 0 },
      },
    ],
    rule: "Change no other node, and no workload.",
    allow: [mayDrain(target), { kind: "Pod", delete: true }],
    solution: [
      kubectl(app, `get pod ${loner.name} -o wide`),
      `kubectl drain ${target} ${flags}`,
      showPods(app),
    ],
    explain: say`A drain stops at pods of a DaemonSet, pods without a controller, and pods with an
      ${"emptyDir"}. Its error names the flag for each. A pod without a controller does not come back.`,
    alternatives: [[`kubectl cordon ${target}`, `kubectl drain ${target} ${flags}`]],
    traps: {
      "Only cordon it": [`kubectl cordon ${target}`],
      "Stop at the first error": [`kubectl drain ${target} --ignore-daemonsets`],
      "Delete the node": [`kubectl delete node ${target}`],
    },
  };
}

function tightBudget(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, draw.between(2, 3));
  const [target] = workers;
  const replicas = workers.length;
  const drainIt = `kubectl drain ${target} --ignore-daemonsets`;
  return {
    text: say`Drain the node ${target}.

      The Deployment ${app.name} in the namespace ${app.namespace} has a disruption budget, which must be
      respected at all times. You may change its number of replicas.`,
    cluster: [
      ...clusterOf(app, alike(workers)),
      deployment(app, replicas),
      budget(app, { minAvailable: replicas }),
    ],
    goals: [cordoned(target), { ...movedOff(app, target), points: 6 }, staysReady(app, replicas)],
    rule: "Do not change or delete the budget.",
    allow: [
      mayDrain(target),
      {
        kind: "Deployment",
        name: app.name,
        change: ["spec.replicas", "spec.template.metadata.annotations"],
      },
      { kind: "Pod", delete: true },
    ],
    solution: [kubectl(app, "get pdb"), scale(app, replicas + 1), drainIt, showPods(app)],
    explain: `The budget asks for as many pods as there are, so it allows no eviction. With one more
      replica, the pods can leave one at a time.`,
    alternatives: [
      [drainIt, scale(app, replicas + 1), scale(app, replicas)],
      [`kubectl cordon ${target}`, kubectl(app, `rollout restart deployment ${app.name}`)],
    ],
    traps: {
      "Delete the budget": [kubectl(app, `delete pdb ${app.name}`), drainIt],
      "Loosen the budget": [patch(app, "pdb", { minAvailable: 0 }), drainIt],
      "Use `--disable-eviction`": [`${drainIt} --disable-eviction`],
      "Scale to zero": [scale(app, 0), drainIt],
    },
  };
}

function nowhereToGo(draw: Draw): Question {
  const [app] = drawApps(draw);
  const [target, done] = drawWorkers(draw, 2);
  const replicas = draw.between(2, 4);
  const drainIt = `kubectl drain ${target} --ignore-daemonsets`;
  const uncordon = `kubectl uncordon ${done}`;
  return {
    text: say`A colleague is upgrading the workers one by one. They have finished ${done}, and ${target} is
      next.

      Drain ${target}. All ${replicas} replicas of the Deployment ${app.name} in the namespace
      ${app.namespace} must run afterwards, and its disruption budget must be respected.`,
    cluster: [
      ...clusterOf(app, { [target]: {}, [done]: { cordoned: true } }),
      deployment(app, replicas),
      budget(app, { maxUnavailable: 1 }),
    ],
    goals: [
      cordoned(target),
      {
        points: 5,
        text: say`All ${replicas} replicas of ${app.name} run on ${done}`,
        expect: [{ ...podsOf(app), node: done }, rolledOut(app, replicas)],
      },
      staysReady(app, replicas - 1),
    ],
    rule: "Do not change the Deployment, its budget or the control plane node.",
    allow: [mayDrain("worker-*"), { kind: "Pod", delete: true }],
    solution: ["kubectl get nodes", uncordon, drainIt, showPods(app)],
    explain: say`${done} was still cordoned, so the first evicted pod would stay Pending, and the budget
      would then block the rest.`,
    alternatives: [[drainIt, uncordon]],
    traps: {
      "Drain and walk away": [drainIt],
      "Use `--disable-eviction`": [uncordon, `${drainIt} --disable-eviction`],
      "Delete the budget": [kubectl(app, `delete pdb ${app.name}`), uncordon, drainIt],
    },
  };
}

function cordoned(name: string): ScoredGoal {
  return {
    points: 1,
    text: say`${name} is unschedulable`,
    expect: object("Node", { name }, { "spec.unschedulable": true }),
  };
}

function movedOff(app: App, node: string) {
  return {
    text: say`No pod of ${app.name} is on ${node}, and all are running`,
    expect: [
      { ...podsOf(app), node, count: 0 },
      { ...podsOf(app), phase: "Running" },
    ],
  };
}

function mayDrain(name: string): Allowance {
  return { kind: "Node", name, drain: true, change: ["spec.unschedulable"] };
}
