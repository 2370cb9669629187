// Small clusters in which a pod of the application `web` waits: a cause, an owner with its update
// strategy, and something that admission does to the pod.
import { Random } from "../generate/random.mjs";
import { CAUSES_ON_ANY_NODE, OTHER_CAUSES } from "./causes.mjs";
import { HOSTNAME, node, object, podSpec, spread, workload } from "./objects.mjs";

const CAUSES = { ...CAUSES_ON_ANY_NODE, ...OTHER_CAUSES };

const replicated =
  (kind, fields) =>
  ({ labels, spec, replicas }) => [workload(kind, "web", labels, spec, { replicas, ...fields })];
const daemons =
  (type) =>
  ({ labels, spec }) => [workload("DaemonSet", "web", labels, spec, { updateStrategy: { type } })];
const bare =
  (metadata) =>
  ({ labels, spec }) => [
    object("v1", "Pod", "web", { spec }, { labels: { app: "web", ...labels }, ...metadata }),
  ];
const jobSpec = ({ labels, spec }) => ({
  template: {
    metadata: { labels: { app: "web", ...labels } },
    spec: { ...spec, restartPolicy: "Never" },
  },
});

/** Each gives the objects that make the pods. The first owns the second. */
const OWNERS = {
  "no owner": bare(),
  "no owner, a finalizer": bare({ finalizers: ["example.com/hold"] }),
  Deployment: replicated("Deployment"),
  "Deployment, paused": replicated("Deployment"),
  "Deployment, no surge": replicated("Deployment", {
    strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } },
  }),
  "Deployment, Recreate": replicated("Deployment", { strategy: { type: "Recreate" } }),
  ReplicaSet: replicated("ReplicaSet"),
  ReplicationController: replicated("ReplicationController"),
  StatefulSet: replicated("StatefulSet"),
  "StatefulSet, Parallel": replicated("StatefulSet", { podManagementPolicy: "Parallel" }),
  "StatefulSet, OnDelete": replicated("StatefulSet", { updateStrategy: { type: "OnDelete" } }),
  "StatefulSet, a partition": replicated("StatefulSet", {
    updateStrategy: { rollingUpdate: { partition: 5 } },
  }),
  "StatefulSet, no rollingUpdate": replicated("StatefulSet", {
    updateStrategy: { type: "RollingUpdate" },
  }),
  DaemonSet: daemons("RollingUpdate"),
  "DaemonSet, OnDelete": daemons("OnDelete"),
  Job: (draft) => [object("batch/v1", "Job", "web", { spec: jobSpec(draft) })],
  CronJob: (draft) => [
    object("batch/v1", "CronJob", "web", {
      spec: { schedule: "0 0 1 1 *", jobTemplate: { spec: jobSpec(draft) } },
    }),
    object("batch/v1", "Job", "web-29433600", { spec: jobSpec(draft) }),
  ],
};

/** The owners whose pods a cause can hold up, where that is not all of them. */
function ownersFor(cause) {
  const several = /^(Deployment|Replica|StatefulSet)/;
  if (cause.startsWith("a surge")) return /^Deployment$/;
  if (cause.startsWith("a template")) return /paused|OnDelete|^StatefulSet($|, a|, no)/;
  if (/replicas|spread/.test(cause)) return several;
  return cause in CAUSES_ON_ANY_NODE ? /./ : /^(?!DaemonSet)/;
}

const limitRange = (limit) =>
  object("v1", "LimitRange", "bounds", { spec: { limits: [{ type: "Container", ...limit }] } });
const priorityClass = (value) =>
  object("scheduling.k8s.io/v1", "PriorityClass", "usual", { value });

const ADMISSIONS = {
  "plain admission"() {},
  "a LimitRange's minimum"(draft) {
    const cpu = draft.spec.containers[0].resources.requests.cpu === "1" ? "750m" : "100m";
    draft.policies.push(limitRange({ min: { cpu } }));
  },
  "a LimitRange's defaults"(draft) {
    draft.policies.push(limitRange({ defaultRequest: { memory: "64Mi" } }));
  },
  "merged label keys"({ spec }) {
    const keys = { matchLabelKeys: ["track"] };
    const podAffinityTerm = {
      labelSelector: { matchLabels: { app: "web" } },
      topologyKey: HOSTNAME,
      ...keys,
    };
    ((spec.affinity ??= {}).podAntiAffinity ??=
      {}).preferredDuringSchedulingIgnoredDuringExecution = [{ weight: 1, podAffinityTerm }];
    spec.topologySpreadConstraints ??= [spread(HOSTNAME, { whenUnsatisfiable: "ScheduleAnyway" })];
    Object.assign(spec.topologySpreadConstraints[0], keys);
  },
  "a stale priority"(draft) {
    draft.spec.priorityClassName ??= "usual";
    draft.policies.push(priorityClass(-10));
    draft.remade = priorityClass(-20);
  },
  "a RuntimeClass"(draft) {
    draft.spec.runtimeClassName = "sandboxed";
    const fields = {
      handler: "sandboxed",
      overhead: { podFixed: { cpu: "50m" } },
      scheduling: { tolerations: [{ key: "sandboxed", operator: "Exists" }] },
    };
    draft.policies.push(object("node.k8s.io/v1", "RuntimeClass", "sandboxed", fields));
  },
  "an injected sidecar"(draft) {
    draft.labels.mesh = "on";
  },
};

/** The causes take turns, so that any run of as many seeds has them all. */
export function stuckCluster(seed, release) {
  const random = new Random(`stuck/${seed}`);
  const causes = Object.keys(CAUSES).filter(
    (name) => release >= "1.34" || !name.includes("device"),
  );
  const cause = causes[seed % causes.length];
  const owner = random.pick(Object.keys(OWNERS).filter((name) => ownersFor(cause).test(name)));
  const admission = random.pick(Object.keys(ADMISSIONS));
  const places = Object.entries({ a: "west", b: "east", c: "north" }).slice(0, random.int(2, 3));
  const draft = {
    random,
    nodes: places.map(([name, zone]) => node(name, zone, `v${release}`)),
    others: [],
    /** Made after the others, so that they bear only on `web`. */
    policies: [],
    labels: { track: "stable" },
    spec: podSpec({ cpu: "200m" }),
    replicas: random.int(1, 2),
    /** Containers that are patched into the template once the first pods have settled. */
    later: undefined,
    /** An object that is then deleted and made again. */
    remade: undefined,
    holdsPods: false,
  };
  CAUSES[cause](draft);
  ADMISSIONS[admission](draft);
  const pauses = owner.endsWith("paused");
  return {
    ...draft,
    title: `${cause}; ${owner}; ${admission}`,
    owners: OWNERS[owner](draft),
    pauses,
  };
}
