import type { Scenario, Step } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { HOME, type Home } from "../kubectl/shell/home.ts";
import { changed, stepsOf } from "../lessons/lesson.ts";
import { Player } from "../store/player.ts";
import { type Action, type Outcome, Store } from "../store/store.ts";
import { startOf } from "./paper.ts";
import type { Question } from "./question.ts";

/** All that a task is marked on. */
export interface Work {
  steps?: Step[];
  /** The text of the answer file. */
  answer?: string;
}

export function isAttempted({ steps = [], answer }: Work): boolean {
  return steps.length > 0 || answer !== undefined;
}

/** One task's cluster and files, for a terminal to work on. */
export class Desk {
  readonly store: Store;
  readonly player: Player;
  readonly home: Home;
  readonly #question: Question;
  readonly #start: Scenario;

  constructor(question: Question, engine: Transport, home: Home) {
    this.store = new Store(engine);
    this.player = new UnwatchedPlayer(this.store);
    this.home = home;
    this.#question = question;
    this.#start = startOf(question);
  }

  get work(): Work {
    const { answer } = this.#question;
    return {
      steps: stepsOf(this.store.scenario).slice(stepsOf(this.#start).length),
      answer: answer && this.home.read(`${HOME}/${answer.path}`),
    };
  }

  /** A home that has outlasted a reload keeps its own files. */
  async open({ steps, answer }: Work = {}): Promise<this> {
    const { files, answer: asked } = this.#question;
    if (this.home.isNew) this.#write(files);
    if (asked && answer !== undefined) this.#write({ [asked.path]: answer });
    await this.store.open(changed(this.#start, { steps }), "Open the task");
    await this.store.seek({ beat: Infinity });
    return this;
  }

  close(): void {
    this.store.run.close();
  }

  #write(files: Record<string, string> = {}): void {
    for (const [path, text] of Object.entries(files)) this.home.write(`${HOME}/${path}`, text);
  }
}

/** With no figure to watch, the cluster has settled by the time that a command returns. */
class UnwatchedPlayer extends Player {
  readonly #store: Store;

  constructor(store: Store) {
    super(store, () => undefined);
    this.#store = store;
  }

  override async act(action: Action, settings?: Partial<Scenario>): Promise<Outcome> {
    const outcome = await this.#store.act(action, settings);
    await this.#store.seek({ beat: Infinity });
    return outcome;
  }
}
