import { RefusalError } from "../../engine/client.ts";
import type { Kind, Update } from "../../engine/kubectl-protocol.ts";
import type { NodeGroups } from "../../engine/node-groups.ts";
import type { View } from "../../engine/protocol.ts";
import type { Json, Manifest, Step, Target } from "../../engine/scenario.ts";
import { keepListed } from "../../input/privacy/filter-work.ts";
import { acceptedSteps } from "../store/accepted-steps.ts";
import { OPENED_AS_LARGE } from "../store/budget.ts";
import { cutAt } from "../store/cut.ts";
import { Run } from "../store/run.ts";
import type { Player } from "../store/player.ts";
import type { Store } from "../store/store.ts";
import { eventObject } from "./event-object.ts";
import { fail, forbidden, refusedStep, refusedUpdate } from "./failure.ts";
import { at, nameOf, targetOf } from "./json.ts";
import { mergePatch } from "./patches.ts";
import type { TypedValues } from "./typed-values.ts";

/** Each costs a list of the objects. */
const MOST_MOMENTS = 200;

/** The cluster at the page's position, as kubectl's API server. */
export class Cluster {
  readonly #store: Store;
  readonly #player: Player;
  readonly #typed: TypedValues | undefined;

  constructor(store: Store, player: Player, typed?: TypedValues) {
    this.#store = store;
    this.#player = player;
    this.#typed = typed;
  }

  /** The same cluster, with these values in place of their stand-ins. */
  showing(typed: TypedValues): Cluster {
    return new Cluster(this.#store, this.#player, typed);
  }

  /** Such as `1.34`. */
  get release(): string {
    return this.#store.run.release.name;
  }

  kinds(): Promise<Kind[]> {
    return this.#store.query("kinds", {});
  }

  kindOf(object: Manifest): Promise<Kind> {
    return this.#store.query("kindOf", { object });
  }

  /** Each field narrows the list. */
  objects(filter: Partial<Target>): Promise<Manifest[]> {
    const { run, state } = this.#store;
    return this.#objectsAt(run, run.frameOf(state.position.beat), filter);
  }

  /** The moments of the latest action that the page has yet to show. */
  momentsToCome(): Moment[] {
    const { run, state } = this.#store;
    const beats = this.unfinishedAction()
      ? [...run.beats.keys()].slice(state.position.beat + 1)
      : [];
    const stride = Math.ceil(beats.length / MOST_MOMENTS);
    return beats
      .filter((beat) => (run.lastBeat - beat) % stride === 0)
      .map((beat) => this.#moment(run, run.frameOf(beat), run.beats[beat].time));
  }

  #moment(run: Run, frame: number, time: number): Moment {
    return { now: () => this.#epoch() + time, objects: (one) => this.#objectsAt(run, frame, one) };
  }

  async #objectsAt(run: Run, frame: number, filter: Partial<Target>): Promise<Manifest[]> {
    if (filter.kind !== "Event") {
      const objects = await run.query("served", frame, filter);
      return objects.map((one) => this.#revealed(this.#withKubeletVersion(one)));
    }
    const epoch = this.#epoch();
    const events = (await run.query("events", frame, {})).map((one) => eventObject(one, epoch));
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

  /** The simulated wall clock, in milliseconds. */
  now(): number {
    return this.#epoch() + this.#store.state.clock;
  }

  stepsSoFar(): Step[] {
    return acceptedSteps(this.#store.run, this.#store.state.position.beat);
  }

  /** The versions that an object has had at the ends of the steps so far, oldest first. */
  async versionsOf(object: Manifest): Promise<Manifest[]> {
    const { run, state } = this.#store;
    const { kind, name } = targetOf(object);
    const names = ({ apply = [], patch }: Step) =>
      [patch, ...[apply].flat().map(targetOf)].some(
        (one) => one?.kind === kind && one.name === name,
      );
    const lists = this.stepsSoFar().flatMap((step, number) => {
      const beat = Math.min(run.endOfStep(number), state.position.beat);
      return names(step) ? this.#objectsAt(run, run.frameOf(beat), targetOf(object)) : [];
    });
    const versions = (await Promise.all(lists)).flat();
    return versions.filter((one) => at(one, "metadata.uid") === at(object, "metadata.uid"));
  }

  /** Skips what is left to play of the latest action. A paused page stays where it is. */
  catchUp(): void {
    if (this.#player.playsAction) this.#player.seek(this.#store.run.lastBeat);
  }

  /** Skips it even if the page is paused, for a command that waits. */
  skipToEnd(): void {
    if (this.unfinishedAction()) this.#player.seek(this.#store.run.lastBeat);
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

  /** From now on, the private values in it are shown as they are. */
  learn(kind: string, written: Manifest): void {
    this.#typed?.learn(kind, written);
  }

  /** A generated object after a strategic patch, with its amounts in their canonical spelling. */
  patched(object: Manifest, patch: Json = {}): Promise<Manifest> {
    return this.#store.engine.request("patched", { object, type: "strategic", patch });
  }

  /** The step that makes the update, or none if it changes nothing. */
  async stepsFor(stored: Manifest, update: Update): Promise<Step[]> {
    // The update may name a value that the object has a stand-in for.
    this.#typed?.learn(stored.kind, update.patch);
    const object = this.#revealed(stored);
    const applied = update.applied?.map((one) => this.#revealed(one));
    try {
      const merge = await this.#store.engine.request("update", { ...update, object, applied });
      // One stand-in takes the place of such a spec, so a part of it cannot be patched.
      if (merge.spec && !(await this.kindOf(object)).modelled)
        merge.spec = mergePatch(object.spec, merge.spec);
      return Object.keys(merge).length ? [{ patch: { ...targetOf(object), merge } }] : [];
    } catch (error) {
      throw error instanceof RefusalError ? refusedUpdate(error, nameOf(object)) : error;
    }
  }

  /** All of the steps or none. The cluster settles once, after the last. */
  async act(label: string, steps: Step[], command?: string): Promise<void> {
    const outcome = await this.#player
      .act({ label, command, steps: hurried(steps) })
      .catch((error: Error) => refuse(error, steps));
    if (outcome === "openedAsLarge") fail(OPENED_AS_LARGE);
    this.#typed?.learnSteps(steps);
    await this.#failIfForbidden(this.#store.run, steps.length);
  }

  /** Plays the steps on a copy, and gives the objects as they are before anything has reacted. */
  tryOut(steps: Step[], targets: Target[]): Promise<Manifest[]> {
    for (const { apply = [] } of steps)
      for (const manifest of [apply].flat()) this.#typed?.learn(manifest.kind, manifest);
    return this.#onCopy(steps, async (run) => {
      await this.#failIfForbidden(run, steps.length);
      const frame = run.firstFrameOf(run.scenario.steps?.length ?? 0);
      const lists = targets.map(({ kind, name, namespace }) =>
        this.#objectsAt(run, frame, { kind, name, namespace }),
      );
      return (await Promise.all(lists)).flat();
    });
  }

  /** Looks at a copy of the cluster after a wait. */
  after<Result>(wait: Step, look: (moment: Moment) => Promise<Result>): Promise<Result> {
    return this.#onCopy([wait], (run) =>
      look(this.#moment(run, run.frameOf(run.lastBeat), run.restingTime(run.lastBeat))),
    );
  }

  async #onCopy<Result>(steps: Step[], look: (run: Run) => Promise<Result>): Promise<Result> {
    const { engine, consent, place } = this.#store;
    const { past } = await cutAt(this.#store.run, place);
    const added = keepListed([{ steps: hurried(steps) }]).clean[0].steps;
    const scenario = { ...past, steps: [...(past.steps ?? []), ...added] };
    const run = await Run.play(engine, scenario, { consent }).catch((error: Error) =>
      refuse(error, steps),
    );
    return look(run).finally(() => run.close());
  }

  #revealed(object: Manifest): Manifest {
    return this.#typed?.reveal(object) ?? object;
  }

  /** A quota's refusal is a part of the run, and the other requests have gone through. */
  async #failIfForbidden(run: Run, lastSteps: number): Promise<void> {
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
    if (node.kind !== "Node" || !hasKubelet || at(node, "status.nodeInfo.kubeletVersion"))
      return node;
    const nodeInfo = { kubeletVersion: `v${run.release.name}.0` };
    return mergePatch(node, { status: { nodeInfo } }) as Manifest;
  }

  #epoch(): number {
    return this.#store.state.viewModel?.view.epoch ?? 0;
  }
}

/** The cluster at one time. */
export type Moment = Pick<Cluster, "objects" | "now">;

function hurried(steps: Step[]): Step[] {
  return steps.map((step, i) =>
    i < steps.length - 1 ? { ...step, wait: step.wait ?? "0s" } : step,
  );
}

function refuse(error: Error, steps: Step[]): never {
  if (!(error instanceof RefusalError)) throw error;
  const given = (path: string) => steps.map(({ patch }) => at(patch?.merge, path));
  throw refusedStep(error, (path) => given(path.join(".")).find((value) => value !== undefined));
}
