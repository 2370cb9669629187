import type { Scenario } from "../../engine/scenario.ts";
import { Player } from "../store/player.ts";
import type { Action, Outcome, Store } from "../store/store.ts";

/** In a lesson an action never cuts a step short, since the goals are about where steps end. */
export class LessonPlayer extends Player {
  readonly #store: Store;

  constructor(store: Store, onChange: () => void) {
    super(store, onChange);
    this.#store = store;
  }

  /** So that the moment on show is the one that the action meets. */
  override async readyToAct(): Promise<void> {
    this.pause();
    await this.#store.seek({ beat: Infinity });
  }

  override act(action: Action, settings?: Partial<Scenario>): Promise<Outcome> {
    return this.actAfter(Infinity, action, settings);
  }

  /** Acts at the end of a step. What came after it stays as a branch. */
  async actAfter(step: number, action: Action, settings?: Partial<Scenario>): Promise<Outcome> {
    this.pause();
    await this.#store.seek({ beat: this.#store.run.endOfStep(step) });
    return super.act(action, settings);
  }
}
