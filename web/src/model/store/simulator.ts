import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { TooLarge } from "./budget.ts";
import { codeIn, Consent } from "./consent.ts";
import { watchForLoop } from "./loop-watchdog.ts";
import { Run } from "./run.ts";

export interface Progress {
  /** Frames computed so far, while a long scenario is being played. */
  progress?: number;
  /** A scenario with code is taking so long that the code may be in an endless loop. */
  stalled?: boolean;
}

/** Another way of showing a scenario, for those that are too large for a store. */
export interface LargeViewer {
  /** Whether it is plainly too large, so that playing it need not be tried. */
  wants(scenario: Scenario): boolean;
  /** Rejects if the engine refuses the scenario's cluster. */
  open(scenario: Scenario, signal: AbortSignal): Promise<void>;
}

/** Plays as much of a stored scenario as the engine accepts. */
export type PartialPlay = (whole: Scenario, play: (part: Scenario) => Promise<Run>) => Promise<Run>;

/** Has the engine play one scenario at a time, with the reader's consent, and can be cancelled. */
export class Simulator {
  readonly consent = new Consent();
  /** Without it, a scenario that is too large rejects with `TooLarge`. */
  largeViewer: LargeViewer | undefined;
  /** Without it, stored work is refused as any change is. */
  playAcceptedParts: PartialPlay | undefined;
  readonly #engine: Transport;
  readonly #onProgress: (progress: Progress) => void;
  readonly #afterFailure: () => Promise<void>;
  #computing: AbortController | undefined;

  constructor(
    engine: Transport,
    onProgress: (progress: Progress) => void,
    afterFailure: () => Promise<void>,
  ) {
    this.#engine = engine;
    this.#onProgress = onProgress;
    this.#afterFailure = afterFailure;
  }

  get isCancelled(): boolean {
    return this.#computing?.signal.aborted ?? false;
  }

  /** `play` rejects with an `AbortError`. */
  cancel(): void {
    this.#computing?.abort(new DOMException("Stopped. Nothing has changed.", "AbortError"));
  }

  /** Resolves to nothing if the large viewer has opened the scenario instead. */
  async play(scenario: Scenario, wasStored: boolean): Promise<Run | undefined> {
    const { signal } = (this.#computing = new AbortController());
    try {
      await this.consent.require(scenario);
      const isLarge = this.largeViewer?.wants(scenario);
      const run = isLarge ? undefined : await this.#computeIfSmall(scenario, wasStored, signal);
      if (!run) await this.largeViewer?.open(scenario, signal);
      return run;
    } finally {
      this.#computing = undefined;
      this.#onProgress({ progress: undefined, stalled: undefined });
    }
  }

  #computeIfSmall(
    scenario: Scenario,
    wasStored: boolean,
    signal: AbortSignal,
  ): Promise<Run | undefined> {
    return this.#compute(scenario, wasStored, signal).catch(async (error: unknown) => {
      await this.#afterFailure();
      signal.throwIfAborted();
      if (error instanceof TooLarge && this.largeViewer) return undefined;
      throw error;
    });
  }

  async #compute(scenario: Scenario, wasStored: boolean, signal: AbortSignal): Promise<Run> {
    const { consent, playAcceptedParts } = this;
    const onProgress = (progress: number) => this.#onProgress({ progress });
    const play = (part: Scenario) => {
      signal.throwIfAborted();
      return Run.play(this.#engine, part, { consent, signal, onProgress });
    };
    const onStall = () => this.#onProgress({ stalled: true });
    const endWatch =
      codeIn(scenario).length > 0 ? watchForLoop(this.#engine, signal, onStall) : undefined;
    try {
      return await (wasStored && playAcceptedParts
        ? playAcceptedParts(scenario, play)
        : play(scenario));
    } finally {
      endWatch?.();
    }
  }
}
