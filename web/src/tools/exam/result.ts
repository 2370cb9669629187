import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { countdownText } from "../../model/exam/countdown.ts";
import type { ProvedTask } from "../../model/exam/proved-tasks.ts";
import { pointsOf } from "../../model/exam/question.ts";
import { PASS_PERCENT, type Result, resultOf } from "../../model/exam/result.ts";
import type { Sitting } from "../../model/exam/sitting.ts";
import { icon } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import "./review.ts";
import { taskStyles, WITHDRAWN } from "./task-text.ts";

/** The score, and each task to open. Its children follow the score. */
@customElement("sched-exam-result")
export class ResultElement extends LitElement {
  @property({ attribute: false }) sitting!: Sitting;
  @property({ attribute: false }) tasks!: ProvedTask[];
  @state() private result: Result | undefined;
  @state() private problem = "";
  /** The tasks that have been opened. Each has pictures to draw. */
  @state() private seen: ReadonlySet<number> = new Set();

  override firstUpdated(): void {
    scrollTo(0, 0);
    this.renderRoot.querySelector("h1")?.focus();
    resultOf(this.tasks, this.sitting).then(
      (result) => (this.result = result),
      (error: Error) => (this.problem = `The exam could not be marked: ${error.message}`),
    );
  }

  override render() {
    const { result, sitting } = this;
    return html`<h1 tabindex="-1">
        ${sitting.left > 0 ? "Your result" : "Time is up. Your result"}
      </h1>
      <div role="status">${result ? this.#score(result) : this.problem ? nothing : "Marking…"}</div>
      ${problemText(this.problem)}
      <slot></slot>
      <div>${result && this.tasks.map((task, index) => this.#entry(task, index, result))}</div>`;
  }

  #score({ points, possible, percent }: Result) {
    const { paper, used } = this.sitting;
    const passed = percent >= PASS_PERCENT;
    return html`<div class="score">
      <strong class=${passed ? "good" : "bad"}>${percent}%</strong>
      <p>
        <b>${passed ? "Passed" : "Not passed"}</b>, with ${points} of ${possible} points.
        <span class="muted">
          The pass mark is ${PASS_PERCENT}%. Your time was ${countdownText(used)}. The seed is
          <code>${paper.seed}</code>.
        </span>
      </p>
    </div>`;
  }

  #entry(task: ProvedTask, index: number, { marks }: Result) {
    const mark = marks[index];
    if (!mark) return html`<p class="withdrawn muted">${index + 1}. ${WITHDRAWN}</p>`;
    const isFull = mark.points === pointsOf(task);
    const sign = isFull ? "check" : mark.points ? "dash" : "cross";
    return html`<details @toggle=${() => (this.seen = new Set([...this.seen, index]))}>
      <summary>
        ${icon("forward")}
        <h2>${index + 1}. ${task.topic.title}</h2>
        <span class=${isFull ? "good" : mark.points ? "" : "bad"}>
          ${mark.points} of ${pointsOf(task)} ${icon(sign)}
        </span>
      </summary>
      ${
        this.seen.has(index)
          ? html`<sched-exam-review
              .task=${task}
              .mark=${mark}
              .work=${this.sitting.task(index)}
            ></sched-exam-review>`
          : nothing
      }
    </details>`;
  }

  static override styles = [
    theme,
    taskStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 1.1em;
        max-width: 62em;
        margin-inline: auto;
        padding: 2.2em var(--page-margin) 3em;
      }
      h1 {
        font-size: 1.9em;
        letter-spacing: -0.02em;
      }
      .score {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0 1.2em;
      }
      .score strong {
        font-size: 3em;
        letter-spacing: -0.03em;
      }
      .score span {
        display: block;
      }
      details,
      .withdrawn {
        border-top: 1px solid var(--rule);
      }
      summary,
      .withdrawn {
        padding-block: 0.7em;
      }
      summary {
        display: flex;
        align-items: center;
        gap: 0.5em;
        cursor: pointer;
      }
      summary:hover h2 {
        color: var(--accent);
      }
      summary span {
        flex: none;
        margin-left: auto;
      }
      [open] > summary .forward {
        rotate: 90deg;
      }
    `,
  ];
}
