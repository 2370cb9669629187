// A real control plane with its controllers, and stand-ins for what runs outside of it: the kubelet,
// a storage driver and a webhook.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { createServer, request } from "node:https";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { fromCache } from "../../../wasm/toolchain/paths.mjs";
import { ControlPlane, until } from "../real/control-plane.mjs";
import { DRIVER, SIDECAR, volumeIn, ZONE } from "./objects.mjs";

const MERGE = "application/merge-patch+json";
// The packages of older releases have no kubectl.
const KUBECTL = join(fromCache("kubernetes-1.34.3"), "bin");
const CONTROLLERS = [
  ...["deployment", "replicaset", "replicationcontroller", "statefulset", "daemonset", "job"],
  ...["disruption", "garbagecollector", "persistentvolume-binder", "ephemeral-volume"],
  ...["pvc-protection", "pv-protection", "resource-claim-controller"],
];
/** By API, in an order in which nothing is made again. */
const NAMESPACED = [
  ["apis/apps/v1", "deployments statefulsets daemonsets"],
  ["apis/batch/v1", "cronjobs jobs"],
  ["apis/apps/v1", "replicasets"],
  ["api/v1", "replicationcontrollers pods persistentvolumeclaims limitranges serviceaccounts"],
  ["apis/policy/v1", "poddisruptionbudgets"],
  ["apis/scheduling.k8s.io/v1alpha2", "podgroups"],
  ["apis/storage.k8s.io/v1", "csistoragecapacities"],
  ["apis/resource.k8s.io/v1", "resourceclaims resourceclaimtemplates"],
];
const CLUSTER_WIDE = [
  ["api/v1", "nodes persistentvolumes"],
  ["apis/storage.k8s.io/v1", "storageclasses csinodes csidrivers"],
  ["apis/node.k8s.io/v1", "runtimeclasses"],
  ["apis/scheduling.k8s.io/v1", "priorityclasses"],
  ["apis/resource.k8s.io/v1", "deviceclasses resourceslices"],
];

const unlessRefused = (error) =>
  error.code >= 400 && error.code < 500 ? undefined : Promise.reject(error);

export class LiveCluster {
  pods = new Map();
  changedAt = 0;
  /** While set, the webhook refuses every dry run. */
  refusesDryRuns = false;
  #holdsPods = false;
  #watches = [];

  static async start(release, featureGates) {
    const cluster = Object.assign(new LiveCluster(), { featureGates });
    cluster.plane = await ControlPlane.start(release, {
      withoutAdmission: ["TaintNodesByCondition"],
      featureGates,
    });
    cluster.api = cluster.plane.api;
    let isCollecting = false;
    cluster.manager = cluster.plane.spawn(
      "kube-controller-manager",
      [
        ...["--kubeconfig=kubeconfig", "--leader-elect=false", "--secure-port=0", "-v=2"],
        ...["--kube-api-qps=500", "--kube-api-burst=500", "--pvclaimbinder-sync-period=1s"],
        `--controllers=${CONTROLLERS}`,
      ],
      (line) => (isCollecting ||= line.includes("Proceeding to collect garbage")),
    );
    await cluster.restartScheduler();
    await until("kube-controller-manager", () => isCollecting);
    await cluster.#serveWebhook();
    cluster.#watch("pods", (pod, isGone) => cluster.#actAsKubelet(pod, isGone));
    cluster.#watch(
      "persistentvolumeclaims",
      (claim, isGone) => isGone || cluster.#provision(claim),
    );
    return cluster;
  }

  /** A new scheduler tries every Pending pod, as the old one would at its five-minute flush. */
  async restartScheduler() {
    await this.scheduler?.stop();
    this.scheduler = await this.plane.startScheduler({
      config: { podInitialBackoffSeconds: 1, podMaxBackoffSeconds: 1 },
      featureGates: this.featureGates,
      flags: ["--secure-port=0", "-v=3"],
    });
  }

  /** Runs the text in `sh`, in `folder`, with a kubectl that knows only this cluster. */
  shell(text, folder) {
    const env = {
      PATH: KUBECTL + delimiter + process.env.PATH,
      HOME: this.plane.dir,
      KUBECONFIG: join(this.plane.dir, "kubeconfig"),
      GOGC: "off",
    };
    return new Promise((resolve) => {
      execFile("sh", ["-c", text], { cwd: folder, env, timeout: 60_000 }, (error, stdout, stderr) =>
        resolve({ failed: Boolean(error), stdout, stderr }),
      );
    });
  }

  newFolder() {
    return mkdtempSync(join(this.plane.dir, "user-"));
  }

  /** While it holds them, deleted pods stay terminating. */
  holdPods(holds) {
    this.#holdsPods = holds;
    for (const pod of this.pods.values()) this.#actAsKubelet(pod, false);
  }

  #watch(resource, react) {
    const options = {
      ...this.api.options,
      path: `/api/v1/${resource}?watch=1&resourceVersion=0&timeoutSeconds=86400`,
      headers: { authorization: `Bearer ${this.api.token}` },
    };
    const watch = request(options, (response) => {
      createInterface({ input: response })
        .on("error", () => {})
        .on("line", (line) => {
          const { type, object } = JSON.parse(line);
          if (type === "ERROR") throw new Error(`watching ${resource}: ${object.message}`);
          this.changedAt = Date.now();
          react(object, type === "DELETED");
        });
    });
    this.#watches.push(watch.on("error", () => {}).end());
  }

  #actAsKubelet(pod, isGone) {
    const { uid, name, namespace, deletionGracePeriodSeconds } = pod.metadata;
    if (isGone) return void this.pods.delete(uid);
    this.pods.set(uid, pod);
    if (!pod.spec.nodeName) return;
    const path = `/api/v1/namespaces/${namespace}/pods/${name}`;
    if (deletionGracePeriodSeconds > 0 && !this.#holdsPods) {
      this.api
        .request("DELETE", path, { gracePeriodSeconds: 0, preconditions: { uid } })
        .catch(unlessRefused);
    } else if (pod.status.phase === "Pending") {
      const now = new Date().toISOString();
      const conditions = [{ type: "Ready", status: "True", lastTransitionTime: now }];
      const patch = { metadata: { uid }, status: { phase: "Running", startTime: now, conditions } };
      this.api
        .request("PATCH", `${path}/status`, patch, "application/strategic-merge-patch+json")
        .catch(unlessRefused);
    }
  }

  async #provision({ metadata: { name, namespace, uid, annotations = {} }, spec }) {
    const selected = annotations["volume.kubernetes.io/selected-node"];
    if (
      spec.volumeName ||
      !selected ||
      annotations["volume.kubernetes.io/storage-provisioner"] !== DRIVER
    )
      return;
    const node = await this.api.request("GET", `/api/v1/nodes/${selected}`).catch(unlessRefused);
    if (!node) return;
    const volume = volumeIn(`pvc-${uid}`, node.metadata.labels[ZONE], {
      storageClassName: spec.storageClassName,
      capacity: spec.resources.requests,
      claimRef: { name, namespace, uid },
    });
    await this.api.request("POST", "/api/v1/persistentvolumes", volume).catch(unlessRefused);
  }

  /** It gives a sidecar to each pod that has the label `mesh`. */
  async #serveWebhook() {
    const [cert, key] = ["crt", "key"].map((end) =>
      readFileSync(join(this.plane.dir, "certs", `apiserver.${end}`)),
    );
    // Closing an idle connection would race with the next call on it.
    const options = { cert, key, keepAliveTimeout: 0 };
    this.webhook = createServer(options, async (incoming, outgoing) => {
      const { apiVersion, kind, request } = await json(incoming);
      const { metadata, spec } = request.object;
      const response = { uid: request.uid, allowed: !(request.dryRun && this.refusesDryRuns) };
      if (metadata.labels?.mesh && spec.containers?.every(({ name }) => name !== SIDECAR.name)) {
        const patch = [{ op: "add", path: "/spec/containers/-", value: SIDECAR }];
        Object.assign(response, { patchType: "JSONPatch", patch: btoa(JSON.stringify(patch)) });
      }
      outgoing.setHeader("content-type", "application/json");
      outgoing.end(JSON.stringify({ apiVersion, kind, response }));
    }).listen(0, "127.0.0.1");
    await once(this.webhook, "listening");
    const resources = ["pods", "persistentvolumeclaims", "jobs", "resourceclaims", "podgroups"];
    await this.api.request(
      "POST",
      "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations",
      {
        metadata: { name: "mesh" },
        webhooks: [
          {
            name: "mesh.example.com",
            clientConfig: {
              url: `https://127.0.0.1:${this.webhook.address().port}`,
              caBundle: cert.toString("base64"),
            },
            rules: [{ operations: ["CREATE"], apiGroups: ["*"], apiVersions: ["*"], resources }],
            admissionReviewVersions: ["v1"],
            sideEffects: "None",
          },
        ],
      },
    );
  }

  /** Removes the namespace, and all that the check has made outside of it. */
  async wipe(namespace) {
    this.holdPods(false);
    const empty = async (path) => {
      const options = { gracePeriodSeconds: 0, propagationPolicy: "Background" };
      const query = path.endsWith("priorityclasses")
        ? "?fieldSelector=metadata.name!=system-node-critical,metadata.name!=system-cluster-critical"
        : "";
      const { items = [] } =
        (await this.api.request("DELETE", path + query, options).catch(unlessRefused)) ?? {};
      for (const { metadata } of items.filter((item) => item.metadata.finalizers)) {
        await this.api
          .request("PATCH", `${path}/${metadata.name}`, { metadata: { finalizers: null } }, MERGE)
          .catch(unlessRefused);
      }
      return items.length;
    };
    // A namespace that is being deleted takes no new objects.
    const home = `/api/v1/namespaces/${namespace}`;
    const ending = await this.api.request("DELETE", home);
    const paths = [
      ...NAMESPACED.flatMap(([api, kinds]) =>
        kinds.split(" ").map((kind) => `/${api}/namespaces/${namespace}/${kind}`),
      ),
      ...CLUSTER_WIDE.flatMap(([api, kinds]) => kinds.split(" ").map((kind) => `/${api}/${kind}`)),
    ];
    let left = paths;
    await until("an empty cluster", async () => {
      const counts = await Promise.all(left.map(empty));
      left = left.filter(
        (path, index) => counts[index] > 0 || (path.endsWith("/pods") && this.pods.size > 0),
      );
      return left.length === 0;
    });
    await this.api.request("PUT", `${home}/finalize`, { ...ending, spec: { finalizers: [] } });
  }

  async stop() {
    for (const watch of this.#watches) watch.destroy();
    this.webhook.close().closeAllConnections();
    await Promise.all([this.scheduler.stop(), this.manager.stop()]);
    await this.plane.stop();
  }
}
