import type { Scenario } from "../../engine/scenario.ts";
import { MOST_BRANCHES, MOST_UNDO_TEXT, MOST_UNDOS, textLength } from "./budget.ts";
import type { TimedPosition } from "./view-model.ts";

export interface Branch {
  name: string;
  scenario: Scenario;
  /** What was shown of it when it was last left. */
  place?: TimedPosition;
}

/** All that the user has made from one start. Never change it in place. */
export interface Work {
  branches: Branch[];
  /** An index into `branches`. */
  branch: number;
}

/** The same work, with its present branch shown at `place`. */
export function shownAt<Given extends Work>(work: Given, place: TimedPosition): Given {
  const { branches, branch } = work;
  return { ...work, branches: branches.with(branch, { ...branches[branch], place }) };
}

export interface Version extends Work {
  /** Each opening has a number of its own, which the work keeps through changes and undo. */
  opened: number;
}

interface Change {
  label: string;
  /** What undoing it brings back; once it is undone, what redoing it does. */
  other: Version;
  /** The branch that shows the change. */
  madeOn: number;
  /** The reader's gesture that made it, if it may go on. */
  gesture?: object;
}

/**
 * Branches, undo and redo. It plays nothing. Each method is told the place that is being `left`,
 * and notes it on the present branch, so that every way back ends at that moment.
 */
export class WorkHistory {
  #present: Version = { branches: [], branch: 0, opened: 0 };
  #openings = 0;
  readonly #done: Change[] = [];
  #undone: Change[] = [];

  get present(): Version {
    return this.#present;
  }

  get toUndo(): Change | undefined {
    return this.#done.at(-1);
  }

  get toRedo(): Change | undefined {
    return this.#undone.at(-1);
  }

  open(label: string, { branches, branch }: Work, left: TimedPosition): void {
    this.#change(label, { branches, branch, opened: ++this.#openings }, left);
  }

  /** Gives the present branch another scenario. All that one `gesture` does in a row is one change. */
  revise(label: string, scenario: Scenario, left: TimedPosition, gesture?: object): void {
    const { branches, branch } = this.#present;
    const revised = branches.with(branch, { name: branches[branch].name, scenario });
    const next = { ...this.#present, branches: revised };
    const goesOn = gesture && gesture === this.toUndo?.gesture && branch === this.toUndo.madeOn;
    if (goesOn && !this.toRedo) this.#present = next;
    else this.#change(label, next, left, gesture);
  }

  /** Goes on in a new branch. Returns the name of the one that made room for it, if any did. */
  fork(
    label: string,
    scenario: Scenario,
    left: TimedPosition,
    gesture?: object,
  ): string | undefined {
    const { branches, branch } = shownAt(this.#present, left);
    // The oldest goes, but neither the original nor the one that is being left.
    const dropped = branches.length >= MOST_BRANCHES ? branches[branch === 1 ? 2 : 1] : undefined;
    const all = [...branches.filter((one) => one !== dropped), { name: label, scenario }];
    this.#change(label, { ...this.#present, branches: all, branch: all.length - 1 }, left, gesture);
    return dropped?.name;
  }

  /** This only looks, so it is nothing to undo. */
  switchTo(branch: number, left: TimedPosition): void {
    this.#present = { ...shownAt(this.#present, left), branch };
  }

  undo(left: TimedPosition): void {
    const change = this.#done.pop();
    if (!change) return;
    const other = { ...shownAt(this.#present, left), branch: change.madeOn };
    this.#undone.push({ ...change, other });
    this.#present = change.other;
  }

  redo(left: TimedPosition): void {
    const change = this.#undone.pop();
    if (!change) return;
    this.#done.push({ ...change, other: shownAt(this.#present, left) });
    this.#present = change.other;
  }

  #change(label: string, next: Version, left: TimedPosition, gesture?: object): void {
    if (this.#present.branches.length > 0) {
      this.#done.push({ label, other: shownAt(this.#present, left), madeOn: next.branch, gesture });
    }
    this.#present = next;
    this.#undone = [];
    this.#forgetOldChanges();
  }

  /** The latest change can always be undone. */
  #forgetOldChanges(): void {
    const done = this.#done;
    const text = () =>
      textLength(done.flatMap(({ other }) => other.branches.map(({ scenario }) => scenario)));
    while (done.length > MOST_UNDOS || (done.length > 1 && text() > MOST_UNDO_TEXT)) done.shift();
  }
}
