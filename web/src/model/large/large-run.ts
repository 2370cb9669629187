import { sentence } from "../../base/reason.ts";
import { reason } from "../../engine/reasons.ts";
import { EngineFailure, RefusalError } from "../../engine/client.ts";
import type { CloseLook, LargeOperations, LargeOverview } from "../../engine/large-protocol.ts";
import type { ExpectationResult, ResolvedRelease } from "../../engine/report.ts";
import type { Summary } from "../../engine/summary.ts";
import type { AttemptRecord } from "../../engine/trace.ts";
import type { Transport } from "../../engine/transport.ts";
import { withPlace } from "../../input/input-error.ts";
import { fieldName } from "../../input/text.ts";
import type { Crash } from "../store/crash.ts";
import type { Subject } from "../store/view-model.ts";
import type { Packed } from "./packed.ts";
import { SavedOverviews } from "./saved-overviews.ts";

/** More checkpoints make seeking quicker, but the engine must stay under 512 MB at full size. */
const CHECKPOINT_BYTES = 256 * 2 ** 20;
export const MOST_FOUND = 8;

export interface Inspected extends CloseLook {
  subject: Subject;
  /** Absent while it is being replayed, or if there is no `attemptMove`. */
  attempt?: AttemptRecord;
}

export type Found = LargeOperations["largeSearch"]["gives"] & { text: string };

/**
 * A run that keeps no trace, on an engine of its own. One loop talks to the engine: it answers the
 * reader's latest questions first, and otherwise plays on.
 */
export class LargeRun {
  readonly source: Packed;
  readonly overviews: SavedOverviews;
  release!: ResolvedRelease;
  status: "running" | "stopped" | "done" | "failed" = "running";
  warnings: string[] = [];
  expectations: ExpectationResult[] = [];
  /** Once the run has come to its end. */
  summary: Summary | undefined;
  checkpoints = { count: 0, bytes: 0 };
  inspected: Inspected | undefined;
  found: Found | undefined;
  /** Why the engine refused a step. */
  refusal = "";
  crash: Crash | undefined;
  onChange: () => void = () => undefined;

  readonly #engine: Transport;
  readonly #slice: number;
  /** Absent: the furthest that the run has come. */
  #move: number | undefined;
  /** For a move whose overview is not saved. */
  #between: LargeOverview | undefined;
  #subject: Subject | undefined;
  #text = "";
  /** The moves that `inspected` and `found` are true of. */
  #inspectedAt = 0;
  #foundAt = 0;
  #working: Promise<void> | undefined;
  #closed = false;

  /** Resolves once the cluster is loaded, and plays on from there. Rejects if it is refused. */
  static async start(engine: Transport, source: Packed): Promise<LargeRun> {
    const run = new LargeRun(engine, source);
    await run.#load();
    await run.#advance(1);
    run.#work();
    return run;
  }

  private constructor(engine: Transport, source: Packed) {
    this.#engine = engine;
    this.source = source;
    // A pod takes a few moves, so this gives about a hundred slices.
    this.#slice = Math.max(50, Math.round(source.size.pods / 25));
    this.overviews = new SavedOverviews(this.#slice);
  }

  get furthest(): LargeOverview {
    return this.overviews.all[this.overviews.all.length - 1];
  }

  get move(): number {
    return this.#move ?? this.furthest.move;
  }

  /** Between two saved overviews, the earlier stands in until the engine has replayed to the move. */
  get overview(): LargeOverview {
    const { move, overviews } = this;
    return this.#between?.move === move ? this.#between : overviews.all[overviews.indexAt(move)];
  }

  /** Whether something shown has yet to catch up with the position, the selection or the search. */
  get isBehind(): boolean {
    return this.#question() !== undefined;
  }

  /** Resolves when there is nothing left to play or to answer. */
  async settled(): Promise<void> {
    await this.#working;
  }

  /** The last move of a step, among those that have been played. */
  async endOfStep(step: number): Promise<number> {
    const { all } = this.overviews;
    let within = all.findLast((saved) => saved.step <= step)?.move ?? 1;
    let after = all.find((saved) => saved.step > step)?.move ?? within;
    while (after - within > 1) {
      const move = Math.floor((within + after) / 2);
      const overview = await this.#engine.request("largeOverview", { move });
      if (overview.step <= step) within = move;
      else after = move;
    }
    return within;
  }

  /** At the furthest move, the position follows the run again. */
  seek(move: number): void {
    this.#move = move < this.furthest.move ? Math.max(1, move) : undefined;
    this.#work();
  }

  select(subject: Subject | undefined): void {
    this.#subject = subject;
    this.inspected = undefined;
    this.#work();
  }

  get subject(): Subject | undefined {
    return this.#subject;
  }

  search(text: string): void {
    this.#text = text;
    if (!text) this.found = undefined;
    this.#work();
  }

  /** What has been played so far can still be looked at. */
  stop(): void {
    if (this.status === "running") this.status = "stopped";
    this.onChange();
  }

  resume(): void {
    if (this.status === "stopped") this.status = "running";
    this.#work();
  }

  /** Gives the engine's memory back. */
  close(): void {
    this.#closed = true;
    this.#engine.restart?.();
  }

  #work(): void {
    this.#working ??= this.#workUntilIdle();
    this.onChange();
  }

  async #workUntilIdle(): Promise<void> {
    await Promise.resolve(); // So that `#working` is set before it is cleared.
    for (let task = this.#nextTask(); task; task = this.#nextTask()) {
      await task().catch((error: Error) => this.#survive(error));
      this.onChange();
    }
    this.#working = undefined;
  }

  #nextTask(): (() => Promise<void>) | undefined {
    const playsOn = this.status === "running" && !this.#closed;
    return this.#question() ?? (playsOn ? () => this.#advance(this.#slice) : undefined);
  }

  #question(): (() => Promise<void>) | undefined {
    if (this.#closed || this.status === "failed") return undefined;
    const { move, subject, inspected } = this;
    if (this.overview.move !== move) return () => this.#survey(move);
    if (this.#text && (this.found?.text !== this.#text || this.#foundAt !== move)) {
      return () => this.#find(this.#text, move);
    }
    if (subject && (!inspected || this.#inspectedAt !== move)) {
      return () => this.#inspect(subject, move);
    }
    if (inspected?.attemptMove && !inspected.attempt) return () => this.#explain(inspected);
    return undefined;
  }

  async #load(): Promise<void> {
    const { json: packed, plugins } = this.source;
    const allowedCode = plugins.map(({ code }) => code);
    this.release = await this.#engine.request("largeLoad", {
      packed,
      allowedCode,
      checkpointBytes: CHECKPOINT_BYTES,
    });
  }

  async #advance(moves: number): Promise<void> {
    const slice = await this.#engine.request("largeAdvance", { moves });
    this.overviews.add(slice.overview);
    this.warnings = slice.warnings;
    this.expectations = slice.expectations ?? [];
    this.summary = slice.summary;
    this.checkpoints = slice.checkpoints;
    if (slice.done) this.status = "done";
  }

  async #survey(move: number): Promise<void> {
    this.#between = await this.#engine.request("largeOverview", { move });
  }

  async #find(text: string, move: number): Promise<void> {
    const found = await this.#engine.request("largeSearch", { move, text, most: MOST_FOUND });
    if (this.#text) this.found = { ...found, text };
    this.#foundAt = move;
  }

  async #inspect(subject: Subject, move: number): Promise<void> {
    const look = await this.#engine.request("largeInspect", { move, ...subject });
    if (subject !== this.#subject) return;
    const { attemptMove, attempt } = this.inspected ?? {};
    this.inspected = {
      ...look,
      subject,
      attempt: look.attemptMove === attemptMove ? attempt : undefined,
    };
    this.#inspectedAt = move;
  }

  async #explain(inspected: Inspected): Promise<void> {
    const records = await this.#engine.request("largeRecords", {
      move: inspected.attemptMove ?? 0,
    });
    const attempt = records.find((record) => record.type === "attempt");
    if (!attempt) throw new EngineFailure(new Error(sentence(reason("Engine.ReplayDiffers"))));
    if (this.inspected === inspected) this.inspected = { ...inspected, attempt };
  }

  /** Either fault costs the engine its run, which is played again up to the last good move. */
  async #survive(error: Error): Promise<void> {
    if (this.#closed) return;
    const refused = error instanceof RefusalError;
    const recurs = refused ? this.refusal !== "" : this.crash !== undefined;
    if (refused) this.refusal = withPlace(error.message, { field: fieldName(error.path) });
    else this.crash = { message: error.message, scenario: this.source.json };
    if (recurs) this.status = "failed";
    else if (refused) this.status = "done";
    else if (this.status === "running") this.status = "stopped";
    this.onChange();
    if (recurs) return;
    try {
      await this.#load();
      await this.#engine.request("largeAdvance", { moves: this.furthest.move });
    } catch {
      this.status = "failed";
    }
  }
}
