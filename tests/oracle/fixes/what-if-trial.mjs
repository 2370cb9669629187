// One drain or one scale-up on a fresh copy of a running cluster, beside our answer for its dump.
import { isDeepStrictEqual } from "node:util";
import { ask } from "../../diagnosis/ask.mjs";
import { runningManifests, workloadOf } from "../../diagnosis/running-clusters.mjs";
import {
  ClusterCopy,
  controllerOf,
  isRunning,
  isWaiting,
  keyOf,
  itemsOf,
} from "./cluster-copy.mjs";

/** kubectl asks again every five seconds, and a budget may let four pods go one by one. */
const DRAIN_SECONDS = 28;
/** The binder, the scheduler's wait for volumes and its backoff each take a second. A Job backs off for long. */
const SETTLING = { quietMilliseconds: 2500, seconds: 150 };
const OTHER_ORDERS = 30;

const isUnschedulable = (pod) => isWaiting(pod) && pod.status.conditions?.[0].status === "False";
const hasFailed = ({ status }) => status.conditions?.some(({ type }) => type === "Failed");

/** "w1 moved" for each pod. Replicas are alike, so it does not matter which of them it is. */
function outcomesOf(answer) {
  const outcomes = "moved returned stranded blocked stuck lost victims unjudged staying".split(" ");
  return outcomes
    .flatMap((name) => answer[name].map((each) => `${workloadOf(each.pod ?? each)} ${name}`))
    .sort();
}

/** Each question gives a `verdict`, and the `ours` and `real` that it compared. */
export class WhatIfTrial extends ClusterCopy {
  constructor(live, seed) {
    super(live);
    Object.assign(this, runningManifests(seed));
    this.workloads = this.manifests.filter(({ spec }) => spec?.template);
    // The stand-in kubelet refuses no pod, so every pod must pass the scheduler.
    for (const { spec = {} } of this.manifests) delete (spec.template?.spec ?? spec).nodeName;
  }

  async load() {
    await this.begin();
    for (const manifest of this.manifests) await this.create(manifest);
    await this.#settle();
    this.dump = itemsOf(await this.saveDump());
    this.before = this.dump.filter(({ kind }) => kind === "Pod");
  }

  async drain() {
    const inUse = new Set(this.before.flatMap(({ spec }) => spec.nodeName ?? []));
    const nodes = this.random.some([...inUse].sort(), 1, 2);
    // A budget that has no status yet makes one request try again for far longer than --timeout.
    const limits = `--timeout=${DRAIN_SECONDS}s --request-timeout=${DRAIN_SECONDS}s`;
    const flags = `--force --ignore-daemonsets ${limits}`;
    // Given several nodes, kubectl would drain one after the other.
    const drains = nodes.map((node) => `kubectl drain ${node} ${flags} &`).join(" ");
    await this.run(`kubectl cordon ${nodes.join(" ")} && { ${drains} wait; }`);
    await this.#settle();
    const real = outcomesOf(await this.#seenAfterDrain(nodes));
    const ours = outcomesOf(await ask(this.dump, "drain", { nodes }));
    if (isDeepStrictEqual(ours, real)) return { verdict: "agree", ours, real };

    // Evictions race, and ties between nodes are broken at random.
    for (let seed = 1; seed <= OTHER_ORDERS; seed++) {
      const cluster = this.random.some(this.dump, this.dump.length, this.dump.length);
      if (isDeepStrictEqual(outcomesOf(await ask({ cluster, seed }, "drain", { nodes })), real))
        return { verdict: "agree in another order", ours, real };
    }
    const { items } = await this.api.request("GET", `/api/v1/namespaces/${this.namespace}/events`);
    const story = items
      .filter(({ reason }) => ["Scheduled", "FailedScheduling", "Preempted"].includes(reason))
      .map(
        ({ involvedObject, message, eventTime }) =>
          `${eventTime} ${involvedObject.name}: ${message}`,
      );
    return { verdict: "differ", ours, real, story: [`draining ${nodes}`, ...story.sort()] };
  }

  /** Scales up by what is said to fit, and then by one more. */
  async capacity() {
    // Scaling up would preempt, which a count never does; or would first have to catch up.
    const owners = this.workloads.filter(
      (each) =>
        each.spec.replicas === this.#podsOf(each).filter(isRunning).length &&
        !each.spec.template.spec.priorityClassName,
    );
    if (owners.length === 0) return { verdict: "no workload to scale" };
    const owner = this.random.pick(owners);
    const { kind, metadata, spec } = owner;
    const pod = keyOf(this.#podsOf(owner)[0]);
    const { copies, message } = await ask(this.dump, "capacity", { pod });
    for (const more of [copies, copies + 1]) {
      const target = `${kind}/${metadata.name} -n ${this.namespace}`;
      await this.run(`kubectl scale ${target} --replicas=${spec.replicas + more}`);
      await this.#settle();
    }
    const pods = this.#podsOf(owner);
    const ours = { copies, message };
    const real = {
      copies: pods.filter(isRunning).length - spec.replicas,
      // The rest is about preemption.
      message: pods.find(isWaiting)?.status.conditions[0].message.replace(/\. .*/, "."),
    };
    return { verdict: isDeepStrictEqual(ours, real) ? "agree" : "differ", ours, real };
  }

  #podsOf({ metadata }) {
    return this.pods.filter((pod) => workloadOf(keyOf(pod)) === metadata.name);
  }

  #settle() {
    return this.settle(async () => {
      if (!this.pods.every((pod) => isRunning(pod) || isUnschedulable(pod)))
        return "a pod is on its way";
      for (const workload of this.workloads) {
        if (await this.#lacksPods(workload)) return `${workload.metadata.name} lacks pods`;
      }
    }, SETTLING);
  }

  async #lacksPods(workload) {
    const stored = await this.fetch(workload);
    const { spec, status } = stored;
    const pods = this.#podsOf(workload);
    if (hasFailed(stored)) return false;
    if (spec.podManagementPolicy === "OrderedReady" && pods.some(isWaiting)) return false;
    return pods.length !== (spec.replicas ?? spec.parallelism ?? status.desiredNumberScheduled);
  }

  /** What became of the pods, in the form of our answer. */
  async #seenAfterDrain(nodes) {
    const seen = { moved: [], returned: [], stranded: [], blocked: [], stuck: [], lost: [] };
    Object.assign(seen, { victims: [], unjudged: [], staying: [] });
    const known = new Set(this.before.map(({ metadata }) => metadata.uid));
    const placed = this.pods.filter((pod) => !known.has(pod.metadata.uid) && isRunning(pod));
    const outcomeOf = async (pod) => {
      const owner = controllerOf(pod);
      const remains = this.live.pods.has(pod.metadata.uid);
      if (!nodes.includes(pod.spec.nodeName)) return remains ? undefined : "victims";
      if (remains) return owner?.kind === "DaemonSet" ? "staying" : "blocked";
      if (!owner) return "lost";
      if (owner.kind === "Job" && hasFailed(await this.fetch({ ...owner, metadata: owner })))
        return "lost";
      const index = placed.findIndex((other) =>
        owner.kind === "StatefulSet"
          ? keyOf(other) === keyOf(pod)
          : controllerOf(other)?.uid === owner.uid,
      );
      if (index < 0) return "stranded";
      return nodes.includes(placed.splice(index, 1)[0].spec.nodeName) ? "returned" : "moved";
    };
    for (const pod of this.before.filter(isRunning)) seen[await outcomeOf(pod)]?.push(keyOf(pod));
    return seen;
  }
}
