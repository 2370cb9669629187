import { html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { drafts } from "../../model/editing/drafts.ts";
import { countdownText, warningAt } from "../../model/exam/countdown.ts";
import type { Work } from "../../model/exam/desk.ts";
import type { ProvedTask } from "../../model/exam/proved-tasks.ts";
import { pointsOf } from "../../model/exam/question.ts";
import { MINUTE, type Sitting } from "../../model/exam/sitting.ts";
import { confirmed } from "../../views/widgets/confirm.ts";
import { icon } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import "./desk-element.ts";
import { roomLayout } from "./room-layout.ts";
import { taskStyles, taskText, WITHDRAWN } from "./task-text.ts";

const EXTRA_MINUTES = 10;

/** The exam while it is sat. It fires `sched-finished`. */
@customElement("sched-exam-room")
export class Room extends LitElement {
  @property({ attribute: false }) sitting!: Sitting;
  /** Each is absent until it is proved. */
  @property({ attribute: false }) tasks!: (ProvedTask | undefined)[];
  /** The tasks that have been shown. Each keeps its terminal, until a reset makes a new entry. */
  @state() private desks: { index: number }[] = [];
  /** Another tab may move the stored one. */
  @state() private current = 0;
  #timer: ReturnType<typeof setInterval> | undefined;
  readonly #tick = () => this.#apply(() => this.sitting.tick());

  override connectedCallback(): void {
    super.connectedCallback();
    this.current = this.sitting.current;
    this.sitting.resume();
    this.#timer = setInterval(this.#tick, 1000);
    addEventListener("pagehide", this.#pause);
    addEventListener("pageshow", this.#resume);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearInterval(this.#timer);
    removeEventListener("pagehide", this.#pause);
    removeEventListener("pageshow", this.#resume);
    this.sitting.pause();
  }

  readonly #pause = () => this.sitting.pause();
  readonly #resume = () => this.sitting.resume();

  override willUpdate(changed: PropertyValues): void {
    if (changed.has("tasks") || changed.has("current")) this.#openDesk();
  }

  #openDesk(): void {
    const index = this.current;
    if (this.tasks[index]?.proof && !this.desks.some((desk) => desk.index === index))
      this.desks = [...this.desks, { index }];
  }

  override firstUpdated(): void {
    this.#focusHeading();
  }

  override render() {
    const { sitting, tasks, current } = this;
    return html`<div class="bar">
        <nav aria-label="Tasks">${tasks.map((_, index) => this.#tab(index))}</nav>
        <div class="row time">
          ${this.#timerView()}
          <button class="primary" @click=${this.#finish}>Finish</button>
        </div>
      </div>
      <p class="unseen" role="status">${warningAt(sitting.left)}</p>
      <div class="room">
        <div class="stack words">
          ${problemText(sitting.problem)} ${this.#words(tasks[current])}
        </div>
        <div class="desks">
          ${repeat(
            this.desks,
            (desk) => desk,
            ({ index }) =>
              html`<sched-exam-desk
                ?hidden=${index !== current}
                .task=${tasks[index]}
                .work=${sitting.task(index)}
                .draft=${sitting.draftOf(index)}
                .onWork=${(work: Work) => this.#apply(() => sitting.update(index, work))}
              ></sched-exam-desk>`,
          )}
        </div>
      </div>`;
  }

  #tab(index: number) {
    const { flagged } = this.sitting.task(index);
    const isBegun = this.sitting.isAttempted(index);
    return html`<button
      class=${isBegun ? "begun" : ""}
      aria-label="Task ${index + 1}${isBegun ? ", attempted" : ""}${flagged ? ", flagged" : ""}"
      aria-current=${index === this.current ? "step" : nothing}
      @click=${() => this.#goTo(index)}
    >
      ${index + 1}${flagged ? FLAG : nothing}
    </button>`;
  }

  #timerView() {
    const { sitting } = this;
    if (sitting.left === Infinity) return html`<span class="muted">No time limit</span>`;
    const isShort = sitting.left <= 5 * MINUTE;
    const stop = () => {
      this.#apply(() => sitting.extend(Infinity));
      this.#focusHeading();
    };
    return html`<span class="clock ${isShort ? "bad" : ""}" role="timer" aria-label="Time left">
        ${icon(isShort ? "warning" : "timer")} ${countdownText(sitting.left)}
      </span>
      <button class="plain small" @click=${() => this.#apply(() => sitting.extend(EXTRA_MINUTES))}>
        Add ${EXTRA_MINUTES} min
      </button>
      <button class="plain small" @click=${stop}>No limit</button>`;
  }

  #words(task: ProvedTask | undefined) {
    const { sitting, current } = this;
    const { flagged = false } = sitting.task(current);
    const isLast = current === this.tasks.length - 1;
    const flag = () => this.#apply(() => sitting.update(current, { flagged: !flagged }));
    return html`<h1 tabindex="-1">
        Task ${current + 1} of ${this.tasks.length}
        ${task && html`<span class="muted">${task.proof ? pointsOf(task) : 0} points</span>`}
      </h1>
      ${task?.proof ? taskText(task) : html`<p role="status">${task ? WITHDRAWN : "Preparing this task…"}</p>`}
      <div class="row moves">
        <button aria-disabled=${current === 0} @click=${() => current && this.#goTo(current - 1)}>
          ${icon("back")} Previous
        </button>
        <button @click=${() => (isLast ? this.#finish() : this.#goTo(current + 1))}>
          ${isLast ? "Finish the exam" : html`Next ${icon("forward")}`}
        </button>
        <button aria-pressed=${flagged} @click=${flag}>${FLAG} Flag</button>
      </div>
      <div class="row extras small">
        <a
          href="https://kubernetes.io/docs/${task ? task.topic.reference : "home"}/"
          target="_blank"
          rel="noreferrer"
        >
          Kubernetes documentation
        </a>
        <button class="link" @click=${this.#reset}>Reset this task</button>
      </div>`;
  }

  #apply(change: () => void): void {
    change();
    if (this.sitting.isFinished) this.dispatchEvent(new Event("sched-finished"));
    this.requestUpdate();
  }

  #goTo(index: number): void {
    this.#apply(() => this.sitting.goTo(index));
    this.current = index;
    this.#focusHeading();
  }

  #focusHeading(): void {
    void this.updateComplete.then(() => {
      scrollTo(0, 0);
      this.renderRoot.querySelector("h1")?.focus({ preventScroll: true });
    });
  }

  async #reset(): Promise<void> {
    const { sitting, current } = this;
    const agreed = await confirmed({
      question: `Reset task ${current + 1}?`,
      consequence: "Its cluster and its files go back to how they began. Other tasks keep theirs.",
      action: "Reset it",
    });
    if (!agreed) return;
    this.desks = this.desks.filter(({ index }) => index !== current);
    await this.updateComplete;
    drafts.write(sitting.draftOf(current));
    this.#apply(() => sitting.update(current, { steps: undefined, answer: undefined }));
    this.#openDesk();
  }

  async #finish(): Promise<void> {
    const { sitting } = this;
    const listed = (label: string, holds: (index: number) => boolean | undefined) => {
      const numbers = [...this.tasks.keys()].filter(holds).map((index) => index + 1);
      return numbers.length > 0 ? `${label}: ${numbers.join(", ")}. ` : "";
    };
    const agreed = await confirmed({
      question: "Finish the exam?",
      consequence:
        listed("Not attempted", (index) => !sitting.isAttempted(index)) +
        listed("Flagged", (index) => sitting.task(index).flagged) +
        "Your work is marked as it stands, and you cannot go back.",
      action: "Finish and mark",
    });
    if (agreed) this.#apply(() => sitting.finish());
  }

  static override styles = [theme, taskStyles, roomLayout];
}

const FLAG = html`<svg class="icon flag" viewBox="0 0 16 16" aria-hidden="true">
  <path d="M4 14V2.5h8.5L10.5 6l2 3.5H4" />
</svg>`;
