import type { Scenario, Step } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { keepListed } from "../../input/privacy/filter-work.ts";
import type { Consent } from "./consent.ts";
import type { Crash } from "./crash.ts";
import { CrashRecovery } from "./crash-recovery.ts";
import { cutAt } from "./cut.ts";
import { type Progress, Simulator } from "./simulator.ts";
import type { Position, Subject, TimedPosition } from "./view-model.ts";
import { type Loaded, ViewModelLoader } from "./view-model-loader.ts";
import { Run, type Query, type QueryFields } from "./run.ts";
import { WorkHistory, type Version, type Work } from "./work.ts";

/** Something that the reader does to the cluster. */
export interface Action {
  /** An imperative: "Cordon node-a". */
  label: string;
  /** With none, the action is only its `settings`, which hold from the start of the run. */
  steps: Step[];
  /** The kubectl command that does the same. */
  command?: string;
  /** Other fields of the scenario that it needs changed, such as feature gates. */
  settings?: Partial<Scenario>;
}

export interface State extends Version, Loaded, Progress {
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

  /** The last time that the engine stopped. The work is then played again on a new one. */
  crash?: Crash;
}

/** A change that is too large for a store leaves it as it was, and opens in the large viewer. */
export type Outcome = "applied" | "openedAsLarge";

/** What the page says of a change, for as long as it is the latest. */
type News = Pick<State, "action" | "removed" | "dropped">;

/**
 * Plays the work, and holds the position in it. Every change is played by the engine
 * first: one that it refuses rejects with a `RefusalError`, and leaves the state as it was.
 * It passes `keepListed` before that, so nothing private is played, saved or shared.
 */
export class Store {
  readonly engine: Transport;
  readonly simulator: Simulator;
  readonly #recovery: CrashRecovery;
  readonly #loader: ViewModelLoader;
  readonly #history = new WorkHistory();
  #state: State = { ...this.#history.present, position: { beat: 0 }, clock: 0 };
  #run: Run | undefined;

  #pinned: Subject | undefined;
  /** How far the latest action's run has been shown. Any other run counts as seen to its end. */
  #seenUpTo: TimedPosition | undefined;
  #changes: Promise<unknown> = Promise.resolve();

  readonly #listeners = new Set<() => void>();

  constructor(engine: Transport) {
    this.#recovery = new CrashRecovery(engine, {
      run: () => this.#run,
      report: (crash) => {
        // Cancelling may end the engine on purpose.
        if (!this.simulator.isCancelled) this.#set({ crash });
      },
      replay: () => this.#replay(),
      enqueue: (task) => void this.#enqueue(task),
    });
    this.engine = this.#recovery.engine;
    this.simulator = new Simulator(
      this.engine,
      (progress) => this.#set(progress),
      () => this.#recovery.recover(),
    );
    this.#loader = new ViewModelLoader(
      () => [this.run, this.#state.position, this.#pinned],
      (run, loaded) => {
        if (run === this.#run) this.#set(loaded);
        this.#recovery.recoverSoon(run);
      },
    );
  }

  /** Every scenario passes it before it is played. */
  get consent(): Consent {
    return this.simulator.consent;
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
    return this.#loader.isBehind;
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

  /** Starts afresh, at the end of step 0. Undo brings back the work before. */
  open(work: Scenario | Work, label: string): Promise<Outcome> {
    const wasStored = "branches" in work;
    const next = wasStored ? work : { branches: [{ name: "Original", scenario: work }], branch: 0 };
    return this.#enqueue(async (left) => {
      const { clean, removed } = keepListed(
        next.branches.map(({ scenario }) => scenario),
        wasStored,
      );
      const run = await this.simulator.play(clean[next.branch], wasStored);
      if (!run) return "openedAsLarge";
      const branches = next.branches.map((one, index) => ({ ...one, scenario: clean[index] }));
      this.#pinned = undefined;
      this.#history.open(label, { branches, branch: next.branch }, left);
      return this.#show(run, run.nearest({ beat: run.endOfStep(0) }), { removed });
    });
  }

  /**
   * Replaces the present branch's scenario, and stays at the end of the same step. A function is
   * given the scenario once earlier changes are made. Undo takes back all of one `gesture` at once.
   * A change that takes away the expectations starts a branch, so that they are not lost.
   */
  revise(
    revised: Scenario | ((present: Scenario) => Scenario | Promise<Scenario>),
    label: string,
    gesture?: object,
  ): Promise<Outcome> {
    return this.#enqueue(async (left) => {
      const { clean, removed } = keepListed([
        typeof revised === "function" ? await revised(this.scenario) : revised,
      ]);
      const { step } = this.run.beats[left.beat];
      const run = await this.simulator.play(clean[0], false);
      if (!run) return "openedAsLarge";
      const forks = hasExpectations(this.scenario) && !hasExpectations(clean[0]);
      const dropped = this.#record(label, clean[0], left, forks, gesture);
      return this.#show(run, run.nearest({ beat: run.endOfStep(step) }), { removed, dropped });
    });
  }

  /**
   * Appends steps at the present position, and moves to the first of them. In the past this starts
   * a branch. `settings` change the scenario's other fields at the same time.
   */
  act(action: Action, settings = action.settings ?? {}): Promise<Outcome> {
    return this.#enqueue(async (left) => {
      const { label } = action;
      const { past, rest } = await cutAt(this.run, left);
      const kept = past.steps ?? [];
      const { clean, removed } = keepListed([{ steps: action.steps }, settings]);
      const [first, ...others] = clean[0].steps ?? [];
      const steps = [...kept, { note: label, ...first }, ...others];
      const scenario = { ...past, ...clean[1], steps };
      const run = await this.simulator.play(scenario, false);
      if (!run) return "openedAsLarge";
      // Consequences that nobody has seen yet are not worth a branch.
      const forks = rest === "written" || (rest === "consequences" && this.#hasShownPast(left));
      const dropped = this.#record(label, scenario, left, forks);
      const start = run.nearest({ beat: run.endOfStep(kept.length) + 1 }, 0);
      return this.#show(run, start, { action, removed, dropped });
    });
  }

  /** Shows the branch where it was left. */
  switchBranch(branch: number): Promise<Outcome> {
    return this.#enqueue(async (left) => {
      const run = await this.simulator.play(this.#state.branches[branch].scenario, true);
      if (!run) return "openedAsLarge";
      this.#history.switchTo(branch, left);
      return this.#showWhereLeft(run);
    });
  }

  undo(): Promise<Outcome> {
    return this.#travel("undo");
  }

  redo(): Promise<Outcome> {
    return this.#travel("redo");
  }

  /** Plays the same work again, as is needed when the engine has been given another catalogue. */
  replay(): Promise<void> {
    return this.#enqueue(async () => {
      const previous = this.#run;
      await this.#replay();
      if (previous !== this.#run) previous?.close();
    });
  }

  /** For code that loops in a run which is not the store's own. The work moves to a new engine. */
  stopEngine(): void {
    this.#recovery.stopEngine();
  }

  /** Gives up the change that is being computed; it rejects with an `AbortError`. */
  cancel(): void {
    this.simulator.cancel();
  }

  /** Resolves when `state.viewModel` has caught up. */
  seek(wanted: Position, time?: number): Promise<void> {
    const { clock, ...position } = this.run.nearest(wanted, time);
    this.#move({ position, clock });
    return this.#loader.catchUp();
  }

  /** Moves the clock within the gap before the next beat. */
  setClock(clock: number): void {
    this.#move({ clock });
  }

  /** With no subject, the inspector follows the story again. */
  select(subject: Subject | undefined): Promise<void> {
    this.#pinned = subject;
    return this.#loader.catchUp();
  }

  /** A branch with refused parts is never replaced, since no other holds them. */
  #record(
    label: string,
    scenario: Scenario,
    left: TimedPosition,
    forks: boolean,
    gesture?: object,
  ): string | undefined {
    if (forks || this.#state.leftOut?.length)
      return this.#history.fork(label, scenario, left, gesture);
    this.#history.revise(label, scenario, left, gesture);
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

  #travel(direction: "undo" | "redo"): Promise<Outcome> {
    return this.#enqueue(async (left) => {
      const change = direction === "undo" ? this.#history.toUndo : this.#history.toRedo;
      if (!change) return "applied";
      const { branches, branch } = change.other;
      const run = await this.simulator.play(branches[branch].scenario, true);
      if (!run) return "openedAsLarge";
      this.#history[direction](left);
      return this.#showWhereLeft(run);
    });
  }

  /** One change at a time. Each is given the position that is shown as it begins. */
  #enqueue<Result>(change: (left: TimedPosition) => Promise<Result>): Promise<Result> {
    const done = this.#changes.then(() => change(this.place));
    this.#changes = done.catch(() => undefined);
    return done;
  }

  async #replay(): Promise<void> {
    try {
      this.#run = await Run.play(this.engine, this.scenario, { consent: this.consent });
      await this.seek(this.#state.position, this.#state.clock);
    } catch (error) {
      this.#set({ failure: (error as Error).message });
    }
  }

  #showWhereLeft(run: Run): Promise<Outcome> {
    const { branches, branch } = this.#history.present;
    const { place } = branches[branch];
    return this.#show(run, run.nearest(place ?? { beat: run.lastBeat }, place?.clock), {});
  }

  /** `run` is of the history's present branch. */
  async #show(
    run: Run,
    place: TimedPosition,
    { action, removed, dropped }: News,
  ): Promise<Outcome> {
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
    await this.#loader.catchUp();
    previous?.close();
    return "applied";
  }

  #set(changes: Partial<State>): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}

function hasExpectations({ clusterExpect, steps }: Scenario): boolean {
  return !!clusterExpect || !!steps?.some(({ expect }) => expect);
}
