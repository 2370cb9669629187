import { type Catalogue, sentence } from "../../base/reason.ts";
import type { Scenario } from "../../engine/scenario.ts";
import {
  type BoundControl,
  moved,
  textOf,
  workingControl,
  workingControls,
} from "../../input/controls/controls.ts";
import { reason } from "../../input/controls/written.ts";
import type { Store } from "../store/store.ts";

interface Move {
  control: BoundControl;
  position: number;
  gesture: object;
}

/** Plays a store's scenario again as the reader moves its controls. */
export class Adjuster {
  readonly store: Store;
  catalogue: Catalogue | undefined;
  readonly #onChange: () => void;
  /** By control, the latest move that is not played yet. It replaces any before it. */
  readonly #wanted = new Map<number, Move>();
  #playing: Promise<void> | undefined;
  #refused: (Move & { why: string; scenario: Scenario }) | undefined;
  #read: { scenario?: Scenario; controls: BoundControl[] } = { controls: [] };

  constructor(store: Store, onChange: () => void) {
    this.store = store;
    this.#onChange = onChange;
  }

  get controls(): BoundControl[] {
    const scenario = this.store.state.viewModel && this.store.scenario;
    if (scenario !== this.#read.scenario)
      this.#read = { scenario, controls: scenario ? workingControls(scenario) : [] };
    return this.#read.controls;
  }

  /** The latest move, if it was refused and nothing has changed since. */
  get refused(): (Move & { why: string }) | undefined {
    return this.#refused && this.#refused.scenario === this.store.scenario
      ? this.#refused
      : undefined;
  }

  /** Where the reader has put a control. The scenario may not have caught up. */
  positionOf({ index, position, type }: BoundControl): number {
    // A slider stays on a refused value, so that keys can move it past.
    const refused = type === "slider" && this.refused?.control.index === index;
    return this.#wanted.get(index)?.position ?? (refused ? this.refused.position : position);
  }

  /** Undo takes back all moves of one `gesture` at once. Resolves when no move is left to play. */
  move(control: BoundControl, position: number, gesture: object = {}): Promise<void> {
    this.#wanted.set(control.index, { control, position, gesture });
    this.#onChange();
    return (this.#playing ??= this.#playWanted());
  }

  async #playWanted(): Promise<void> {
    while (this.#wanted.size > 0) {
      const [[index, move]] = this.#wanted;
      await this.#play(move);
      if (this.#wanted.get(index) === move) this.#wanted.delete(index);
      this.#onChange();
    }
    this.#playing = undefined;
  }

  async #play(move: Move): Promise<void> {
    const { control, position, gesture } = move;
    const { index, label } = control;
    // An undo or another control may have come first, and moved the fields.
    const change = (scenario: Scenario) => {
      const now = workingControl(scenario, index);
      return now ? moved(scenario, now, position) : scenario;
    };
    try {
      if (this.controls.find((one) => one.index === index)?.position !== position)
        await this.store.revise(
          change,
          sentence(reason("Control.Change", { label }), this.catalogue),
          gesture,
        );
      this.#refused = undefined;
    } catch (error) {
      const { name, message } = error as Error;
      if (name === "AbortError") return;
      const value = textOf(control, position);
      const why = sentence(
        reason("Control.Refused", { label, value, why: message }),
        this.catalogue,
      );
      this.#refused = { ...move, why, scenario: this.store.scenario };
    }
  }
}
