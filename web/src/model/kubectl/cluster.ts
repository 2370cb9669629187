import { RefusalError } from "../../engine/client.ts";
import type { Kind, Update } from "../../engine/kubectl-protocol.ts";
import type { NodeGroups } from "../../engine/node-groups.ts";
import type { View } from "../../engine/protocol.ts";
import type { KubernetesEvent } from "../../engine/report.ts";
import type { Json, Manifest, Step, Target } from "../../engine/scenario.ts";
import { acceptedSteps } from "../store/accepted-steps.ts";
import { OPENED_AS_LARGE } from "../store/budget.ts";
import { splitKey } from "../store/view-model.ts";
import type { Player } from "../store/player.ts";
import type { Store } from "../store/store.ts";
import { fail, forbidden, refusedStep, refusedUpdate } from "./failure.ts";
import { at, nameOf, targetOf } from "./json.ts";
import { mergePatch } from "./patches.ts";

/** The cluster at the page's position, as kubectl's API server. */
export class Cluster {
  readonly #store: Store;
  readonly #player: Player;

  constructor(store: Store, player: Player) {
    this.#store = store;
    this.#player = player;
  }

  kinds(): Promise<Kind[]> {
    return this.#store.query("kinds", {});
  }

  kindOf(object: Manifest): Promise<Kind> {
    return this.#store.query("kindOf", { object });
  }

  /** Each field narrows the list. */
  async objects(filter: Partial<Target>): Promise<Manifest[]> {
    if (filter.kind !== "Event") {
      const objects = await this.#store.query("served", filter);
      return objects.map((one) => (one.kind === "Node" ? this.#withKubeletVersion(one) : one));
    }
    const epoch = this.#epoch();
    const events = (await this.#store.query("events", {})).map((one) => eventObject(one, epoch));
    const fits = (event: Manifest, key: "name" | "namespace") =>
      filter[key] === undefined || at(event, `metadata.${key}`) === filter[key];
    return events.filter((event) => fits(event, "name") && fits(event, "namespace"));
  }

  /** The objects once everything that the latest command set off has happened. */
  objectsInTheEnd(filter: Partial<Target>): Promise<Manifest[]> {
    const { run } = this.#store;
    return run.query("objects", run.frameOf(run.lastBeat), filter);
  }

  view(): Promise<View> {
    return this.#store.query("view", {});
  }

  nodeGroups(): Promise<NodeGroups> {
    return this.#store.query("nodeGroups", {});
  }

  /** With stand-ins for private values, as stored objects have them. */
  redacted(manifests: Manifest[]): Manifest[] {
    return this.#store.redacted(manifests);
  }

  /** The simulated wall clock, in milliseconds. */
  now(): number {
    return this.#epoch() + this.#store.state.clock;
  }

  stepsSoFar(): Step[] {
    return acceptedSteps(this.#store.run, this.#store.state.position.beat);
  }

  /** Skips what is left to play of the latest action. A paused page stays where it is. */
  catchUp(): void {
    if (this.#player.playsAction) this.#player.seek(this.#store.run.lastBeat);
  }

  /** Stops at the moment at which a change will be made, so that it is worked out from that. */
  readyToAct(): Promise<void> {
    return this.#player.readyToAct();
  }

  /** The label of the latest action, if the page has yet to show all that follows from it. */
  unfinishedAction(): string | undefined {
    const { run, state } = this.#store;
    return state.position.beat < run.lastBeat ? state.action?.label : undefined;
  }

  /** The step that makes the update, or none if it changes nothing. */
  async stepsFor(object: Manifest, update: Update): Promise<Step[]> {
    try {
      const merge = await this.#store.engine.request("update", { object, ...update });
      return Object.keys(merge).length ? [{ patch: { ...targetOf(object), merge } }] : [];
    } catch (error) {
      throw error instanceof RefusalError ? refusedUpdate(error, nameOf(object)) : error;
    }
  }

  /** All of the steps or none. The cluster settles once, after the last. */
  async act(label: string, steps: Step[], command?: string): Promise<void> {
    const hurried = steps.map((step, i) =>
      i < steps.length - 1 ? { ...step, wait: step.wait ?? "0s" } : step,
    );
    try {
      const outcome = await this.#player.act({ label, command, steps: hurried });
      if (outcome === "openedAsLarge") fail(OPENED_AS_LARGE);
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      const given = (path: string) => steps.map(({ patch }) => at(patch?.merge, path));
      throw refusedStep(error, (path) =>
        given(path.join(".")).find((value) => value !== undefined),
      );
    }
    await this.#failIfForbidden(steps.length);
  }

  /** A quota's refusal is a part of the run, and the other requests have gone through. */
  async #failIfForbidden(lastSteps: number): Promise<void> {
    const { run } = this.#store;
    const last = run.scenario.steps?.length ?? 0;
    const messages: string[] = [];
    for (let step = last - lastSteps + 1; step <= last; step++) {
      for (const record of await run.query("records", run.firstFrameOf(step), {})) {
        const message = record.type === "refusal" && record.messageOperands?.message;
        if (typeof message === "string") messages.push(message);
      }
    }
    if (messages.length > 0) throw forbidden(messages);
  }

  /** A simulated kubelet is of the release that is played, whichever that is at present. */
  #withKubeletVersion(node: Manifest): Manifest {
    const { run } = this.#store;
    const hasKubelet = run.scenario.controllers?.includes("kubelet") ?? true;
    if (!hasKubelet || at(node, "status.nodeInfo.kubeletVersion")) return node;
    const nodeInfo = { kubeletVersion: `v${run.release.name}.0` };
    return mergePatch(node, { status: { nodeInfo } }) as Manifest;
  }

  #epoch(): number {
    return this.#store.state.viewModel?.view.epoch ?? 0;
  }
}

export function timestamp(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/\.\d+/, "");
}

function eventObject(event: KubernetesEvent, epoch: number): Record<string, Json> {
  const { type, reason, message, count, firstTime, lastTime } = event;
  const involved = event.object ?? { kind: "Pod", ...splitKey(event.pod!) };
  const { namespace = "default", name } = involved;
  const firstTimestamp = timestamp(epoch + firstTime);
  const suffix = (BigInt(epoch + firstTime) * 1_000_000n).toString(16);
  return {
    apiVersion: "v1",
    kind: "Event",
    metadata: { name: `${name}.${suffix}`, namespace, creationTimestamp: firstTimestamp },
    involvedObject: { ...(event.pod && { apiVersion: "v1" }), ...involved },
    ...{ type, reason, message, count, firstTimestamp },
    lastTimestamp: timestamp(epoch + lastTime),
  };
}
