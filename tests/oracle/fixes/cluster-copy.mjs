// A fresh copy of a generated cluster on the live control plane, in a namespace of its own.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SAVE_DUMP } from "../../../web/src/input/dump-command.ts";
import { until } from "../real/control-plane.mjs";
import { object } from "./objects.mjs";

export const PATIENCE_SECONDS = 40;

export const isRunning = (pod) => pod.status.phase === "Running" && !pod.metadata.deletionTimestamp;
export const isWaiting = (pod) => !pod.spec.nodeName && !pod.metadata.deletionTimestamp;
export const keyOf = ({ metadata }) => `${metadata.namespace}/${metadata.name}`;
export const controllerOf = ({ metadata }) => metadata.ownerReferences?.[0];

export class ClusterCopy {
  static #count = 0;

  constructor(live) {
    Object.assign(this, { live, api: live.api, folder: live.newFolder() });
    // Controllers and admission remember a namespace's names for a while.
    this.namespace = `shop-${++ClusterCopy.#count}`;
  }

  get pods() {
    return [...this.live.pods.values()];
  }

  async begin() {
    await this.api.request("POST", "/api/v1/namespaces", { metadata: { name: this.namespace } });
    await this.create(object("v1", "ServiceAccount", "default"));
  }

  async end() {
    await this.live.wipe(this.namespace);
    rmSync(this.folder, { recursive: true });
  }

  /** Admission may not yet have seen a class or an account that was just made. */
  async create(manifest) {
    const metadata = { ...manifest.metadata, namespace: this.namespace, uid: undefined };
    const isDone = () =>
      this.api.create({ ...manifest, metadata }).then(
        () => true,
        (error) =>
          error.code === 403 && /not found|was found/.test(error.message)
            ? false
            : Promise.reject(error),
      );
    await until(`${manifest.kind} ${metadata.name}`, isDone, PATIENCE_SECONDS);
  }

  pathOf({ apiVersion, kind, metadata }) {
    const root = apiVersion === "v1" ? "api" : "apis";
    return `/${root}/${apiVersion}/namespaces/${this.namespace}/${kind.toLowerCase()}s/${metadata.name}`;
  }

  fetch(manifest) {
    return this.api.request("GET", this.pathOf(manifest));
  }

  async run(command) {
    const { failed, stderr } = await this.live.shell(command, this.folder);
    if (failed) throw new Error(`the command failed: ${stderr}`);
  }

  /** The text that the documented command saves. */
  async saveDump() {
    await this.run(SAVE_DUMP);
    return readFileSync(join(this.folder, "dump.json"), "utf8");
  }

  /** Waits until `objection` has none, and the cluster is quiet. */
  async settle(objection, { quietMilliseconds = 300, seconds = PATIENCE_SECONDS } = {}) {
    let last;
    const isQuiet = () => Date.now() - this.live.changedAt > quietMilliseconds;
    const holds = async () => isQuiet() && !(last = await objection()) && isQuiet();
    await until("the cluster", holds, seconds).catch((error) => {
      const places = this.pods.map(
        ({ metadata, spec, status }) =>
          `${metadata.name}: ${spec.nodeName ?? status.conditions?.[0].message}`,
      );
      throw new Error([last ?? error.message, ...places].join("\n"));
    });
  }
}

/** Of the Lists that the documented command prints. Events come and go, so they are left out. */
export function itemsOf(dump) {
  const lists = dump.trim().split(/(?<=^})/m);
  return lists.flatMap((list) => JSON.parse(list).items).filter(({ kind }) => kind !== "Event");
}
