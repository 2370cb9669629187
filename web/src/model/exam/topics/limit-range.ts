import type { Manifest } from "../../../engine/scenario.ts";
import { apply, kubectl, setRequests, showPods, showWarnings } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { mayChange, object, podsOf, replicasRun, rolledOut } from "../goals.ts";
import { type App, drawApps, drawWorkers } from "../names.ts";
import { alike, clusterOf, deployment, namespaced, pod } from "../objects.ts";
import { type Question, say, type Topic } from "../question.ts";

export const limitRange: Topic = {
  title: "Limit ranges",
  lesson: "quotas",
  reference: "concepts/policy/limit-range",
  variants: { giveDefaults, withinBounds },
};

const RESOURCES = [
  { name: "cpu", amount: (steps: number) => `${steps * 100}m` },
  { name: "memory", amount: (steps: number) => `${steps * 64}Mi` },
];

function giveDefaults(draw: Draw): Question {
  const [app] = drawApps(draw);
  const { name, amount } = draw.pick(RESOURCES);
  const [request, limit] = [amount(draw.between(1, 3)), amount(draw.between(4, 8))];
  const replicas = draw.between(2, 3);
  const create = (item: Manifest) => apply(rangeIn(app, item));
  const defaults = { defaultRequest: { [name]: request }, default: { [name]: limit } };
  const restart = kubectl(app, `rollout restart deployment ${app.name}`);
  const given = {
    [`spec.containers[0].resources.requests.${name}`]: request,
    [`spec.containers[0].resources.limits.${name}`]: limit,
  };
  const newcomer = { ...app, name: "newcomer" };
  return {
    text: say`Create a LimitRange ${"bounds"} in the namespace ${app.namespace}. A container there that
      states no resources must get a ${name} request of ${request} and a limit of ${limit}.

      Then make sure that the pods of the Deployment ${app.name} have these values too.`,
    cluster: [...clusterOf(app, alike(drawWorkers(draw, 2))), deployment(app, replicas)],
    goals: [
      {
        points: 3,
        text: say`${"bounds"} gives a new pod that request and that limit`,
        trial: { after: [{ apply: pod(newcomer) }] },
        expect: [
          object(
            "LimitRange",
            { ...app, name: "bounds" },
            { "spec.limits[any].type": "Container" },
          ),
          object("Pod", newcomer, given),
        ],
        missed: say`It needs ${"defaultRequest"} for the request, and ${"default"} for the limit.`,
      },
      {
        points: 2,
        text: say`The ${replicas} pods of ${app.name} have them`,
        expect: [{ ...podsOf(app), fields: given }, rolledOut(app, replicas)],
      },
    ],
    rule: say`Do not write resources into the template of ${app.name}.`,
    allow: mayChange(app, []),
    solution: [
      create(defaults),
      restart,
      kubectl(app, "describe pods | grep -A3 Limits | head -4"),
    ],
    explain:
      "Defaults are filled in when a pod is created. Running pods get them only by being replaced.",
    alternatives: [[create(defaults), kubectl(app, `delete pods -l app=${app.name}`)]],
    traps: {
      "Leave the running pods as they are": [create(defaults)],
      "Give only `default`": [create({ default: defaults.default }), restart],
      "Set the Deployment's resources": [create(defaults), setRequests(app, `${name}=${request}`)],
    },
  };
}

function withinBounds(draw: Draw): Question {
  const [app] = drawApps(draw);
  const { name, amount } = draw.pick(RESOURCES);
  const [least, most] = [draw.between(2, 4), draw.between(6, 9)];
  const replicas = draw.between(2, 3);
  const resources = { requests: { [name]: amount(1) }, limits: { [name]: amount(12) } };
  const set = (request: number, limit: number) =>
    `${setRequests(app, `${name}=${amount(request)}`)} --limits=${name}=${amount(limit)}`;
  return {
    text: say`The Deployment ${app.name} in the namespace ${app.namespace} has no pods.

      Get its ${replicas} replicas running, with the smallest ${name} request and the largest ${name}
      limit that the namespace allows.`,
    cluster: [
      ...clusterOf(app, alike(drawWorkers(draw, 2))),
      rangeIn(app, { min: { [name]: amount(least) }, max: { [name]: amount(most) } }),
      deployment(app, replicas, { container: { resources } }),
    ],
    goals: [
      replicasRun(2, app, replicas),
      {
        points: 3,
        text: say`Each pod has the request ${amount(least)} and the limit ${amount(most)}`,
        expect: {
          ...podsOf(app),
          requests: { [name]: amount(least) },
          fields: { [`spec.containers[0].resources.limits.${name}`]: amount(most) },
        },
      },
    ],
    rule: say`Change only the resources of ${app.name}.`,
    allow: mayChange(app, ["containers.resources"]),
    solution: [
      showWarnings(app),
      kubectl(app, "get limitrange -o yaml"),
      set(least, most),
      showPods(app),
    ],
    explain: say`A LimitRange's ${"min"} bounds the request, and its ${"max"} bounds the limit. The
      Deployment is accepted, but each of its pods is refused.`,
    alternatives: [[set(least + 1, most), set(least, most)]],
    traps: {
      "Delete the LimitRange": [kubectl(app, "delete limitrange bounds"), set(least, most)],
      "Make the request equal to the limit": [set(most, most)],
    },
  };
}

function rangeIn({ namespace }: App, item: Manifest): Manifest {
  const limits = [{ type: "Container", ...item }];
  return namespaced("v1", "LimitRange", { name: "bounds", namespace }, { limits });
}
