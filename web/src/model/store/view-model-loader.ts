import type { Run } from "./run.ts";
import { type Position, type Subject, type ViewModel, viewModelAt } from "./view-model.ts";

export interface Loaded {
  /** Absent until a scenario is open. It trails the position while the engine answers. */
  viewModel?: ViewModel;
  /** The engine could not answer for the present position. */
  failure?: string;
}

type Wanted = [run: Run, position: Position, pinned: Subject | undefined];

/** Asks the engine one round of questions at a time, so that scrubbing skips the positions between. */
export class ViewModelLoader {
  readonly #wanted: () => Wanted;
  readonly #onLoaded: (run: Run, loaded: Loaded) => void;
  #loading: Promise<void> | undefined;

  constructor(wanted: () => Wanted, onLoaded: (run: Run, loaded: Loaded) => void) {
    this.#wanted = wanted;
    this.#onLoaded = onLoaded;
  }

  get isBehind(): boolean {
    return this.#loading !== undefined;
  }

  /** Resolves when what was last loaded is what is wanted. */
  catchUp(): Promise<void> {
    return (this.#loading ??= this.#loadUntilCurrent());
  }

  async #loadUntilCurrent(): Promise<void> {
    for (let isCurrent = false; !isCurrent;) {
      const asked = this.#wanted();
      const loaded = await viewModelAt(...asked).then(
        (viewModel) => ({ viewModel, failure: undefined }),
        (error: Error) => ({ failure: error.message }),
      );
      isCurrent = this.#wanted().every((part, index) => part === asked[index]);
      if (isCurrent) this.#loading = undefined;
      this.#onLoaded(asked[0], loaded);
    }
  }
}
