import type { Transport } from "../../engine/transport.ts";
import { type Crash, watched } from "./crash.ts";
import type { Run } from "./run.ts";

/** What recovery needs of a store. */
interface Owner {
  run(): Run | undefined;
  report(crash: Crash): void;
  /** Plays the present scenario again. It never rejects. */
  replay(): Promise<void>;
  /** Runs the task between two changes. */
  enqueue(task: () => Promise<void>): void;
}

/** An engine that stops takes its runs with it. This has the one that is shown played on the next. */
export class CrashRecovery {
  /** Ask this one, so that a crash is noticed. */
  readonly engine: Transport;
  readonly #owner: Owner;
  #lost: Run | undefined;
  #isReplaying = false;
  #isStoppingOnPurpose = false;

  constructor(engine: Transport, owner: Owner) {
    this.#owner = owner;
    this.engine = watched(engine, ({ message, scenario = owner.run()?.scenario }) => {
      this.#lost = owner.run();
      if (!this.#isStoppingOnPurpose) owner.report({ message, scenario });
      this.recoverSoon(this.#lost);
    });
  }

  stopEngine(): void {
    this.#isStoppingOnPurpose = true;
    this.engine.restart?.();
    // By then, every request that was waiting has failed.
    setTimeout(() => (this.#isStoppingOnPurpose = false));
  }

  /** Does nothing unless the run that is shown was lost. */
  async recover(): Promise<void> {
    if (!this.#lost || this.#lost !== this.#owner.run()) return;
    this.#isReplaying = true;
    await this.#owner.replay();
    this.#isReplaying = false;
  }

  /** Not from within a replay: a fault that recurs would keep the engine restarting forever. */
  recoverSoon(run: Run | undefined): void {
    if (run === this.#lost && !this.#isReplaying) this.#owner.enqueue(() => this.recover());
  }
}
