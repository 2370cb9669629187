import { css, html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { EngineFailure } from "../engine/client.ts";
import type { Manifest, Scenario } from "../engine/scenario.ts";
import { icon } from "../views/icons.ts";
import { send } from "../views/intent.ts";
import { changed, type Fix } from "./lesson.ts";
import { attemptText, manifestsText } from "./listings.ts";
import "./manifest-editor.ts";
import { OPEN_PART, PartPanel } from "./part-panel.ts";
import { listing, phrase, prose } from "./prose.ts";
import { Task, type Verdict } from "./task.ts";

const TRY = "Try your manifest";

/** Sets a task, and judges each change that the learner makes. */
@customElement("sched-lesson-fix")
export class FixPanel extends PartPanel {
  @property({ attribute: false }) fix!: Fix;
  @state() private task: Task | undefined;
  @state() private verdict: Verdict | undefined;
  /** The latest scenario's, held back until the learner has watched it end. */
  @state() private coming: Verdict | undefined;
  @state() private hintsGiven = 0;
  @state() private draft = { text: "" };
  #judged: Scenario | undefined;

  protected async begin(): Promise<void> {
    await this.open(this.start);
    const task = await Task.prepare(this.seat.referee, this.start, this.fix);
    const { work } = this.seat.saved();
    let tried;
    try {
      if (work) await this.open(changed(this.start, work));
      if (work?.steps?.[0]?.note === TRY) tried = work.steps.find(({ apply }) => apply);
    } catch (error) {
      // Going on from the start would save that over the work.
      if (error instanceof EngineFailure) throw error;
      // The work was for an earlier version of the lesson, or its code was not allowed to run.
    }
    this.draft = { text: manifestsText(tried?.apply ?? task.manifests) };
    this.task = task;
  }

  override updated(): void {
    const { task, coming } = this;
    if (!task || !this.isConnected) return;
    const { scenario } = this.seat.session.store;
    if (scenario !== this.#judged) return this.seat.attempt(() => this.#judge(task, scenario));
    if (!coming || !this.isAtEnd) return;
    if (this.verdict) void this.revealOutcome();
    Object.assign(this, { verdict: coming, coming: undefined });
    if (coming.solved) this.seat.save({ done: true });
  }

  override render() {
    const { text, rule, edit } = this.fix;
    const { task } = this;
    return html`${prose(text)}
      <section class="goals stack" aria-label="Goals">
        <ul>
          ${this.fix.goals.map((goal, index) => this.#goal(goal.text, index))}
        </ul>
        <p class="muted small">${icon("lock")} ${phrase(rule)}</p>
      </section>
      ${
        task && edit
          ? html`<sched-lesson-editor
              .draft=${this.draft}
              .onTry=${(manifests: Manifest[]) => this.#try(task, manifests)}
            ></sched-lesson-editor>`
          : nothing
      }
      <div class="stack" role="status">${this.#outcome()}</div>
      ${task && this.#buttons(task)}
      <div class="stack" aria-live="polite">${task && this.#hints()}</div>`;
  }

  #goal(text: string, index: number) {
    const met = this.verdict && !this.verdict.differences[index];
    return html`<li class=${met ? "met" : ""}>
      <span class="box">${met ? icon("check") : nothing}</span>
      <span>${phrase(text)}<span class="unseen">${met ? ": met" : ": not met"}</span></span>
    </li>`;
  }

  #outcome() {
    const { verdict, coming } = this;
    if (coming) return html`<p class="muted">Watch what follows.</p>`;
    if (verdict?.breach) {
      return html`<p class="problem">
        ${verdict.breach} This task does not allow that, so undo it.
      </p>`;
    }
    if (verdict?.solved) {
      return html`<div class="stack outcome right">
        <p><strong>Solved.</strong></p>
        ${prose(this.fix.explain)}
      </div>`;
    }
    const hasActed = verdict && this.seat.saved().work;
    return hasActed
      ? html`<p class="muted">Not yet. The figure shows how things stand.</p>`
      : nothing;
  }

  #buttons(task: Task) {
    const { undoes = OPEN_PART } = this.seat.session.store.state;
    const solved = !this.coming && this.verdict?.solved;
    const hints = this.fix.hints?.length ?? 0;
    const canUndo = undoes !== OPEN_PART;
    const canHelp = this.hintsGiven <= hints;
    return html`<div class="row">
      ${solved ? html`<slot></slot>` : nothing} ${this.coming ? this.skipButton() : nothing}
      <button aria-disabled=${!canHelp} ?hidden=${!!solved} @click=${() => this.hintsGiven++}>
        ${this.hintsGiven < hints ? "Hint" : "Show a solution"}
      </button>
      <button
        aria-disabled=${!canUndo}
        title=${canUndo ? `Undo: ${undoes}` : nothing}
        @click=${() => send(this, { type: "undo" })}
      >
        Undo
      </button>
      <button @click=${() => this.seat.attempt(() => this.#startAgain(task))}>Start again</button>
    </div>`;
  }

  #hints() {
    const { hints = [], solution } = this.fix;
    return html`${hints
      .slice(0, this.hintsGiven)
      .map((hint, index) => html`<p><strong>Hint ${index + 1}.</strong> ${phrase(hint)}</p>`)}
    ${
      this.hintsGiven > hints.length
        ? html`<p><strong>A solution.</strong> ${phrase(solution.text)}</p>
            ${listing("A solution", attemptText(solution))}`
        : nothing
    }`;
  }

  async #judge(task: Task, scenario: Scenario): Promise<void> {
    this.#judged = scenario;
    const changes = task.changesIn(scenario);
    if (changes) this.seat.save({ work: task.isUntouched(changes) ? undefined : changes });
    const verdict = await task.judge(scenario).catch((error: unknown) => {
      if (!(error instanceof EngineFailure)) throw error;
      return task.judge(scenario); // On a new engine, or the learner's change would go unjudged.
    });
    if (scenario === this.#judged) this.coming = verdict;
  }

  async #try(task: Task, manifests: Manifest[]): Promise<void> {
    const { store, player } = this.seat.session;
    if (!task.changesIn(store.scenario)) await this.open(this.start, "Start again");
    await player.actAfter(task.given, { label: TRY, steps: task.stepsToTry(manifests) });
    send(this, { type: "playThrough", step: Infinity });
  }

  async #startAgain(task: Task): Promise<void> {
    await this.open(this.start, "Start again");
    this.draft = { text: manifestsText(task.manifests) };
  }

  static override styles = [
    ...PartPanel.styles,
    css`
      .goals {
        gap: 0.4em;
        padding: 0.7em 0.9em;
        border-radius: 8px;
        background: var(--accent-wash);
      }
      .goals li {
        display: flex;
        gap: 0.55em;
        font-weight: 600;
      }
      .box {
        display: flex;
        flex: none;
        align-items: center;
        justify-content: center;
        width: 1.15em;
        height: 1.15em;
        margin-top: 0.2em;
        border: 1px solid var(--edge);
        border-radius: 50%;
        background: var(--paper);
      }
      .met .box {
        border-color: var(--good);
        background: var(--good);
        color: var(--paper);
      }
      .box .icon {
        width: 0.9em;
        stroke-width: 2.2;
      }
    `,
  ];
}
