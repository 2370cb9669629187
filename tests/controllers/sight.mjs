// What a user sees of a cluster, as lines of text. The engine and the real cluster are both read
// through this. Generated names differ between them, so pods go by their `app` and `v` labels.

const FIGURES = {
  Deployment: "replicas updatedReplicas readyReplicas availableReplicas",
  StatefulSet: "replicas readyReplicas updatedReplicas currentReplicas",
  DaemonSet:
    "desiredNumberScheduled currentNumberScheduled numberReady updatedNumberScheduled numberMisscheduled",
  Job: "active succeeded failed",
  PodDisruptionBudget: "disruptionsAllowed currentHealthy desiredHealthy expectedPods",
};

const condition = (object, type) => object.status?.conditions?.find((each) => each.type === type);
const holds = (object, type) => condition(object, type)?.status === "True";
const isReady = (pod) => holds(pod, "Ready");
const isTerminating = (pod) => Boolean(pod.metadata.deletionTimestamp);
export const hasEnded = (pod) => ["Succeeded", "Failed"].includes(pod.status?.phase);
const isActive = (pod) => !hasEnded(pod) && !isTerminating(pod);
const ownerKind = (pod) => pod.metadata.ownerReferences?.[0].kind;
const appOf = (pod) => pod.metadata.labels?.app;

function tally(items) {
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The cluster as it stands. */
export function describe(objects, story) {
  const placed = objects.filter(
    (each) => each.kind === "Pod" && each.spec.nodeName && isActive(each),
  );
  const perNode = [...tally(placed.map((pod) => pod.spec.nodeName)).values()];
  const lines = [
    ...objects.flatMap((object) => describeObject(object, story) ?? []),
    ...(story.watch?.includes("conditions") ? objects.flatMap(describeTrouble) : []),
    `pods per node ${perNode.sort((a, b) => b - a)}`,
  ];
  return [...tally(lines.sort())].map(([line, count]) => (count > 1 ? `${count} x ${line}` : line));
}

function describeObject(object, story) {
  const { kind, metadata, spec, status = {} } = object;
  const { name, labels = {} } = metadata;
  if (kind === "Pod") return describePod(object, story);
  if (kind === "ReplicaSet") return `ReplicaSet ${labels.app} v${labels.v} wants ${spec.replicas}`;
  if (kind === "PersistentVolumeClaim") return `claim ${name} ${status.phase ?? "Pending"}`;
  if (kind === "Node" && spec?.taints)
    return `Node ${name} ${spec.taints.map(({ key, effect }) => `${key}:${effect}`).sort()}`;
  if (kind === "ResourceQuota")
    return Object.entries(status.hard).map(
      ([item, hard]) => `quota ${name} ${item} ${status.used[item]} of ${hard}`,
    );
  if (!FIGURES[kind]) return undefined;
  const figures = FIGURES[kind].split(" ").map((key) => `${key}=${status[key] ?? 0}`);
  const outcome = ["Complete", "Failed"].filter((type) => holds(object, type));
  return [kind, name, ...figures, ...outcome].join(" ");
}

const withoutGeneratedName = (message) =>
  message
    .replace(/((?:pods|Pod) "[a-z]+)(-\w{6,10})?-\w{5}"/, '$1-…"')
    .replace(/-\w{6,10}-"/, '-…-"');

function describeTrouble(object) {
  const who = `${object.kind} ${appOf(object) ?? object.metadata.name}`;
  const failure = condition(object, "ReplicaFailure");
  const progress = condition(object, "Progressing");
  return [
    ...(failure ? [`${who} ${failure.reason}: ${withoutGeneratedName(failure.message)}`] : []),
    ...(progress?.status === "False" ? [`${who} ${progress.reason}`] : []),
  ];
}

/** What the API server said to the story's own requests, and what the owners' events say. */
export function describeRefusals(messages, events, { watch = [] }) {
  const failures = events
    .filter(({ reason }) => watch.includes("events") && reason === "FailedCreate")
    .map(({ involvedObject: { kind }, message }) => {
      const own = message.replace("(combined from similar events): ", "");
      return `event of ${kind}: ${withoutGeneratedName(own)}`;
    });
  const refusals = messages.map((text) => `refused: ${text.match(/\S+ "\S+" is forbidden: .*/)}`);
  return [...refusals, ...new Set(failures.sort())];
}

function describePod(pod, { exactNodes }) {
  const { name, labels = {} } = pod.metadata;
  const hasOwnName = [undefined, "StatefulSet"].includes(ownerKind(pod));
  const index = labels["batch.kubernetes.io/job-completion-index"];
  const who = `${hasOwnName ? name : labels.app}${index ? `[${index}]` : ""} v${labels.v ?? ""}`;
  const state = [
    pod.status?.phase ?? "Pending",
    isReady(pod) && "ready",
    isTerminating(pod) && "terminating",
  ];
  const line = `pod ${who} ${state.filter(Boolean).join(" ")}`;
  if (!pod.spec.nodeName) return `${line}: ${condition(pod, "PodScheduled")?.message}`;
  return `${line} ${exactNodes ? `on ${pod.spec.nodeName}` : "bound"}`;
}

/**
 * What happens on the way through a step: how many pods each app is given; its "range", which is the
 * most pods and the fewest ready ones; and the "order" in which StatefulSets make and delete pods.
 */
export class Passage {
  #made = [];
  #range = new Map();
  #order = [];
  #before;

  constructor(pods) {
    this.#before = new Map(pods.map((pod) => [pod.metadata.uid, pod]));
    this.see(pods);
  }

  see(pods) {
    const now = new Map(pods.map((pod) => [pod.metadata.uid, pod]));
    for (const [uid, pod] of this.#before) {
      const leaves = !isTerminating(pod) && (!now.has(uid) || isTerminating(now.get(uid)));
      if (leaves && ownerKind(pod) === "StatefulSet") this.#order.push(`-${pod.metadata.name}`);
    }
    for (const [uid, pod] of now) {
      if (this.#before.has(uid)) continue;
      if (ownerKind(pod) === "StatefulSet") this.#order.push(`+${pod.metadata.name}`);
      if (ownerKind(pod)) this.#made.push(appOf(pod));
    }
    this.#before = now;
    for (const app of new Set([...pods.map(appOf), ...this.#range.keys()])) {
      const active = pods.filter((pod) => appOf(pod) === app && isActive(pod));
      const [most, fewest] = this.#range.get(app) ?? [0, Infinity];
      this.#range.set(app, [
        Math.max(most, active.length),
        Math.min(fewest, active.filter(isReady).length),
      ]);
    }
  }

  lines({ watch = [] }) {
    const made = [...tally(this.#made)].sort().map(([app, count]) => `made ${count} of ${app}`);
    const range = [...this.#range]
      .sort()
      .map(([app, [most, fewest]]) => `${app}: at most ${most} pods, at least ${fewest} ready`);
    return [
      ...made,
      ...(watch.includes("range") ? range : []),
      ...(watch.includes("order") ? [`order ${this.#order.join(" ")}`] : []),
    ];
  }
}
