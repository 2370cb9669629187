// Plays stories on a real control plane with kube-controller-manager, and a stand-in for the kubelet.
import { request } from "node:https";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { ControlPlane, until } from "../oracle/real/control-plane.mjs";
import { describe, describeRefusals, Passage } from "./sight.mjs";
import { millis, StandInKubelet } from "./stand-in-kubelet.mjs";

export const RELEASE = "1.34.3";

const CONTROLLERS = `deployment replicaset statefulset daemonset job ttl-after-finished disruption
  garbagecollector podgc nodelifecycle taint-eviction-controller persistentvolume-binder
  ephemeral-volume pvc-protection resourcequota`.split(/\s+/);

const MANAGER_FLAGS = [
  "--kubeconfig=kubeconfig",
  "--leader-elect=false",
  "--secure-port=0",
  "--kube-api-qps=500",
  "--kube-api-burst=500",
  `--controllers=${CONTROLLERS}`,
  // Nothing sends heartbeats, so a node is as ready as the story says.
  "--node-monitor-grace-period=24h",
  "--node-startup-grace-period=24h",
  "--node-monitor-period=500ms",
  "--node-eviction-rate=100",
  "--pvclaimbinder-sync-period=1s",
];

const DRAIN_FLAGS = ["--ignore-daemonsets", "--delete-emptydir-data", "--force"];
/** kubectl asks again every five seconds. */
const QUIET_IN_A_DRAIN_MS = 7000;
const MERGE = "application/merge-patch+json";
const STRATEGIC = "application/strategic-merge-patch+json";
const EVENTS = "/api/v1/namespaces/default/events";

const KINDS = {
  ResourceQuota: ["v1", "namespaces/default/resourcequotas"],
  LimitRange: ["v1", "namespaces/default/limitranges"],
  Deployment: ["apps/v1", "namespaces/default/deployments"],
  ReplicaSet: ["apps/v1", "namespaces/default/replicasets"],
  StatefulSet: ["apps/v1", "namespaces/default/statefulsets"],
  DaemonSet: ["apps/v1", "namespaces/default/daemonsets"],
  Job: ["batch/v1", "namespaces/default/jobs"],
  Pod: ["v1", "namespaces/default/pods"],
  PodDisruptionBudget: ["policy/v1", "namespaces/default/poddisruptionbudgets"],
  PersistentVolumeClaim: ["v1", "namespaces/default/persistentvolumeclaims"],
  PersistentVolume: ["v1", "persistentvolumes"],
  StorageClass: ["storage.k8s.io/v1", "storageclasses"],
  PriorityClass: ["scheduling.k8s.io/v1", "priorityclasses"],
  Node: ["v1", "nodes"],
  RuntimeClass: ["node.k8s.io/v1", "runtimeclasses"],
};

function pathOf(kind, ...below) {
  const [apiVersion, collection] = KINDS[kind];
  return [apiVersion === "v1" ? "/api" : "/apis", apiVersion, collection, ...below].join("/");
}

const unless =
  (...codes) =>
  (error) => {
    if (!codes.includes(error.code)) throw error;
  };

export class RealCluster {
  #plane;
  #api;
  #programs = [];
  #drains = [];
  #kubelet;
  #watch;
  #pods = new Map();
  #changedAt = 0;
  #passage;
  #refusals;

  async start() {
    this.#plane = await ControlPlane.start(RELEASE);
    this.#api = this.#plane.api;
    this.#kubelet = new StandInKubelet(this.#api);
    let synced = 0;
    this.#programs = [
      await this.#plane.startScheduler({ flags: ["--secure-port=0", "-v=3"] }),
      this.#plane.spawn("kube-controller-manager", MANAGER_FLAGS, (line) => {
        if (line.includes("Caches are synced")) synced++;
      }),
    ];
    await until("kube-controller-manager", () => synced >= 10);
    this.#watchPods();
  }

  get plane() {
    return this.#plane;
  }

  /** Resolves once nothing has happened to a pod for a while. */
  quiet() {
    return this.#settle({});
  }

  async stop() {
    this.#watch.destroy();
    this.#kubelet.stop();
    await Promise.all(this.#programs.map((program) => program.stop()));
    await this.#plane.stop();
  }

  /** For each step, the cluster's first: the lines that a user has `seen`, and a dump of the objects. */
  async play(story) {
    const [seen, dumps] = [[], []];
    try {
      for (const step of [{ apply: story.cluster, wait: story.clusterWait }, ...story.steps]) {
        this.#passage = new Passage([...this.#pods.values()]);
        this.#refusals = [];
        await this.#act(step);
        await (step.wait ? sleep(millis(step.wait)) : this.#settle(story));
        dumps.push(await this.#dump());
        const { items: events } = await this.#api.request("GET", EVENTS);
        seen.push([
          ...describe(dumps.at(-1), story),
          ...this.#passage.lines(story),
          ...describeRefusals(this.#refusals, events, story),
        ]);
      }
    } finally {
      await this.#wipe();
    }
    return { seen, dumps };
  }

  #watchPods() {
    const headers = { authorization: `Bearer ${this.#api.token}` };
    // The cache of a cluster without pods never catches up with the latest version.
    const path = "/api/v1/pods?watch=1&resourceVersion=0&timeoutSeconds=86400";
    const hear = (line) => {
      const { type, object: pod } = JSON.parse(line);
      if (type === "ERROR") throw new Error(`The watch of pods failed: ${pod.message}`);
      if (type === "DELETED") this.#pods.delete(pod.metadata.uid);
      else this.#pods.set(pod.metadata.uid, pod);
      this.#changedAt = Date.now();
      this.#passage?.see([...this.#pods.values()]);
      this.#kubelet.see(pod, type === "DELETED");
    };
    // Stopping breaks the connection.
    const ignore = () => {};
    this.#watch = request({ ...this.#api.options, path, headers }, (response) =>
      createInterface({ input: response }).on("error", ignore).on("line", hear),
    );
    this.#watch.on("error", ignore).end();
  }

  async #act({ apply = [], patch, delete: removal, drain, evict }) {
    const noteRefusal = (error) => {
      unless(403)(error);
      this.#refusals.push(error.message);
    };
    for (const object of [apply].flat()) await this.#apply(object).catch(noteRefusal);
    if (patch) await this.#patch(patch).catch(noteRefusal);
    if (removal) await this.#delete(removal);
    if (evict) await this.#evict(evict);
    if (drain) {
      const command = ["--kubeconfig=kubeconfig", "--cache-dir=cache", "drain", drain.node];
      this.#drains.push(this.#plane.spawn("kubectl", [...command, ...DRAIN_FLAGS]));
    }
  }

  async #apply(object) {
    const created = await this.#api
      .request("POST", `${pathOf(object.kind)}?fieldValidation=Strict`, object)
      .catch(unless(409));
    if (!created) await this.#api.request("PUT", pathOf(object.kind, object.metadata.name), object);
    if (object.kind === "ResourceQuota") await this.#awaitQuota(object.metadata.name);
  }

  /** A quota holds only once its controller has written its status. */
  async #awaitQuota(name) {
    await until("a quota's status", async () => {
      const { spec, status } = await this.#api.request("GET", pathOf("ResourceQuota", name));
      return isDeepStrictEqual(spec.hard, status?.hard);
    });
    // Admission's cache lags behind.
    await sleep(300);
  }

  async #patch({ kind, name, merge: { status, ...rest } }) {
    if (kind === "Pod" && rest.spec?.containers)
      return this.#api.request("PATCH", pathOf(kind, name, "resize"), rest, STRATEGIC);
    if (Object.keys(rest).length) await this.#api.request("PATCH", pathOf(kind, name), rest, MERGE);
    if (status) await this.#api.request("PATCH", pathOf(kind, name, "status"), { status }, MERGE);
  }

  #delete({ kind, name, graceful }) {
    const options = {
      propagationPolicy: "Background",
      gracePeriodSeconds: graceful ? undefined : 0,
    };
    return this.#api.request("DELETE", pathOf(kind, name), options);
  }

  /** A budget refuses with 429, and two budgets with 500. */
  #evict({ name }) {
    const eviction = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name } };
    return this.#api
      .request("POST", pathOf("Pod", name, "eviction"), eviction)
      .catch(unless(429, 500));
  }

  #settle({ quiet = 2500 }) {
    const needed = this.#drains.some((drain) => drain.alive()) ? QUIET_IN_A_DRAIN_MS : quiet;
    this.#changedAt = Date.now();
    return until(
      "a quiet cluster",
      () => this.#kubelet.isIdle && Date.now() - this.#changedAt > needed,
    );
  }

  async #dump() {
    const lists = Object.entries(KINDS).map(async ([kind, [apiVersion]]) => {
      const { items } = await this.#api.request("GET", pathOf(kind));
      for (const { metadata } of items) delete metadata.managedFields;
      return items.map((item) => ({ apiVersion, kind, ...item }));
    });
    return (await Promise.all(lists))
      .flat()
      .filter(({ metadata }) => !metadata.name.startsWith("system-"));
  }

  async #wipe() {
    this.#passage = undefined;
    await Promise.all(this.#drains.splice(0).map((drain) => drain.stop()));
    await until("an empty cluster", async () => {
      const left = await this.#dump();
      for (const { kind, metadata } of left) {
        const target = { kind, name: metadata.name };
        await this.#delete(target).catch(unless(404, 409));
        if (metadata.finalizers)
          await this.#patch({ ...target, merge: { metadata: { finalizers: null } } }).catch(
            unless(404),
          );
      }
      return left.length === 0;
    });
    await this.#api.request("DELETE", EVENTS);
    // The controllers' caches lag behind.
    await sleep(1000);
  }
}
