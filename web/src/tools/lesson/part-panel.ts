import { css, html, LitElement, nothing } from "lit";
import { property } from "lit/decorators.js";
import type { Scenario } from "../../engine/scenario.ts";
import type { Session } from "../workbench/session.ts";
import { theme } from "../../views/widgets/theme.ts";
import type { Outlook } from "../../model/lessons/before-the-answer.ts";
import type { LessonPlayer } from "../../model/lessons/lesson-player.ts";
import type { PartProgress } from "../../model/lessons/progress.ts";
import type { LessonRunner } from "../../model/lessons/lesson-runner.ts";

/** The label of a change that Undo must not take back, since another part's scenario is before it. */
export const OPEN_PART = "Open this part";

/** What the lesson gives the panel of one part. */
export interface PartContext {
  session: Session & { player: LessonPlayer };
  runner: LessonRunner;
  /** Names this part's drafts. */
  scope: string;
  saved: () => PartProgress;
  save: (change: PartProgress) => void;
  /** Gives the figure what it shows of an open question. */
  ask: (outlook: Outlook) => void;
  /** Tells whether the learner has picked an answer, so that the figure may show the verdicts. */
  reveal: (revealed: boolean) => void;
  /** Tells whether the panel now shows an explanation. */
  conclude: (concluded: boolean) => void;
  /** Opens the part, and only then shows the figure. */
  enter: (begin: () => Promise<void>) => void;
  /** Runs the work, and shows its failure. */
  attempt: (work: () => Promise<void>) => void;
}

/** The text beside the figure. Each part gets a new one, which opens the part's scenario. */
export abstract class PartPanel extends LitElement {
  @property({ attribute: false }) context!: PartContext;
  @property({ attribute: false }) start!: Scenario;
  /** A new value draws the panel again. */
  @property({ attribute: false }) tick: unknown;

  override firstUpdated(): void {
    this.context.enter(() => this.begin());
  }

  protected abstract begin(): Promise<void>;

  /** Stands at the end of the scenario. Rejects with an `AbortError` if the learner has left. */
  protected async open(scenario: Scenario, label = OPEN_PART): Promise<void> {
    const { session, runner } = this.context;
    this.#stopIfLeft();
    await runner.placing(scenario, session.store.open(scenario, label));
    this.#stopIfLeft();
    await session.store.seek({ beat: Infinity });
  }

  protected get isAtEnd(): boolean {
    const { store } = this.context.session;
    return store.state.position.beat === store.run.lastBeat;
  }

  protected skipButton() {
    const skip = () => this.context.session.player.seek(Infinity);
    return this.isAtEnd ? nothing : html`<button @click=${skip}>Skip to the result</button>`;
  }

  /** Brings a new outcome into view, unless the learner has scrolled away to the figure. */
  protected async revealOutcome(): Promise<void> {
    await this.updateComplete;
    if (this.getBoundingClientRect().bottom < 0.3 * innerHeight) return;
    this.renderRoot.querySelector("[role=status]")?.scrollIntoView({ block: "nearest" });
  }

  #stopIfLeft(): void {
    if (!this.isConnected) throw new DOMException("The part was left.", "AbortError");
  }

  static override styles = [
    theme,
    css`
      :host,
      .stack {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        align-content: start;
        gap: 0.75em;
      }
      .stack:not(:has(*)) {
        margin-top: -0.75em;
      }
      .row {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.5em;
      }
      .row:not(:has(*)) {
        display: none;
      }
      p,
      li {
        line-height: 1.55;
        overflow-wrap: anywhere;
      }
      :is(p, li) code {
        padding: 0.1em 0.25em;
        border-radius: 4px;
        background: var(--wash);
        font-size: 0.9em;
      }
      pre {
        padding: 0.7em 0.9em;
        overflow-x: auto;
        border: 1px solid var(--rule);
        border-radius: 6px;
        background: var(--wash);
        font-size: 0.8em;
        line-height: 1.4;
        white-space: pre-wrap;
        overflow-wrap: anywhere;
      }
      .indented {
        white-space: pre;
      }
      summary {
        width: fit-content;
        padding-block: 0.2em;
        color: var(--accent);
        cursor: pointer;
      }
      [role="status"] {
        scroll-margin-bottom: 3.5em;
      }
      .outcome {
        padding-left: 0.9em;
        border-left: 3px solid var(--accent);
      }
      .outcome.right {
        border-color: var(--good);
      }
    `,
  ];
}
