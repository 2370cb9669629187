import type { Manifest } from "../../../engine/scenario.ts";
import { apply, showLabels, showPods } from "../commands.ts";
import type { Draw } from "../draw.ts";
import { object, ONLY_CREATE, podRuns } from "../goals.ts";
import { type App, drawApps, drawLabels, drawWorkers } from "../names.ts";
import { clusterOf, pod, PREFERRED, REQUIRED, requirement } from "../objects.ts";
import { type Question, say, type ScoredGoal, type Topic } from "../question.ts";

export const preferredAffinity: Topic = {
  title: "Preferred node affinity",
  lesson: "weights",
  reference: "concepts/scheduling-eviction/assign-pod-node",
  variants: { twoPreferences, requireAndPrefer },
};

const NODE_AFFINITY = "spec.affinity.nodeAffinity";

interface Preference {
  key: string;
  value: string;
  weight: number;
}

function twoPreferences(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 3);
  const [first, second] = drawLabels(draw);
  const strong = { key: first.key, value: first.values[0], weight: draw.between(6, 10) * 10 };
  const weak = { key: second.key, value: second.values[0], weight: draw.between(1, 4) * 10 };
  const [one, other] = draw.shuffled([strong, weak]);
  const preferences = [preferring(one), preferring(other)];
  const create = (nodeAffinity: Manifest, more = {}) =>
    apply(pod(app, { affinity: { nodeAffinity }, ...more }));
  const runs = podRuns(2, app, workers[0]);
  const unrestricted = object("Pod", app, {
    [`${NODE_AFFINITY}.${REQUIRED}`]: { exists: false },
    "spec.nodeSelector": { exists: false },
  });
  return {
    text: say`Create a pod ${app.name} in the namespace ${app.namespace}, with the image ${app.image}.

      It should prefer nodes with ${`${one.key}=${one.value}`}, with the weight ${one.weight}, and nodes
      with ${`${other.key}=${other.value}`}, with the weight ${other.weight}. It must still be able to
      run on a node that has neither.`,
    cluster: clusterOf(app, {
      [workers[0]]: { labels: { [strong.key]: strong.value, [weak.key]: second.values[1] } },
      [workers[1]]: { labels: { [strong.key]: first.values[1], [weak.key]: weak.value } },
      [workers[2]]: {},
    }),
    goals: [
      prefers(app, one),
      prefers(app, other),
      {
        ...runs,
        text: `${runs.text}, and requires no label`,
        expect: [runs.expect, unrestricted].flat(),
      },
    ],
    ...ONLY_CREATE,
    solution: [showLabels(one.key, other.key), create({ [PREFERRED]: preferences }), showPods(app)],
    explain: `Each preference adds its weight to the nodes that match it. A preference rules out no
      node, and other scores can outweigh it.`,
    alternatives: [[create({ [PREFERRED]: preferences.toReversed() })]],
    traps: {
      "Add a `nodeSelector`": [
        create({ [PREFERRED]: preferences }, { nodeSelector: { [strong.key]: strong.value } }),
      ],
      "Swap the weights": [
        create({
          [PREFERRED]: [
            preferring({ ...one, weight: other.weight }),
            preferring({ ...other, weight: one.weight }),
          ],
        }),
      ],
    },
  };
}

function requireAndPrefer(draw: Draw): Question {
  const [app] = drawApps(draw);
  const workers = drawWorkers(draw, 4);
  const [first, second] = drawLabels(draw);
  const wish = { key: second.key, value: second.values[0], weight: draw.between(2, 9) * 10 };
  const needed = requirement(first.key, "In", first.values[0]);
  const labels = (one: number, other: number) => ({
    labels: { [first.key]: first.values[one], [second.key]: second.values[other] },
  });
  const create = (required: Manifest[], preferences: Preference[]) => {
    const nodeAffinity = {
      [REQUIRED]: { nodeSelectorTerms: [{ matchExpressions: required }] },
      ...(preferences.length > 0 && { [PREFERRED]: preferences.map(preferring) }),
    };
    return apply(pod(app, { affinity: { nodeAffinity } }));
  };
  const solution = create([needed], [wish]);
  return {
    text: say`Create a pod ${app.name} in the namespace ${app.namespace}, with the image ${app.image}.

      Use node affinity, so that it requires a node with ${`${first.key}=${first.values[0]}`}. Among
      those it should prefer one with ${`${wish.key}=${wish.value}`}, with the weight ${wish.weight}.`,
    cluster: clusterOf(app, {
      [workers[0]]: labels(0, 0),
      [workers[1]]: labels(0, 1),
      [workers[2]]: labels(1, 0),
      [workers[3]]: labels(2, 2),
    }),
    goals: [
      {
        points: 2,
        text: say`It requires ${`${first.key}=${first.values[0]}`}, and nothing else`,
        expect: object("Pod", app, {
          [`${NODE_AFFINITY}.${REQUIRED}.nodeSelectorTerms[*].matchExpressions`]: {
            equals: [needed],
          },
        }),
      },
      prefers(app, wish),
      podRuns(2, app, workers[0]),
    ],
    ...ONLY_CREATE,
    solution: [showLabels(first.key, second.key), solution, showPods(app)],
    explain:
      "The required terms filter the nodes. The preferred ones then score those that are left.",
    alternatives: [
      [apply(pod(app)), `kubectl delete pod ${app.name} -n ${app.namespace}`, solution],
    ],
    traps: {
      "Require both labels": [create([needed, requirement(wish.key, "In", wish.value)], [])],
      "Leave out the preference": [create([needed], [])],
    },
  };
}

function preferring({ key, value, weight }: Preference): Manifest {
  return { weight, preference: { matchExpressions: [requirement(key, "In", value)] } };
}

function prefers(app: App, preference: Preference): ScoredGoal {
  const { key, value, weight } = preference;
  return {
    points: 2,
    text: say`It prefers ${`${key}=${value}`} with the weight ${weight}`,
    expect: object("Pod", app, {
      [`${NODE_AFFINITY}.${PREFERRED}[any]`]: { equals: preferring(preference) },
    }),
  };
}
