import { pageUrl } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { isAttempted, type Work } from "../../model/exam/desk.ts";
import type { Mark, Performance } from "../../model/exam/examiner.ts";
import type { ProvedTask } from "../../model/exam/proved-tasks.ts";
import { pointsOf } from "../../model/exam/question.ts";
import { COURSE } from "../../model/examples/course.ts";
import type { Scene } from "../../model/store/scene.ts";
import { pictureFrame } from "../../views/stage/frame.ts";
import "../../views/stage/picture-element.ts";
import { icon } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { phrase, prose } from "../lesson/prose.ts";
import "./desk-element.ts";
import type { DeskElement } from "./desk-element.ts";
import { taskStyles, taskText } from "./task-text.ts";

const MOMENTS = ["At the start", "After your work", "After the solution"];

/** What was missed in one task and why, its solution, and a terminal to try it again. */
@customElement("sched-exam-review")
export class Review extends LitElement {
  @property({ attribute: false }) task!: ProvedTask;
  @property({ attribute: false }) mark!: Mark;
  @property({ attribute: false }) work!: Work;
  @state() private moment = 0;
  @state() private scene: Scene | undefined;
  @state() private problem = "";
  @state() private retry: { mark?: Mark } | undefined;
  @state() private resets = 0;
  @query("sched-exam-desk") private desk!: DeskElement;

  override firstUpdated(): void {
    this.#attempt(() => this.#draw(this.work.steps?.length ? 1 : 0));
  }

  override render() {
    const { task } = this;
    const lesson = COURSE.find(({ lesson }) => lesson.name === task.topic.lesson)?.lesson;
    return html`<div class="stack">${taskText(task)}</div>
      ${isAttempted(this.work) ? checkList(this.mark) : html`<p><b>You did not attempt this task.</b></p>`}
      ${problemText(this.problem)} ${this.#picture()}
      <section class="stack">
        <h3 class="eyebrow">A solution</h3>
        ${task.proof && transcript(task.proof)} ${prose(task.explain)}
        <p>
          Lesson:
          <a href=${pageUrl("lessons", `#${task.topic.lesson}`)}>${lesson?.title}</a>
        </p>
      </section>
      <section class="stack">
        <h3 class="eyebrow">Tempting, but wrong</h3>
        <ul>
          ${Object.keys(task.traps).map((trap) => html`<li class="rule">${icon("ban")} <span>${phrase(trap)}</span></li>`)}
        </ul>
      </section>
      ${this.#retryView()}`;
  }

  #picture() {
    const choice = (label: string, moment: number) =>
      html`<button
        class="small"
        aria-pressed=${moment === this.moment}
        @click=${() => this.#attempt(() => this.#draw(moment))}
      >
        ${label}
      </button>`;
    return html`<div class="picture stack">
      <div class="row" role="group" aria-label="The cluster">${MOMENTS.map(choice)}</div>
      <sched-picture unfolds .scene=${this.scene} .queue=${false}></sched-picture>
    </div>`;
  }

  #retryView() {
    const { task, retry } = this;
    const act = async () => {
      this.retry = retry ? { mark: await task.examiner.mark(this.desk.workSoFar) } : {};
    };
    const reset = () => Object.assign(this, { retry: {}, resets: this.resets + 1 });
    return html`<div class="stack">
      ${retry && keyed(this.resets, html`<sched-exam-desk .task=${task}></sched-exam-desk>`)}
      <p class="row">
        <button @click=${() => this.#attempt(act)}>
          ${retry ? "Mark this try" : "Try this task again"}
        </button>
        <button ?hidden=${!retry} @click=${reset}>Reset</button>
        <span class="muted small">It does not change your result, and is not saved.</span>
      </p>
      <div class="stack" role="status">
        ${
          retry?.mark &&
          html`<p><b>${retry.mark.points} of ${pointsOf(task)} points.</b></p>
            ${checkList(retry.mark)}`
        }
      </div>
    </div>`;
  }

  async #draw(moment: number): Promise<void> {
    const { examiner, proof } = this.task;
    this.moment = moment;
    const scene = await examiner.picture([{}, this.work, proof?.work ?? {}][moment]);
    if (moment === this.moment) this.scene = scene;
  }

  #attempt(work: () => Promise<void>): void {
    this.problem = "";
    work().catch((error: Error) => (this.problem = error.message));
  }

  static override styles = [
    theme,
    taskStyles,
    pictureFrame,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 1.2em;
        padding: 0.2em 0 1.2em;
        --transcript-height: 50dvh;
      }
      .checks {
        display: grid;
        gap: 0.4em;
      }
      .checks li {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr) auto;
        align-items: baseline;
        column-gap: 0.6em;
      }
      .checks .icon {
        stroke-width: 2.2;
      }
      .checks .why {
        grid-column: 2 / -1;
      }
      pre {
        padding: 0.7em 0.9em;
        overflow-x: auto;
        border: 1px solid var(--rule);
        border-radius: 8px;
        background: var(--wash);
        line-height: 1.45;
      }
      pre b {
        color: var(--accent);
        font-weight: 600;
        white-space: pre-wrap;
        overflow-wrap: anywhere;
      }
      pre b::before {
        content: "$ ";
      }
    `,
  ];
}

function checkList({ checks, breach }: Mark) {
  const isVoid = checks.some(({ points, missed }) => missed && !points);
  const item = ({ text, points, missed }: Mark["checks"][number]) =>
    html`<li>
      <span class=${missed ? "bad" : "good"}>${icon(missed ? "cross" : "check")}</span>
      <span><span class="unseen">${missed ? "Missed:" : "Met:"}</span> ${phrase(text)}</span>
      <span class="muted small"
        >${points ? `${missed ? 0 : points} of ${points}` : "required"}</span
      >
      ${missed ? html`<span class="why muted">${phrase(missed)}</span>` : nothing}
    </li>`;
  const voided = breach ? `${breach} The task does not allow that` : "A requirement is not met";
  return html`<ul class="checks" aria-label="Marks">
      ${checks.filter(({ points, missed }) => points || missed).map(item)}
    </ul>
    ${breach || isVoid ? html`<p class="problem">${voided}, so it scores nothing.</p>` : nothing}`;
}

function transcript({ transcript: entries }: Performance) {
  const lines = entries.map(({ command, outputs }) => {
    const printed = outputs
      .filter(({ stream }) => stream !== "note")
      .map(({ text }) => `${text}\n`);
    return [html`<b>${command}</b>`, "\n", printed];
  });
  return html`<pre role="group" aria-label="The solution's commands" tabindex="0">${lines}</pre>`;
}
