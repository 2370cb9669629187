import { css, html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { icon } from "../../views/widgets/icons.ts";
import { send } from "../../views/widgets/intent.ts";
import { outlookOf } from "../../model/lessons/before-the-answer.ts";
import { type Predict, stepsOf, storyOf } from "../../model/lessons/lesson.ts";
import { stepsText } from "../../model/lessons/listings.ts";
import { PartPanel } from "./part-panel.ts";
import { type Option, optionsFor } from "../../model/lessons/prediction.ts";
import { listing, phrase, prose } from "./prose.ts";

/** Asks, plays, and then explains. Until there is an answer, the timeline has nothing to give away. */
@customElement("sched-lesson-predict")
export class PredictPanel extends PartPanel {
  @property({ attribute: false }) predict!: Predict;
  @state() private options: Option[] = [];
  @state() private picked: Option | undefined;
  @state() private phase: "asking" | "watching" | "explained" = "asking";

  protected async begin(): Promise<void> {
    await this.open(this.start);
    const options = await optionsFor(this.context.runner, this.start, this.predict);
    const picked = options.find(({ text }) => text === this.context.saved().answer);
    const { context, start, predict } = this;
    const story = storyOf(start, predict);
    if (picked) await this.open(story);
    else context.ask(await context.runner.play(story, (run) => outlookOf(run, start, predict)));
    // One who left while watching is now at the end, which finishes the part.
    const answered = context.saved().done ? "explained" : "watching";
    Object.assign(this, { options, picked, phase: picked ? answered : "asking" });
  }

  override updated(): void {
    this.context.reveal(!!this.picked);
    this.context.conclude(this.phase === "explained");
    if (this.phase !== "watching" || !this.isAtEnd) return;
    this.phase = "explained";
    this.context.save({ done: true, answer: this.picked?.text });
    void this.revealOutcome();
  }

  override render() {
    const { text, question, steps, show } = this.predict;
    // The steps are fit to be shown only once the engine has accepted them.
    const shown = this.options.length > 0 && (show ?? stepsText(steps));
    return html`${prose(text)}
      ${
        shown
          ? html`<details class="stack" ?open=${this.phase === "asking"}>
              <summary>${show ? "The code" : "What you do"}</summary>
              ${listing("What the question is about", shown)}
            </details>`
          : nothing
      }
      <slot name="picture"></slot>
      <div class="stack ${this.phase}" role="group" aria-labelledby="question">
        <h2 id="question">${phrase(question)}</h2>
        <div class="options">${this.options.map((option) => this.#option(option))}</div>
      </div>
      <div class="stack" role="status">${this.#outcome()}</div>
      <div class="row">
        ${this.phase === "watching" ? this.skipButton() : nothing}
        ${
          this.phase === "explained"
            ? html`<slot></slot>
                <button @click=${() => this.context.attempt(() => this.#watch())}>
                  Watch again
                </button>`
            : nothing
        }
      </div>`;
  }

  #option(option: Option) {
    const isPicked = option === this.picked;
    const revealed = this.phase === "explained" && (option.right || isPicked);
    const mark = option.right ? "good" : "bad";
    return html`<button
      class=${revealed ? mark : ""}
      aria-pressed=${isPicked}
      aria-disabled=${!!this.picked}
      @click=${() => this.#pick(option)}
    >
      ${revealed ? icon(option.right ? "check" : "cross") : nothing}
      <span>${phrase(option.text)}</span>
    </button>`;
  }

  #outcome() {
    if (this.phase === "watching") return html`<p class="muted">Now watch the figure.</p>`;
    if (this.phase === "asking") return nothing;
    const right = this.options.filter((option) => option.right).map(({ text }) => text);
    const tied = this.predict.pod && right.length > 1;
    return html`<div class="stack outcome ${this.picked?.right ? "right" : ""}">
      <p>
        <strong
          >${this.picked?.right ? "Right." : phrase(`The answer: ${right.join(" or ")}.`)}</strong
        >
        ${tied ? "Several nodes tie for the best score, so the scheduler may pick any of them." : ""}
      </p>
      ${prose(this.predict.explain)}
    </div>`;
  }

  #pick(option: Option): void {
    if (this.picked) return;
    this.picked = option;
    this.context.attempt(async () => {
      await this.open(storyOf(this.start, this.predict)).catch((error: unknown) => {
        this.picked = undefined; // Nothing was shown, so the question stands.
        throw error;
      });
      // From here the figure shows the outcome, and the learner may leave before its end.
      this.context.save({ answer: option.text });
      await this.#watch();
      this.phase = "watching";
    });
  }

  async #watch(): Promise<void> {
    const { store } = this.context.session;
    await store.seek({ beat: store.run.endOfStep(stepsOf(this.start).length) });
    send(this, { type: "playThrough", step: Infinity });
  }

  static override styles = [
    ...PartPanel.styles,
    css`
      details.stack {
        display: block;
      }
      h2 {
        font-size: 1.08em;
      }
      /* A long manifest must not push the question out of sight. */
      @media (min-width: 66em) and (min-height: 36em) {
        .asking {
          position: sticky;
          bottom: 2em; /* The site's header pushes the column down. */
          margin-block: -0.5em;
          padding-block: 0.5em;
          background: var(--paper);
        }
      }
      .options {
        display: flex;
        flex-wrap: wrap;
        gap: 0.45em;
        margin-top: -0.2em;
      }
      .options button {
        min-height: 2.4em;
        border-color: var(--edge);
        text-align: start;
      }
      .options button[aria-disabled="false"]:hover,
      .options [aria-pressed="true"] {
        border-color: var(--accent);
        background: var(--accent-wash);
      }
      .options button[aria-disabled="true"] {
        opacity: 1;
      }
      .options [aria-disabled="true"][aria-pressed="false"]:not(.good) {
        border-color: var(--rule);
        color: var(--muted);
      }
      .options :is(.good, .bad) {
        border-color: currentColor;
        background: var(--paper);
      }
      .options [aria-pressed="true"] {
        font-weight: 600;
      }
    `,
  ];
}
