import type { Manifest, Scenario, Step } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { keepListed } from "../../input/privacy/filter-work.ts";
import { ShownElsewhere, TooLarge } from "./budget.ts";
import { codeIn, Consent } from "./consent.ts";
import { watched, type Crash } from "./crash.ts";
import { cutAt } from "./cut.ts";
import {
  viewModelAt,
  type ViewModel,
  type TimedPosition,
  type Position,
  type Subject,
} from "./view-model.ts";
import { Run, type Query, type QueryFields } from "./run.ts";
import { WorkHistory, type Version, type Work } from "./work.ts";

/** Something that the reader does to the cluster. */
export interface Action {
  /** An imperative: "Cordon node-a". */
  label: string;
  steps: Step[];
  /** The kubectl command that does the same. */
  command?: string;
}

export interface State extends Version {
  /** Absent until a scenario is open. It trails `position` while the engine answers. */
  viewModel?: ViewModel;
  position: Position;
  /** Simulated milliseconds. It runs on between beats. */
  clock: number;
  /** The latest action, for as long as its run is the one shown. */
  action?: Action;
  /** What the latest change left out of its input, for privacy. */
  removed?: string[];
  /** The name of the branch that the latest action pushed out, for want of room. */
  dropped?: string;
  /** What the engine refuses of the present branch, which is played without it. */
  leftOut?: string[];
  /** What undo and redo would take back or do again. */
  undoes?: string;
  redoes?: string;
  /** Frames computed so far, while a long scenario is being played. */
  progress?: number;
  /** A scenario with code is taking so long that the code may be in an endless loop. */
  stalled?: boolean;
  /** The engine could not answer for the present position. */
  failure?: string;
  /** The last time that the engine stopped. The work is then played again on a new one. */
  crash?: Crash;
}

/** Another way of showing a scenario, for those that are too large for a store. */
export interface Overflow {
  /** Whether it is plainly too large, so that playing it need not be tried. */
  wants(scenario: Scenario): boolean;
  /** Rejects if the engine refuses the scenario's cluster. */
  open(scenario: Scenario, signal: AbortSignal): Promise<void>;
}

/** Plays as much of a stored scenario as the engine accepts. */
export type PartialPlay = (whole: Scenario, play: (part: Scenario) => Promise<Run>) => Promise<Run>;

/** Real milliseconds: until the reader is offered a stop, and until a stop ends the Worker. */
const STALLED_AFTER = 2000;
const GRACE_AFTER_STOP = 300;

/** What the page says of a change, for as long as it is the latest. */
type News = Pick<State, "action" | "removed" | "dropped">;

/**
 * Plays the work, and holds the position in it. Every change is played by the engine
 * first: one that it refuses rejects with a `RefusalError`, and leaves the state as it was.
 * It passes `keepListed` before that, so nothing private is played, saved or shared.
 */
export class Store {
  readonly engine: Transport;
  /** Every scenario passes it before it is played. */
  readonly consent = new Consent();
  /** A change that ends up there rejects with `ShownElsewhere`. */
  overflow: Overflow | undefined;
  /** Without it, stored work is refused as any change is. */
  playAcceptedParts: PartialPlay | undefined;
  readonly #history = new WorkHistory();
  #state: State = { ...this.#history.present, position: { beat: 0 }, clock: 0 };
  #run: Run | undefined;
  /** The run that a stopped engine took with it. */
  #lost: Run | undefined;
  #recovering = false;
  #stopping = false;
  #pinned: Subject | undefined;
  /** How far the latest action's run has been shown. Any other run counts as seen to its end. */
  #seenUpTo: TimedPosition | undefined;
  #changes: Promise<unknown> = Promise.resolve();
  #computing: AbortController | undefined;
  #drawing: Promise<void> | undefined;
  readonly #listeners = new Set<() => void>();

  constructor(engine: Transport) {
    this.engine = watched(engine, ({ message, scenario = this.#run?.scenario }) => {
      this.#lost = this.#run;
      // A stop ends the engine on purpose.
      if (!this.#stopping && !this.#computing?.signal.aborted)
        this.#set({ crash: { message, scenario } });
      this.#recoverSoon();
    });
  }

  get state(): State {
    return this.#state;
  }

  get run(): Run {
    if (!this.#run) throw new Error("no scenario is open yet");
    return this.#run;
  }

  /** The present branch, its future included. Never change it in place. */
  get scenario(): Scenario {
    return this.run.scenario;
  }

  /** The same, with the parts that are left out of the run. */
  get wholeScenario(): Scenario {
    return this.#state.branches[this.#state.branch].scenario;
  }

  get place(): TimedPosition {
    return { ...this.#state.position, clock: this.#state.clock };
  }

  /** Whether `state.viewModel` has yet to catch up with the run, the position or the selection. */
  get isBehind(): boolean {
    return this.#drawing !== undefined;
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Asks the engine about the present position: `query("objects", { kind: "Pod" })`. */
  query<Op extends Query>(op: Op, fields: QueryFields<Op>) {
    return this.run.query(op, this.run.frameOf(this.#state.position.beat), fields);
  }

  /** The objects as `act` would keep them, to compare with those that it has kept. */
  redacted(cluster: Manifest[]): Manifest[] {
    return keepListed([{ cluster }]).clean[0].cluster;
  }

  /** Starts afresh, at the end of step 0. Undo brings back the work before. */
  open(work: Scenario | Work, label: string): Promise<void> {
    const next =
      "branches" in work ? work : { branches: [{ name: "Original", scenario: work }], branch: 0 };
    return this.#inTurn(async (left) => {
      const scenarios = next.branches.map(({ scenario }) => scenario);
      const { clean, removed } = keepListed(scenarios, "branches" in work);
      const branches = next.branches.map((one, index) => ({ ...one, scenario: clean[index] }));
      const run = await this.#play(clean[next.branch], "branches" in work);
      this.#pinned = undefined;
      this.#history.open(label, { branches, branch: next.branch }, left);
      await this.#show(run, run.nearest({ beat: run.endOfStep(0) }), { removed });
    });
  }

  /** Replaces the present branch's scenario, and stays at the end of the same step. */
  revise(revised: Scenario, label: string): Promise<void> {
    return this.#inTurn(async (left) => {
      const { clean, removed } = keepListed([revised]);
      const { step } = this.run.beats[left.beat];
      const run = await this.#play(clean[0]);
      const dropped = this.#record(label, clean[0], left, false);
      await this.#show(run, run.nearest({ beat: run.endOfStep(step) }), { removed, dropped });
    });
  }

  /**
   * Appends steps at the present position, and moves to the first of them. In the past this starts
   * a branch. `settings` change the scenario's other fields at the same time.
   */
  act(action: Action, settings: Partial<Scenario> = {}): Promise<void> {
    return this.#inTurn(async (left) => {
      const { label } = action;
      const { past, rest } = await cutAt(this.run, left);
      const kept = past.steps ?? [];
      const { clean, removed } = keepListed([{ steps: action.steps }, settings]);
      const [first, ...others] = clean[0].steps ?? [];
      const steps = [...kept, { note: label, ...first }, ...others];
      const scenario = { ...past, ...clean[1], steps };
      const run = await this.#play(scenario);
      // Consequences that nobody has seen yet are not worth a branch.
      const forks = rest === "written" || (rest === "consequences" && this.#hasShownPast(left));
      const dropped = this.#record(label, scenario, left, forks);
      const start = run.nearest({ beat: run.endOfStep(kept.length) + 1 }, 0);
      await this.#show(run, start, { action, removed, dropped });
    });
  }

  /** Shows the branch where it was left. */
  switchBranch(branch: number): Promise<void> {
    return this.#inTurn(async (left) => {
      const run = await this.#play(this.#state.branches[branch].scenario, true);
      this.#history.switchTo(branch, left);
      await this.#showWhereLeft(run);
    });
  }

  undo(): Promise<void> {
    return this.#travel("undo");
  }

  redo(): Promise<void> {
    return this.#travel("redo");
  }

  /** For code that loops in a run which is not the store's own. The work moves to a new engine. */
  stopEngine(): void {
    this.#stopping = true;
    this.engine.restart?.();
    // By then, every request that was waiting has failed.
    setTimeout(() => (this.#stopping = false));
  }

  /** Gives up the change that is being computed; it rejects with an `AbortError`. */
  cancel(): void {
    this.#computing?.abort(new DOMException("Stopped. Nothing has changed.", "AbortError"));
  }

  /** Resolves when `state.viewModel` has caught up. */
  seek(wanted: Position, time?: number): Promise<void> {
    const { clock, ...position } = this.run.nearest(wanted, time);
    this.#move({ position, clock });
    return this.#draw();
  }

  /** Moves the clock within the gap before the next beat. */
  setClock(clock: number): void {
    this.#move({ clock });
  }

  /** With no subject, the inspector follows the story again. */
  select(subject: Subject | undefined): Promise<void> {
    this.#pinned = subject;
    return this.#draw();
  }

  /** A branch with refused parts is never replaced, since no other holds them. */
  #record(
    label: string,
    scenario: Scenario,
    left: TimedPosition,
    forks: boolean,
  ): string | undefined {
    if (forks || this.#state.leftOut?.length) return this.#history.fork(label, scenario, left);
    this.#history.revise(label, scenario, left);
    return undefined;
  }

  #move(to: Partial<Pick<State, "position" | "clock">>): void {
    this.#set(to);
    if (!this.#hasShownPast(this.place)) this.#seenUpTo = this.place;
  }

  #hasShownPast({ beat, clock }: TimedPosition): boolean {
    const seen = this.#seenUpTo;
    return !seen || seen.beat > beat || (seen.beat === beat && seen.clock > clock);
  }

  #travel(direction: "undo" | "redo"): Promise<void> {
    return this.#inTurn(async (left) => {
      const change = direction === "undo" ? this.#history.toUndo : this.#history.toRedo;
      if (!change) return;
      const run = await this.#play(change.other.branches[change.other.branch].scenario, true);
      this.#history[direction](left);
      await this.#showWhereLeft(run);
    });
  }

  /** One change at a time. Each is given the place that is shown as its turn comes. */
  #inTurn(change: (left: TimedPosition) => Promise<void>): Promise<void> {
    const done = this.#changes.then(() => change(this.place));
    this.#changes = done.catch(() => undefined);
    return done;
  }

  async #play(scenario: Scenario, wasStored = false): Promise<Run> {
    const { engine, consent, overflow, playAcceptedParts } = this;
    const { signal } = (this.#computing = new AbortController());
    let endWatch: (() => void) | undefined;
    try {
      await consent.require(scenario);
      if (codeIn(scenario).length > 0) endWatch = this.#watchForLoop(signal);
      if (overflow?.wants(scenario)) throw new TooLarge();
      const onProgress = (progress: number) => this.#set({ progress });
      const play = (part: Scenario) => {
        signal.throwIfAborted();
        return Run.play(engine, part, { consent, signal, onProgress });
      };
      return await (wasStored && playAcceptedParts
        ? playAcceptedParts(scenario, play)
        : play(scenario));
    } catch (error) {
      endWatch?.();
      await this.#recover();
      signal.throwIfAborted();
      if (!(error instanceof TooLarge && overflow)) throw error;
      await overflow.open(scenario, signal);
      throw new ShownElsewhere();
    } finally {
      endWatch?.();
      this.#computing = undefined;
      this.#set({ progress: undefined, stalled: undefined });
    }
  }

  /** Plays the present scenario on a new engine, if the last one stopped. */
  async #recover(): Promise<void> {
    if (!this.#run || this.#run !== this.#lost) return;
    this.#recovering = true;
    try {
      this.#run = await Run.play(this.engine, this.scenario, { consent: this.consent });
      await this.seek(this.#state.position, this.#state.clock);
    } catch (error) {
      this.#set({ failure: (error as Error).message });
    } finally {
      this.#recovering = false;
    }
  }

  /** Not from within a recovery: a fault that recurs would keep the engine restarting for ever. */
  #recoverSoon(): void {
    if (!this.#recovering) void this.#inTurn(() => this.#recover());
  }

  /** Code in an endless loop never ends its slice, so only ending the Worker stops it. */
  #watchForLoop(signal: AbortSignal): () => void {
    const timers = [setTimeout(() => this.#set({ stalled: true }), STALLED_AFTER)];
    const stop = () => timers.push(setTimeout(() => this.engine.restart?.(), GRACE_AFTER_STOP));
    signal.addEventListener("abort", stop);
    return () => {
      signal.removeEventListener("abort", stop);
      timers.forEach(clearTimeout);
    };
  }

  #showWhereLeft(run: Run): Promise<void> {
    const { branches, branch } = this.#history.present;
    const { place } = branches[branch];
    return this.#show(run, run.nearest(place ?? { beat: run.lastBeat }, place?.clock), {});
  }

  /** `run` is of the history's present branch. */
  async #show(run: Run, place: TimedPosition, { action, removed, dropped }: News): Promise<void> {
    const { clock, ...position } = place;
    const previous = this.#run;
    this.#run = run;
    this.#seenUpTo = action && place;
    this.#set({
      ...this.#history.present,
      action,
      removed,
      dropped,
      leftOut: run.leftOut,
      position,
      clock,
      undoes: this.#history.toUndo?.label,
      redoes: this.#history.toRedo?.label,
    });
    await this.#draw();
    previous?.close();
  }

  /** One round of questions at a time, so that scrubbing asks only about the latest position. */
  #draw(): Promise<void> {
    return (this.#drawing ??= this.#drawUntilCurrent());
  }

  async #drawUntilCurrent(): Promise<void> {
    for (let current = false; !current;) {
      const [run, position, pinned] = [this.run, this.#state.position, this.#pinned];
      const drawn = await viewModelAt(run, position, pinned).then(
        (viewModel) => ({ viewModel, failure: undefined }),
        (error: Error) => ({ failure: error.message }),
      );
      current = run === this.#run && position === this.#state.position && pinned === this.#pinned;
      if (current) this.#drawing = undefined;
      if (run === this.#run) this.#set(drawn);
      if (run === this.#lost) this.#recoverSoon();
    }
  }

  #set(changes: Partial<State>): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
