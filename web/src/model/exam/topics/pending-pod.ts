import type { Manifest } from "../../../engine/scenario.ts";
import { toYaml } from "../../actions/commands.ts";
import { kubectl, replace, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { object, podRuns } from "../goals.ts";
import { type App, drawApps, drawLabels, drawTaints, drawWorkers } from "../names.ts";
import { clusterOf, pod, type PodShape, requesting } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const pendingPod: Topic = {
  title: "A Pending pod",
  lesson: "pending",
  reference: "tasks/debug/debug-application/debug-pods",
  variants: {
    selectorAndToleration: (draw) => troubleshoot(draw, ["selector", "toleration"]),
    unitAndAnother: (draw) => troubleshoot(draw, ["unit", draw.pick(["selector", "toleration"])]),
    schedulerAndAnother: (draw) =>
      troubleshoot(draw, ["scheduler", draw.pick(["selector", "toleration", "unit"])]),
    gateAndAnother: (draw) =>
      troubleshoot(draw, ["gate", draw.pick(["selector", "toleration", "unit"])]),
  },
};

type Cause = "selector" | "toleration" | "unit" | "scheduler" | "gate";

/** What it does to the pod, the `sed` script that takes it out of the file, and why it matters. */
interface Mistake {
  shape: PodShape;
  script: string;
  explain: string;
}

function troubleshoot(draw: Draw, causes: Cause[]): Question {
  const [app] = drawApps(draw);
  const [target, second, third] = drawWorkers(draw, 3);
  const [{ key, values }] = drawLabels(draw);
  const [taint] = drawTaints(draw);
  const millicores = draw.between(2, 9) * 100;
  const nodeSelector = { [key]: values[0] };
  const right = { nodeSelector, tolerations: [taint], ...requesting({ cpu: `${millicores}m` }) };
  const shouted = values[0].toUpperCase();
  const mistakes: Record<Cause, Mistake> = {
    selector: {
      shape: { nodeSelector: { [key]: shouted } },
      script: `s/${key}: ${shouted}/${key}: ${values[0]}/`,
      explain: say`Labels are case-sensitive, so no node matches ${shouted}.`,
    },
    toleration: {
      shape: { tolerations: [{ ...taint, effect: "NoExecute" }] },
      script: "s/NoExecute/NoSchedule/",
      explain: say`The toleration has the effect ${"NoExecute"}, and the taint has ${"NoSchedule"}.`,
    },
    unit: {
      shape: requesting({ cpu: `${millicores}` }),
      script: `s/cpu: .*/cpu: ${millicores}m/`,
      explain: say`Without ${"m"}, the request is for ${millicores} whole cores.`,
    },
    scheduler: {
      shape: { schedulerName: "batch-scheduler" },
      script: "/schedulerName/d",
      explain: say`No scheduler has the name ${"batch-scheduler"}, so the pod has no events at all.`,
    },
    gate: {
      shape: { schedulingGates: [{ name: "example.com/approval" }] },
      script: "/schedulingGates/d; /approval/d",
      explain: "A scheduling gate keeps the pod from being tried at all.",
    },
  };
  const made = causes.map((cause) => mistakes[cause]);
  const broken = made.reduce<PodShape>((shape, mistake) => ({ ...shape, ...mistake.shape }), right);
  const path = `${app.name}.yaml`;
  const edits = made.map(({ script }) => `sed -i '${script}' ${path}`);
  const reapply = `kubectl replace --force -f ${path}`;
  return {
    text: say`The pod ${app.name} in the namespace ${app.namespace} is Pending. Its manifest is in
      ${`~/${path}`}, and may have more than one mistake.

      The pod should request ${millicores} millicores, and select the nodes with
      ${`${key}=${values[0]}`}. Get it running.`,
    cluster: [
      ...clusterOf(app, {
        [target]: { labels: nodeSelector, taints: [taint] },
        [second]: { labels: { [key]: values[1] } },
        [third]: { labels: { [key]: values[2] } },
      }),
      pod(app, broken),
    ],
    files: { [path]: toYaml(pod(app, broken)) },
    goals: [podRuns(4, app, target), runsAsMeant(app, nodeSelector, `${millicores}m`)],
    rule: say`Change only the pod. You may delete it and create it again. Do not set ${"nodeName"}.`,
    allow: [{ kind: "Pod", name: app.name, change: FIXABLE.map((field) => `spec.${field}`) }],
    solution: [
      kubectl(app, `describe pod ${app.name} | tail -4`),
      ...edits,
      reapply,
      showPods(app),
    ],
    explain: `${made.map(({ explain }) => explain).join(" ")}

      An event names only the first problem on each node. Most of a pod's spec cannot be changed, so the
      pod is replaced.`,
    alternatives: [[replace(pod(app, right))]],
    traps: {
      "Fix only one mistake": [edits[0], reapply],
      "Set `nodeName`": [replace(pod(app, { ...right, nodeName: target }))],
      "Remove the request": [replace(pod(app, { nodeSelector, tolerations: [taint] }))],
      "Remove the taint": [`kubectl taint node ${target} ${taint.key}-`, ...edits, reapply],
    },
  };
}

const FIXABLE = [
  "nodeSelector",
  "tolerations",
  "containers.resources",
  "schedulerName",
  "schedulingGates",
];

function runsAsMeant(app: App, nodeSelector: Manifest, cpu: string) {
  return {
    points: 3,
    text: say`It runs with its selector, and requests ${cpu}`,
    expect: object("Pod", app, {
      "spec.nodeSelector": { equals: nodeSelector },
      "spec.containers[0].resources.requests.cpu": cpu,
      "status.phase": "Running",
    }),
  };
}
