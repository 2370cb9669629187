// Where a pod wants to be: node affinity, pod affinity and topology spread, with the objects that these read.
import { HOSTNAME, LABELS, ZONE } from "./nodes.mjs";
import { APPS, VERSIONS } from "./pods.mjs";

const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
const TIERS = ["gold", "silver"];

export function nodeSelector({ random }, pod) {
  pod.spec.nodeSelector = Object.fromEntries(
    random.some(Object.entries(LABELS), 1, 1).map(([key, values]) => [key, random.pick(values)]),
  );
}

function nodeRequirement(random) {
  const [key, values] = random.pick(Object.entries(LABELS));
  return random.weighted([
    [6, { key, operator: random.pick(["In", "In", "NotIn"]), values: random.some(values, 1, 2) }],
    [2, { key, operator: random.pick(["Exists", "DoesNotExist"]) }],
    [2, { key: "rack", operator: random.pick(["Gt", "Lt"]), values: [`${random.int(1, 7)}`] }],
  ]);
}

function nodeTerm(random) {
  const matchExpressions = random.times(1, 2, () => nodeRequirement(random));
  const matchFields = random.times(1, random.chance(0.2) ? 2 : 1, () => ({
    key: "metadata.name",
    operator: random.pick(["In", "In", "In", "NotIn"]),
    values: [`node-${random.int(1, 6)}`],
  }));
  return random.weighted([
    [14, { matchExpressions }],
    [4, { matchFields }],
    [2, { matchExpressions, matchFields }],
    [1, {}],
  ]);
}

export function nodeAffinityRules(random) {
  const isRequired = random.chance(0.6);
  return {
    [REQUIRED]: isRequired
      ? { nodeSelectorTerms: random.times(1, 2, () => nodeTerm(random)) }
      : undefined,
    [PREFERRED]: random.maybe(
      isRequired ? 0.4 : 1,
      random.times(1, 3, () => ({ weight: random.int(1, 100), preference: nodeTerm(random) })),
    ),
  };
}

export function nodeAffinity({ random }, pod) {
  (pod.spec.affinity ??= {}).nodeAffinity = nodeAffinityRules(random);
}

export function podSelector(random, app = random.pick(APPS)) {
  return random.weighted([
    [12, { matchLabels: { app } }],
    [
      4,
      {
        matchExpressions: [
          {
            key: "app",
            operator: random.pick(["In", "In", "NotIn"]),
            values: random.some(APPS, 1, 2),
          },
        ],
      },
    ],
    [1, { matchExpressions: [{ key: "app", operator: "Exists" }] }],
    [1, {}],
    [1, undefined],
  ]);
}

function podTerm(random) {
  const labelSelector = podSelector(random);
  const scope = random.weighted([
    [10, {}],
    [2, { namespaces: random.some(["default", "shop", "lab"], 1, 2) }],
    [2, { namespaceSelector: {} }],
    [
      2,
      {
        namespaceSelector: { matchLabels: { tier: random.pick(TIERS) } },
        namespaces: random.maybe(0.4, ["default"]),
      },
    ],
    [
      1,
      {
        namespaceSelector: {
          matchExpressions: [{ key: "tier", operator: "NotIn", values: [random.pick(TIERS)] }],
        },
      },
    ],
  ]);
  const keys =
    labelSelector &&
    random.maybe(0.2, { [random.pick(["matchLabelKeys", "mismatchLabelKeys"])]: ["version"] });
  return {
    labelSelector,
    topologyKey: random.pick([HOSTNAME, HOSTNAME, ZONE, ZONE, "rack"]),
    ...scope,
    ...keys,
  };
}

function podAffinityRules(random) {
  const isRequired = random.chance(0.55);
  return {
    [REQUIRED]: isRequired
      ? random.times(1, random.chance(0.25) ? 2 : 1, () => podTerm(random))
      : undefined,
    [PREFERRED]: random.maybe(
      isRequired ? 0.3 : 1,
      random.times(1, 2, () => ({ weight: random.int(1, 100), podAffinityTerm: podTerm(random) })),
    ),
  };
}

export function podAffinity({ random }, pod) {
  (pod.spec.affinity ??= {}).podAffinity = podAffinityRules(random);
}

export function podAntiAffinity({ random }, pod) {
  (pod.spec.affinity ??= {}).podAntiAffinity = podAffinityRules(random);
}

export function spreadRules(random) {
  return random.some([ZONE, HOSTNAME, "rack"], 1, 2).map((topologyKey) => {
    const isHard = random.chance(0.6);
    return {
      topologyKey,
      maxSkew: random.pick([1, 1, 1, 2, 3]),
      whenUnsatisfiable: isHard ? "DoNotSchedule" : "ScheduleAnyway",
      minDomains: random.maybe(isHard ? 0.3 : 0, random.int(2, 5)),
      nodeAffinityPolicy: random.maybe(0.3, random.pick(["Honor", "Ignore"])),
      nodeTaintsPolicy: random.maybe(0.4, random.pick(["Honor", "Honor", "Ignore"])),
    };
  });
}

export function spread({ random }, pod) {
  pod.spec.topologySpreadConstraints = spreadRules(random).map((rule) => {
    const labelSelector = podSelector(
      random,
      random.chance(0.85) ? pod.metadata.labels.app : undefined,
    );
    return {
      ...rule,
      labelSelector,
      matchLabelKeys: labelSelector && random.maybe(0.25, ["version"]),
    };
  });
}

/** Crowds pods into one app, so that skew builds up. */
export function sameApp(_, pod) {
  pod.metadata.labels.app = APPS[0];
}

export function addNamespaces(draft) {
  for (const name of draft.random.some(["shop", "lab"], 1, 2))
    draft.add("v1", "Namespace", { name, labels: { tier: draft.random.pick(TIERS) } });
}

export function relabelNamespace(draft) {
  const namespace = draft.any("Namespace");
  if (namespace)
    draft.patch(namespace, { metadata: { labels: { tier: draft.random.pick(TIERS) } } });
}

export function addService(draft) {
  const { random } = draft;
  const selector = random.weighted([
    [5, { app: random.pick(APPS) }],
    [2, { version: random.pick(VERSIONS) }],
    [1, undefined],
  ]);
  draft.add("v1", "Service", draft.name("service"), { spec: { clusterIP: "None", selector } });
}

export function addOwners(draft) {
  const { random } = draft;
  for (const app of APPS) {
    const kind = random.pick(["ReplicaSet", "ReplicaSet", "StatefulSet", "ReplicationController"]);
    const template = {
      metadata: { labels: { app } },
      spec: { containers: [{ name: "app", image: "app:1" }] },
    };
    const selector = random.pick([
      { matchLabels: { app } },
      { matchExpressions: [{ key: "app", operator: "In", values: [app, "other"] }] },
    ]);
    if (kind === "ReplicationController")
      draft.add("v1", kind, app, { spec: { replicas: 0, selector: { app }, template } });
    else
      draft.add("apps/v1", kind, app, {
        spec: {
          replicas: 0,
          selector,
          template,
          serviceName: kind === "StatefulSet" ? app : undefined,
        },
      });
  }
}

export function owned(draft, pod) {
  const name = pod.metadata.labels.app;
  const [owner] = ["ReplicaSet", "StatefulSet", "ReplicationController"].flatMap((kind) =>
    draft.all(kind, ({ metadata }) => metadata.name === name),
  );
  if (owner)
    pod.metadata.ownerReferences = [
      {
        apiVersion: owner.apiVersion,
        kind: owner.kind,
        name,
        uid: `uid-of-${name}`,
        controller: draft.random.chance(0.9),
      },
    ];
}
