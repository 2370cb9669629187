import type { View } from "../../engine/protocol.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Beat } from "./beats.ts";
import type { Position } from "./view-model.ts";
import { pluginTurns } from "./plugin-turns.ts";
import type { Run } from "./run.ts";
import type { Action, Outcome, Store } from "./store.ts";

export const STRIDES = ["move", "plugin", "cycle", "event"] as const;
export type Stride = (typeof STRIDES)[number];

/** What a player can be asked by a view or a key. */
export type Control =
  | { type: "seek"; beat: number }
  | { type: "step"; direction: 1 | -1 }
  | { type: "play" | "pause" | "toggle" }
  | { type: "configure"; speed?: number; stride?: Stride };

/** The longest that the consequences of one action are played for, in real milliseconds. */
const PATIENCE = 20_000;
/** With more beats than this, hurrying would only flicker, so the page goes to the result. */
const MOST_BEATS_PLAYED = 300;

/** Moves a store's position at a pace that a class can follow. */
export class Player {
  playing = false;
  /** Whether what is playing is what the latest action set off. */
  playsAction = false;
  speed = 1;
  stride: Stride = "move";
  readonly #store: Store;
  readonly #onChange: () => void;
  /** Counts starts and stops; a loop ends when it is no longer the latest. */
  #session = 0;

  constructor(store: Store, onChange: () => void) {
    this.#store = store;
    this.#onChange = onChange;
    let work = store.state.branches[store.state.branch];
    store.subscribe(() => {
      const { branches, branch } = store.state;
      if (this.playing && work !== branches[branch]) this.pause();
      work = branches[branch];
    });
  }

  /** `Store.act`, and then plays what follows from it. Resolves once the action is accepted. */
  async act(action: Action, settings?: Partial<Scenario>): Promise<Outcome> {
    this.pause();
    if (action.steps.length === 0)
      return this.#store.revise((present) => ({ ...present, ...action.settings }), action.label);
    const outcome = await this.#store.act(action, settings);
    if (outcome === "applied") {
      this.#playConsequences(this.#store.run.lastBeat, true);
      this.playsAction = this.playing;
    }
    return outcome;
  }

  /** Stops at the moment at which `act` would act. Call it before offering anything to do. */
  async readyToAct(): Promise<void> {
    this.pause();
    const { position, clock } = this.#store.state;
    if (this.#store.isBehind) await this.#store.seek(position, clock);
  }

  control(control: Control): void {
    switch (control.type) {
      case "seek":
        return this.seek(control.beat);
      case "step":
        return this.step(control.direction);
      case "toggle":
        return this.playing ? this.pause() : this.play();
      case "configure":
        this.speed = control.speed ?? this.speed;
        this.stride = control.stride ?? this.stride;
        return this.#onChange();
      default:
        return this[control.type]();
    }
  }

  /** Plays to the end; from the end, starts again. */
  play(): void {
    const { run, state } = this.#store;
    const again = state.position.beat === run.lastBeat;
    if (again) void this.#store.seek({ beat: 0 });
    void this.#playTo(run.lastBeat, 1, again);
  }

  /** Shows how the run came about, unless that is too long to watch. */
  async playFromStart(): Promise<void> {
    const { lastBeat } = this.#store.run;
    if (lastBeat > MOST_BEATS_PLAYED) return;
    await this.#store.seek({ beat: 0 });
    this.#playConsequences(lastBeat, true);
  }

  /** Plays to the end of a step of the scenario. */
  playThrough(step: number): void {
    this.#playConsequences(this.#store.run.endOfStep(step), false);
  }

  pause(): void {
    this.#session++;
    this.#setPlaying(false);
  }

  seek(beat: number): void {
    this.pause();
    void this.#store.seek({ beat });
  }

  step(direction: 1 | -1): void {
    this.pause();
    const { run, state } = this.#store;
    void this.#store.seek(nextPosition(run, state.position, this.stride, direction));
  }

  /** Goes to where the next timer fires. If the scenario ends before that, waits for it from here. */
  async skipToTimer(): Promise<void> {
    const { run, state } = this.#store;
    const due = state.viewModel && nextTimer(state.viewModel.view, state.clock);
    if (due === undefined) return;
    const beat = run.beats.findIndex(({ time }) => time >= due);
    if (beat >= 0) return this.seek(beat);
    // The empty step lets whatever the timer starts run to its end.
    const steps = [{ wait: `${due - state.clock}ms` }, {}];
    await this.act({ label: "Wait for the next timer", steps });
  }

  #playConsequences(end: number, dwellFirst: boolean): void {
    const { run, state } = this.#store;
    const beats = run.beats.slice(state.position.beat, end);
    if (beats.length > MOST_BEATS_PLAYED) return this.seek(end);
    const length = beats.reduce((sum, beat) => sum + dwell(beat), 0);
    void this.#playTo(end, Math.max(1, length / PATIENCE), dwellFirst);
  }

  async #playTo(end: number, hurry: number, dwellFirst: boolean): Promise<void> {
    const session = ++this.#session;
    const store = this.#store;
    const { run } = store;
    const live = () => session === this.#session && run === store.run;
    const pace = () => this.speed * hurry;
    this.#setPlaying(true);
    for (let linger = dwellFirst; live(); linger = true) {
      const { beat } = store.state.position;
      const last = beat >= end;
      if (linger && !last) await sleep(dwell(run.beats[beat]) / pace());
      await this.#runClock(
        last ? run.restingTime(beat) : run.beats[beat + 1].lead.time,
        pace(),
        live,
      );
      if (last || !live()) break;
      await store.seek({ beat: beat + 1 }, run.beats[beat + 1].time);
    }
    if (session === this.#session) this.#setPlaying(false);
  }

  /** Short waits pass in real time, so that a backoff can be watched; long ones in two seconds. */
  async #runClock(until: number, pace: number, live: () => boolean): Promise<void> {
    const from = this.#store.state.clock;
    const ticks = Math.floor(Math.min(until - from, 2000) / pace / 50);
    for (let tick = 1; tick < ticks && live(); tick++) {
      this.#store.setClock(Math.floor(from + ((until - from) * tick) / ticks));
      await sleep(50);
    }
    if (live() && until > from) this.#store.setClock(until);
  }

  #setPlaying(playing: boolean): void {
    this.playing = playing;
    this.playsAction = false;
    this.#onChange();
  }
}

/** The view is of the last frame, so its own `nextTimer` may have passed without a trace. */
export function nextTimer({ nextTimer, pods }: View, clock: number): number | undefined {
  const timers = [nextTimer, ...pods.map(({ flushAt, backoff }) => backoff?.until ?? flushAt)];
  const due = timers.reduce<number>(
    (soonest, time = 0) => (time > clock ? Math.min(soonest, time) : soonest),
    Infinity,
  );
  return due < Infinity ? due : undefined;
}

function nextPosition(run: Run, from: Position, stride: Stride, direction: 1 | -1): Position {
  if (stride === "plugin") return nextTurn(run, from, direction);
  const wanted = { move: undefined, cycle: "attempt", event: "event" }[stride];
  const isPassed = ({ records }: Beat) => !records.some(({ type }) => type === wanted);
  let beat = from.beat + direction;
  while (wanted && run.beats[beat] && isPassed(run.beats[beat])) beat += direction;
  return { beat };
}

/** An attempt has one position for each plugin, and a last one for its outcome. */
function nextTurn(run: Run, { beat, turn }: Position, direction: 1 | -1): Position {
  const turnsAt = (index: number) => {
    const lead = run.beats[index]?.lead;
    return lead?.type === "attempt" ? pluginTurns(lead).length : 0;
  };
  const turns = turnsAt(beat);
  const next = (turn ?? turns) + direction;
  if (next < 0) return { beat: beat - 1 };
  if (next < turns) return { beat, turn: next };
  if (next === turns) return { beat };
  const following = run.beats[beat + 1]?.lead;
  const unread = following?.type === "attempt" && following.abridged;
  return unread || turnsAt(beat + 1) ? { beat: beat + 1, turn: 0 } : { beat: beat + 1 };
}

/** Real milliseconds on screen at normal speed: about as long as the beat takes to read. */
function dwell({ lead, trial }: Beat): number {
  switch (lead.type) {
    case "event":
      return lead.answers.some(({ hints, woken }) => woken || hints?.length) ? 3000 : 1800;
    case "groupCycle":
      return trial ? 1300 : 3000;
    case "nodeGroup":
      return 3000;
    case "attempt":
    case "preempt":
    case "refusal":
      return 1600;
    case "object":
      return 800;
    default:
      return 1000;
  }
}

function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
