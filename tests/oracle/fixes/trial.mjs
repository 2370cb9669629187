// One fix on a fresh copy of its cluster: load, dump, explain, run the commands, and look.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { explain } from "schedscope";
import { PRINT_DUMP } from "../../../web/src/input/dump-command.ts";
import { until } from "../real/control-plane.mjs";
import {
  ClusterCopy,
  controllerOf,
  isRunning,
  isWaiting,
  keyOf,
  PATIENCE_SECONDS,
  itemsOf,
} from "./cluster-copy.mjs";
import { ENV } from "./objects.mjs";

const isWeb = (pod) => pod.metadata.labels?.app === "web";

/** An object of a fix's steps, without the binding that stands in for the volume controller. */
function asWritten({ status, ...manifest }) {
  if (manifest.kind === "Node") return { ...manifest, status };
  if (manifest.kind !== "PersistentVolumeClaim") return manifest;
  const { name } = manifest.metadata;
  return { ...manifest, metadata: { name }, spec: { ...manifest.spec, volumeName: undefined } };
}

export class Trial extends ClusterCopy {
  constructor(live, stuck) {
    super(live);
    this.stuck = stuck;
  }

  /** Gives the diagnosis of the first pod of `web` that waits. */
  async diagnose() {
    await this.load();
    const text = await this.saveDump();
    this.dump = itemsOf(text);
    this.before = this.dump.filter(({ kind }) => kind === "Pod");
    this.pod = this.before.find((pod) => isWeb(pod) && isWaiting(pod));
    return (await explain(text)).pods[keyOf(this.pod)];
  }

  /** Throws if the fix fails. Gives whether it has a part that is no command, and whether it deletes. */
  async apply(fix) {
    const byHand = fix.commands.some((command) => command.startsWith("#"));
    if (byHand) await this.doByHand(fix);
    const isDeleting = (command) => /kubectl (delete|replace)/.test(command);
    for (const command of fix.commands) {
      if (isDeleting(command)) await this.#expectToStop(command);
      await this.run(command);
    }
    this.live.holdPods(false);
    await this.settle(async () => {
      const objection = (await this.unfinished(fix)) ?? this.#displaced(fix);
      if (objection && fix.waitsForFlush) await this.live.restartScheduler();
      return objection;
    });
    await this.#expectNothingLost();
    return { byHand, deletes: fix.commands.some(isDeleting) };
  }

  async load() {
    const { nodes, others, policies, owners, later, remade, pauses, holdsPods } = this.stuck;
    await this.begin();
    await Promise.all(nodes.map((each) => this.create(each)));
    await Promise.all(others.map((each) => this.create(each)));
    const tenants = others.filter(({ kind }) => ["Pod", "ReplicaSet"].includes(kind)).length;
    await until(
      "the other pods",
      () => this.pods.filter(isRunning).length === tenants,
      PATIENCE_SECONDS,
    );
    for (const each of policies) await this.create(each);
    this.live.holdPods(holdsPods);

    await this.create(owners[0]);
    if (owners[1]) {
      const { apiVersion, kind, metadata } = await this.fetch(owners[0]);
      const ownerReferences = [
        { apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true },
      ];
      await this.create({ ...owners[1], metadata: { ...owners[1].metadata, ownerReferences } });
    }
    await this.settle(() => this.#undecided(Boolean(later)));
    if (pauses) await this.#patchOwner({ paused: true });
    if (later) await this.#patchOwner({ template: { spec: { containers: later } } });
    if (remade) {
      await this.api.delete({
        kind: remade.kind,
        name: remade.metadata.name,
        namespace: this.namespace,
      });
      await this.create(remade);
    }
    if (later || pauses) await this.settle(() => this.#undecided(false));
  }

  #patchOwner(spec) {
    return this.api.request(
      "PATCH",
      this.pathOf(this.stuck.owners[0]),
      { spec },
      "application/strategic-merge-patch+json",
    );
  }

  /** Whether the owner's controller has seen its latest spec, and counted the pods as they are. */
  async #ownerState() {
    const { kind, metadata, spec, status } = await this.fetch(this.stuck.owners.at(-1));
    const web = this.pods.filter(isWeb);
    const wanted = status.desiredNumberScheduled ?? spec.replicas ?? 1;
    const ready = status.numberReady ?? status.readyReplicas ?? 0;
    const isCurrent =
      ["Pod", "Job"].includes(kind) ||
      (status.observedGeneration === metadata.generation && ready === web.filter(isRunning).length);
    return { kind, spec, status, web, wanted, isCurrent };
  }

  async #undecided(mayAllRun) {
    const { spec, web, wanted, isCurrent } = await this.#ownerState();
    const wasTried = ({ spec, status }) =>
      status.conditions?.[0].status === "False" || spec.schedulerName === "gang";
    const waitsForVolume = async () => {
      const { items } = await this.api.request("GET", "/api/v1/persistentvolumeclaims");
      return items.some(
        ({ metadata }) => metadata.annotations?.["volume.kubernetes.io/selected-node"],
      );
    };
    const waiting = web.filter((pod) => !isRunning(pod));
    if (!isCurrent) return "the controller is behind";
    if (waiting.length === 0 && !(mayAllRun && web.length === wanted)) return "no pod waits";
    if (web.length < wanted && spec.podManagementPolicy !== "OrderedReady")
      return "pods are yet to be made";
    if (!waiting.every((pod) => isWaiting(pod) && wasTried(pod)) && !(await waitsForVolume()))
      return "a pod is yet to be tried";
  }

  /** Adding a node, repairing one and providing a volume are done as the fix's steps describe. */
  async doByHand({ kinds, commands, steps }) {
    const isAboutVolume = commands.some((command) => command.startsWith("kubectl describe pv"));
    const firstStage = steps.slice(0, steps.findIndex(({ wait }) => wait !== "0s") + 1);
    for (const { apply, patch, delete: target } of firstStage) {
      const made = [apply ?? []].flat();
      const has = (wanted) => made.some(({ kind }) => kind === wanted);
      if (has("Node") || (isAboutVolume && has("PersistentVolume"))) {
        for (const each of made) await this.create(asWritten(each));
      } else if (patch?.kind === "Node" && kinds.includes("repair-node")) {
        await this.api.patch({ ...patch, namespace: this.namespace });
      } else if (isAboutVolume && target?.kind === "PersistentVolumeClaim") {
        await this.run(`kubectl delete pvc/${target.name} -n ${this.namespace}`);
      }
    }
  }

  /** With the dry run refused, the command must fail, and delete and change nothing. */
  async #expectToStop(command) {
    const state = async () => {
      const { items } = await this.api.request("GET", "/api/v1/persistentvolumeclaims");
      const owner = await this.fetch(this.stuck.owners[0]);
      const kept = [
        ...this.before.map(({ metadata }) => this.live.pods.get(metadata.uid)),
        ...items,
      ];
      return [
        owner.spec.template,
        owner.spec.jobTemplate,
        kept.map((each) => [each?.metadata.uid, each?.metadata.deletionTimestamp]),
      ];
    };
    const before = await state();
    this.live.refusesDryRuns = true;
    const { failed, stderr } = await this.live.shell(command, this.folder);
    this.live.refusesDryRuns = false;
    if (!failed || !stderr.includes("mesh.example.com"))
      throw new Error(`it made no dry run: ${stderr}`);
    if (!isDeepStrictEqual(await state(), before))
      throw new Error("it went on after a refused dry run");
  }

  async unfinished({ sideEffects }) {
    const same = this.live.pods.get(this.pod.metadata.uid);
    if (same && !isRunning(same)) return "the pod still waits";
    const { kind, spec, status, web, wanted, isCurrent } = await this.#ownerState();
    if (!isCurrent) return "the controller is behind";
    const running = web.filter(isRunning);
    if (!running.every(({ spec }) => isDeepStrictEqual(spec.containers[0].env, ENV)))
      return "a pod has lost its env";
    // The pod itself was placed, so its template has not changed.
    if (same) return undefined;
    const excused = Number(/It leaves (\d+)/.exec(sideEffects.join())?.[1] ?? 0);
    const ranBefore = this.before.filter((pod) => isWeb(pod) && isRunning(pod)).length;
    if (excused > 0) {
      return running.length > ranBefore && web.length - running.length <= excused
        ? undefined
        : "more pods wait than the fix says";
    }
    if (running.length !== wanted || web.length !== wanted)
      return `${running.length} of ${wanted} replicas run, of ${web.length} pods`;
    const { type, rollingUpdate } = spec.updateStrategy ?? {};
    const rolls = kind === "Deployment" || (type === "RollingUpdate" && !rollingUpdate?.partition);
    if (rolls && (status.updatedNumberScheduled ?? status.updatedReplicas) !== wanted)
      return "the rollout has not ended";
  }

  /** Among equal pods the scheduler may choose other victims than the fix names, but no more. */
  #displaced({ victims, guard }) {
    const runsAgain = (pod) =>
      this.pods.some(
        (other) => isRunning(other) && other.metadata.labels.app === pod.metadata.labels.app,
      );
    const stopped = this.before.filter((pod) => !isWeb(pod) && isRunning(pod) && !runsAgain(pod));
    if (stopped.length > victims.length)
      return `it stopped ${stopped.map(keyOf)}, and names ${victims.length}`;
    if (!guard && !stopped.every(controllerOf))
      return "it lost a pod that has no controller, with no warning";
  }

  async #expectNothingLost() {
    const { stdout } = await this.live.shell(PRINT_DUMP, this.folder);
    const titleOf = (each) => `${each.kind} ${keyOf(each)}`;
    const left = new Set(itemsOf(stdout).map(titleOf));
    const lost = this.dump.filter(
      (each) => each.kind !== "Pod" && !controllerOf(each) && !left.has(titleOf(each)),
    );
    if (lost.length > 0) throw new Error(`it lost ${lost.map(titleOf)}`);

    // The way back: the API server takes a saved pod, Job or claim, once its name is free.
    const saved = readdirSync(this.folder, { recursive: true }).filter((file) =>
      /old-(pod|job|pvc)-/.test(file),
    );
    const restore = async (file) => {
      const manifest = JSON.parse(readFileSync(join(this.folder, file), "utf8"));
      const metadata = { ...manifest.metadata, name: "restored", resourceVersion: undefined };
      const collection = this.pathOf(manifest).replace(/\/[^/]*$/, "");
      await this.api.request("POST", `${collection}?dryRun=All`, { ...manifest, metadata });
    };
    await Promise.all(saved.map(restore));
  }
}
