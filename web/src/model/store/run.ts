import type { Evidence } from "../../engine/evidence.ts";
import type { Operations, ProfileView, View } from "../../engine/protocol.ts";
import type { ExpectationResult, ResolvedRelease } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { beatsOf, type Beat } from "./beats.ts";
import { MOST_RECORDS, TooLarge } from "./budget.ts";
import type { Consent } from "./consent.ts";
import { withGroupBeats } from "./group-beats.ts";
import type { TimedPosition, Position } from "./view-model.ts";
import { rememberRelease } from "./release.ts";

/** Small enough that a reply is copied between threads within a screen refresh or two. */
const FRAMES_PER_SLICE = 200;
/** Verdicts and scores are most of a large run's bulk, so they are fetched when looked at. */
const MOST_VERDICTS = 24;

export type Query =
  | "view"
  | "nodeInfo"
  | "pod"
  | "evidence"
  | "nodeGroups"
  | "objects"
  | "events"
  | "records"
  | "cut"
  | "openCase"
  | "kinds"
  | "kindOf"
  | "gangSupport"
  | "summary"
  | "served";
export type QueryFields<Op extends Query> = Omit<Operations[Op]["takes"], "run" | "frame">;

export interface PlayOptions {
  /** Without it, the engine refuses code that it has not been allowed before. */
  consent?: Consent;
  signal?: AbortSignal;
  onProgress?: (frames: number) => void;
}

let runsStarted = 0;

/** A scenario that the engine has played to its end, and can be asked about at any frame. */
export class Run {
  readonly scenario: Scenario;
  beats: Beat[] = [];
  release!: ResolvedRelease;
  profiles: ProfileView[] = [];
  warnings: string[] = [];
  /** Apart from `warnings`, since a lesson plays parts of a story before its pod is there. */
  figureWarnings: string[] = [];
  expectations: ExpectationResult[] = [];
  /** Of stored work: each part that was refused and is not in `scenario`, with the reason. */
  leftOut: string[] = [];
  frameCount = 0;
  recordCount = 0;
  endTime = 0;
  readonly #engine: Transport;
  readonly #name = `run-${++runsStarted}`;
  readonly #recentViews = new Map<number, View>();
  #latestEvidence: { beat: number; evidence: Evidence | null } | undefined;

  /** Rejects, and leaves nothing behind in the engine, if any part of the scenario is refused. */
  static async play(engine: Transport, scenario: Scenario, options: PlayOptions = {}) {
    const run = new Run(engine, scenario);
    try {
      await run.#compute(options);
      return run;
    } catch (error) {
      run.close();
      throw error;
    }
  }

  private constructor(engine: Transport, scenario: Scenario) {
    this.#engine = engine;
    this.scenario = scenario;
  }

  get lastBeat(): number {
    return this.beats.length - 1;
  }

  /** Whether no more of this beat's step follows it. */
  endsStep(beat: number): boolean {
    return this.beats[beat + 1]?.step !== this.beats[beat].step;
  }

  /** The last beat of a step, or of the run if it has fewer steps. */
  endOfStep(step: number): number {
    return Math.max(
      0,
      this.beats.findLastIndex((beat) => beat.step <= step),
    );
  }

  /** The frame of a step's action, before anything has reacted. Not for step 0. */
  firstFrameOf(step: number): number {
    return this.beats[this.endOfStep(step - 1) + 1].frame;
  }

  /** The clock at rest on a beat. A step's last beat lasts to the end of the step's wait. */
  restingTime(beat: number): number {
    if (!this.endsStep(beat)) return this.beats[beat].time;
    return this.beats[beat + 1]?.time ?? this.endTime;
  }

  /** The nearest place that the run has. Without a clock, it is at rest. */
  nearest(position: Position, clock?: number): TimedPosition {
    const beat = Math.max(0, Math.min(position.beat, this.lastBeat));
    const from = this.beats[beat].time;
    // A beat that shows several bindings has the time of the last, but begins with its lead.
    const until = this.beats[beat + 1]?.lead.time ?? this.endTime;
    const time = clock ?? this.restingTime(beat);
    return { beat, turn: position.turn, clock: Math.max(from, Math.min(time, until)) };
  }

  /** The frame whose state a beat shows. A step's last beat takes in the silent frames after it. */
  frameOf(beat: number): number {
    const { frame } = this.beats[beat];
    if (!this.endsStep(beat)) return frame;
    return Math.max(frame, (this.beats[beat + 1]?.frame ?? this.frameCount) - 1);
  }

  query<Op extends Query>(op: Op, frame: number, fields: QueryFields<Op>) {
    const takes = { ...fields, run: this.#name, frame } as Operations[Op]["takes"];
    return this.#engine.request(op, takes);
  }

  async view(frame: number): Promise<View> {
    const view = this.#recentViews.get(frame) ?? (await this.query("view", frame, {}));
    this.#recentViews.delete(frame);
    this.#recentViews.set(frame, view);
    for (const old of [...this.#recentViews.keys()].slice(0, -3)) this.#recentViews.delete(old);
    return view;
  }

  /** What the attempt at a beat had to go on. The latest is kept, since several beats show it. */
  async evidenceBefore(beat: number, pod: string): Promise<Evidence | null> {
    if (this.#latestEvidence?.beat === beat) return this.#latestEvidence.evidence;
    const fields = { pod, beforeAttempt: true };
    const evidence = await this.query("evidence", this.beats[beat].frame, fields);
    this.#latestEvidence = { beat, evidence };
    return evidence;
  }

  /** Fills in the verdicts and scores of the attempts at a beat, if they were left out. */
  async unabridge(beat: number): Promise<void> {
    const { records, frame } = this.beats[beat];
    const attempts = records.filter((record) => record.type === "attempt");
    if (!attempts.some(({ abridged }) => abridged)) return;
    const whole = (await this.query("records", frame, {})).filter(({ type }) => type === "attempt");
    for (const [index, attempt] of attempts.entries())
      Object.assign(attempt, whole[index], { abridged: undefined });
  }

  close(): void {
    // A refusal or a failure has closed it already.
    this.#engine.request("close", { run: this.#name }).catch(() => undefined);
  }

  #append(beats: Beat[]): void {
    // An assumed pod needs no beat of its own where the next attempt shows it anyway.
    const [last, next] = [this.beats.at(-1), beats.at(0)];
    const assumed = last?.lead.type === "binding" && last.lead.stage === "assumed";
    if (assumed && next?.lead.type === "attempt" && next.step === last.step) this.beats.pop();
    this.beats.push(...beats);
  }

  async #compute({ consent, signal, onProgress }: PlayOptions): Promise<void> {
    const run = this.#name;
    // Moves that leave no record make no frame. A closing step makes one that comes after them all.
    const steps = this.scenario.steps ?? [];
    const closed = Array.isArray(steps) ? [...steps, { wait: "0s" }] : steps;
    const scenario = { ...this.scenario, steps: closed };
    const allowedCode = await consent?.require(scenario);
    const loaded = await this.#engine.request("load", { run, scenario, allowedCode });
    ({ release: this.release, profiles: this.profiles } = loaded);
    rememberRelease(this.scenario, this.release);
    const warnings = new Set<string>();
    for (let done = false; !done;) {
      const slice = await this.#engine.request("advance", {
        run,
        frames: FRAMES_PER_SLICE,
        mostVerdicts: MOST_VERDICTS,
      });
      signal?.throwIfAborted();
      for (const frame of slice.frames) {
        this.recordCount += frame.records.length;
        if (this.recordCount > MOST_RECORDS) throw new TooLarge();
        this.#append(beatsOf(frame, this.frameCount++));
      }
      for (const warning of slice.warnings) warnings.add(warning);
      this.endTime = slice.time;
      this.expectations = slice.expectations ?? [];
      this.figureWarnings = slice.figureWarnings ?? [];
      done = slice.done;
      if (!done) onProgress?.(this.frameCount);
    }
    if (this.beats[this.lastBeat].step === closed.length) this.beats.pop();
    if (this.beats.some(({ lead }) => lead.type === "groupCycle"))
      this.beats = withGroupBeats(this.beats);
    this.warnings = [...warnings];
  }
}
