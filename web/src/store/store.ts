import type { Manifest, Scenario, Step } from "../engine/scenario.ts";
import type { Transport } from "../engine/transport.ts";
import { Redactor, type Removal } from "../input/redact.ts";
import {
  MOST_BRANCHES,
  MOST_UNDO_TEXT,
  MOST_UNDOS,
  ShownElsewhere,
  textLength,
  TooLarge,
} from "./budget.ts";
import { codeIn, Consent } from "./consent.ts";
import { watched, type Crash } from "./crash.ts";
import { momentAt, type Moment, type Position, type Subject } from "./moment.ts";
import { Run, type Query, type QueryFields } from "./run.ts";

/** Something that the reader does to the cluster. */
export interface Action {
  /** An imperative: "Cordon node-a". */
  label: string;
  steps: Step[];
  /** The kubectl command that does the same. */
  command?: string;
}

export interface Branch {
  name: string;
  scenario: Scenario;
}

/** What undo restores. */
export interface Work {
  branches: Branch[];
  /** An index into `branches`. */
  branch: number;
}

export interface State extends Work {
  /** Absent until a scenario is open. It trails `position` while the engine answers. */
  moment?: Moment;
  position: Position;
  /** Simulated milliseconds. It runs on between beats. */
  clock: number;
  /** The latest action, for as long as its run is the one shown. */
  action?: Action;
  /** What the latest change left out of its input, for privacy. */
  removed?: Removal[];
  /** The name of the branch that the latest action pushed out, for want of room. */
  dropped?: string;
  /** Counts the times that `open` has started afresh. */
  opened: number;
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

/** Real milliseconds: until the reader is offered a stop, and until a stop ends the Worker. */
const STALLED_AFTER = 2000;
const GRACE_AFTER_STOP = 300;

interface Snapshot extends Work {
  label: string;
  position: Position;
}

/**
 * Owns the scenario, its branches and the position in it. Every change is played by the engine
 * first: one that it refuses rejects with a `RefusalError`, and leaves the state as it was.
 */
export class Store {
  readonly engine: Transport;
  /** Every scenario passes it before it is played. */
  readonly consent = new Consent();
  /** A change that ends up there rejects with `ShownElsewhere`. */
  overflow: Overflow | undefined;
  #state: State = { branches: [], branch: 0, position: { beat: 0 }, clock: 0, opened: 0 };
  /** Every change passes it, so that nothing private is played, saved or shared. */
  #redactor = new Redactor();
  #run: Run | undefined;
  /** The run that a stopped engine took with it. */
  #lost: Run | undefined;
  #recovering = false;
  #pinned: Subject | undefined;
  /** The furthest beat shown. A future that nobody has seen is not worth a branch. */
  #seen = 0;
  #past: Snapshot[] = [];
  #undone: Snapshot[] = [];
  #changes: Promise<unknown> = Promise.resolve();
  #computing: AbortController | undefined;
  #drawing: Promise<void> | undefined;
  readonly #listeners = new Set<() => void>();

  constructor(engine: Transport) {
    this.engine = watched(engine, ({ message, scenario = this.#run?.scenario }) => {
      this.#lost = this.#run;
      // A stop ends the engine on purpose.
      if (!this.#computing?.signal.aborted) this.#set({ crash: { message, scenario } });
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

  /** Whether `state.moment` has yet to catch up with the run, the position or the selection. */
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
    return this.#redactor.redact([{ cluster }]).clean[0].cluster;
  }

  /** Starts afresh, at the end of step 0. Undo brings back the work before. */
  open(work: Scenario | Work, label: string): Promise<void> {
    const next =
      "branches" in work ? work : { branches: [{ name: "Original", scenario: work }], branch: 0 };
    return this.#change(label, async () => {
      const redactor = new Redactor();
      const { clean, removed } = redactor.redact(next.branches.map(({ scenario }) => scenario));
      const branches = next.branches.map(({ name }, index) => ({ name, scenario: clean[index] }));
      const run = await this.#play(clean[next.branch]);
      this.#pinned = undefined;
      this.#redactor = redactor;
      const opened = this.#state.opened + 1;
      return { ...next, branches, run, removed, opened, position: { beat: run.endOfStep(0) } };
    });
  }

  /** Replaces the present branch's scenario, and stays at the end of the same step. */
  revise(revised: Scenario, label: string): Promise<void> {
    return this.#change(label, async () => {
      const { branches, branch, position } = this.#state;
      const { clean, removed } = this.#redactor.redact([revised]);
      const [scenario] = clean;
      const run = await this.#play(scenario);
      return {
        removed,
        branches: branches.with(branch, { ...branches[branch], scenario }),
        branch,
        run,
        position: { beat: run.endOfStep(this.run.beats[position.beat].step) },
      };
    });
  }

  /**
   * Appends steps at the present position, and moves to the first of them. In the past this starts
   * a branch. `settings` change the scenario's other fields at the same time.
   */
  act(action: Action, settings: Partial<Scenario> = {}): Promise<void> {
    return this.#change(action.label, async () => {
      const { branches, branch, position } = this.#state;
      const past = await this.#scenarioSoFar();
      const kept = past.steps ?? [];
      const { clean, removed } = this.#redactor.redact([{ steps: action.steps }, settings]);
      const [first, ...rest] = clean[0].steps ?? [];
      const steps = [...kept, { note: action.label, ...first }, ...rest];
      const scenario = { ...past, ...clean[1], steps };
      const run = await this.#play(scenario);
      const forks = position.beat < this.#seen || kept.length < (this.scenario.steps?.length ?? 0);
      // The oldest goes, but neither the original nor the one that is being left.
      const dropped =
        forks && branches.length >= MOST_BRANCHES ? branches[branch === 1 ? 2 : 1] : undefined;
      const others = branches.filter((one) => one !== dropped);
      return {
        branches: forks
          ? [...others, { name: action.label, scenario }]
          : branches.with(branch, { ...branches[branch], scenario }),
        branch: forks ? others.length : branch,
        dropped: dropped?.name,
        run,
        action,
        removed,
        position: { beat: Math.min(run.endOfStep(kept.length) + 1, run.lastBeat) },
      };
    });
  }

  switchBranch(branch: number): Promise<void> {
    return this.#inTurn(async () => {
      const { branches } = this.#state;
      const run = await this.#play(branches[branch].scenario);
      await this.#adopt({ branches, branch, run, position: { beat: run.lastBeat } });
    });
  }

  undo(): Promise<void> {
    return this.#inTurn(() => this.#restore(this.#past, this.#undone));
  }

  redo(): Promise<void> {
    return this.#inTurn(() => this.#restore(this.#undone, this.#past));
  }

  /** Gives up the change that is being computed; it rejects with an `AbortError`. */
  cancel(): void {
    this.#computing?.abort();
  }

  /** Resolves when `state.moment` has caught up. */
  seek({ beat, turn }: Position, clock?: number): Promise<void> {
    const position = { beat: Math.max(0, Math.min(beat, this.run.lastBeat)), turn };
    this.#seen = Math.max(this.#seen, position.beat);
    this.#set({ position, clock: clock ?? this.run.restingTime(position.beat) });
    return this.#draw();
  }

  /** Moves the clock within the gap before the next beat. */
  setClock(clock: number): void {
    this.#set({ clock });
  }

  /** With no subject, the inspector follows the story again. */
  select(subject: Subject | undefined): Promise<void> {
    this.#pinned = subject;
    return this.#draw();
  }

  async #scenarioSoFar(): Promise<Scenario> {
    const { run, scenario } = this;
    const { position, clock } = this.#state;
    const { step, time, frame } = run.beats[position.beat];
    if (run.endsStep(position.beat) && clock >= run.restingTime(position.beat)) {
      return { ...scenario, steps: scenario.steps?.slice(0, step) };
    }
    const later = clock > time ? { time: clock } : {};
    // Not the frame that is shown, which for a step's last beat is at the end of its wait.
    const { steps: count, wait } = await run.query("cut", frame, later);
    const steps = scenario.steps?.slice(0, count) ?? [];
    if (wait === undefined) return { ...scenario, steps };
    // A step that is cut short does not reach the end that its expectations are about.
    const { clusterExpect, ...unexpecting } = scenario;
    if (count === 0) return { ...unexpecting, steps, clusterWait: wait };
    const { expect, ...last } = steps[count - 1];
    return { ...scenario, steps: steps.with(-1, { ...last, wait }) };
  }

  #change(label: string, prepare: () => Promise<Adoption>): Promise<void> {
    return this.#inTurn(async () => {
      const before = this.#run && this.#snapshot(label);
      const next = await prepare();
      if (before) this.#past.push(before);
      this.#undone.length = 0;
      this.#forgetOldChanges();
      await this.#adopt(next);
    });
  }

  /** The latest change can always be undone. */
  #forgetOldChanges(): void {
    const past = this.#past;
    const text = () =>
      textLength(past.flatMap(({ branches }) => branches.map((one) => one.scenario)));
    while (past.length > MOST_UNDOS || (past.length > 1 && text() > MOST_UNDO_TEXT)) past.shift();
  }

  async #restore(from: Snapshot[], to: Snapshot[]): Promise<void> {
    const snapshot = from.at(-1);
    if (!snapshot) return;
    const run = await this.#play(snapshot.branches[snapshot.branch].scenario);
    from.pop();
    to.push(this.#snapshot(snapshot.label));
    await this.#adopt({ ...snapshot, run });
  }

  #snapshot(label: string): Snapshot {
    const { branches, branch, position } = this.#state;
    return { label, branches, branch, position };
  }

  #inTurn(change: () => Promise<void>): Promise<void> {
    const done = this.#changes.then(change);
    this.#changes = done.catch(() => undefined);
    return done;
  }

  async #play(scenario: Scenario): Promise<Run> {
    const { engine, consent, overflow } = this;
    const { signal } = (this.#computing = new AbortController());
    let endWatch: (() => void) | undefined;
    try {
      await consent.require(scenario);
      if (codeIn(scenario).length > 0) endWatch = this.#watchForLoop(signal);
      if (overflow?.wants(scenario)) throw new TooLarge();
      const onProgress = (progress: number) => this.#set({ progress });
      return await Run.play(engine, scenario, { consent, signal, onProgress });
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

  async #adopt(adoption: Adoption): Promise<void> {
    const { run, branches, branch, position, action, removed, dropped, opened } = adoption;
    const previous = this.#run;
    this.#run = run;
    this.#seen = position.beat;
    this.#set({
      branches,
      branch,
      action,
      removed,
      dropped,
      opened: opened ?? this.#state.opened,
      position,
      clock: action ? run.beats[position.beat].time : run.restingTime(position.beat),
      undoes: this.#past.at(-1)?.label,
      redoes: this.#undone.at(-1)?.label,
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
      const drawn = await momentAt(run, position, pinned).then(
        (moment) => ({ moment, failure: undefined }),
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

interface Adoption extends Work {
  run: Run;
  position: Position;
  action?: Action;
  removed?: Removal[];
  dropped?: string;
  opened?: number;
}
