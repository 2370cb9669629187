import { startWorker } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { WorkerTransport } from "../../engine/transport.ts";
import { type ProvedTask, provedTasks } from "../../model/exam/proved-tasks.ts";
import type { Sitting } from "../../model/exam/sitting.ts";
import { read } from "../../model/reading/reader.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import "./result.ts";
import "./room.ts";

/** One for all exams, since a Worker lasts as long as its page. */
let engine: WorkerTransport | undefined;

/** Proves an exam's tasks, has them sat, and shows the result. Its children follow the score. */
@customElement("sched-exam")
export class ExamElement extends LitElement {
  @property({ attribute: false }) sitting!: Sitting;
  /** Each is absent until it is proved. */
  @state() private tasks: (ProvedTask | undefined)[] = [];
  @state() private problem = "";

  override firstUpdated(): void {
    this.#prove().catch((error: Error) => (this.problem = error.message));
  }

  override render() {
    const { sitting, tasks } = this;
    const proved = tasks.filter(Boolean).length;
    if (this.problem || proved < (sitting.isFinished ? sitting.paper.tasks : 1)) {
      return html`<div class="waiting">
        <h1>Practice exam</h1>
        ${
          this.problem
            ? problemText(`The exam could not be opened: ${this.problem}`)
            : html`<label>
                ${sitting.isFinished ? "Marking…" : "Preparing your task. The timer is not running."}
                <progress max=${sitting.paper.tasks} value=${proved || nothing}></progress>
              </label>`
        }
      </div>`;
    }
    return sitting.isFinished
      ? html`<sched-exam-result .sitting=${sitting} .tasks=${tasks}
          ><slot></slot
        ></sched-exam-result>`
      : html`<sched-exam-room
          .sitting=${sitting}
          .tasks=${tasks}
          @sched-finished=${() => this.requestUpdate()}
        ></sched-exam-room>`;
  }

  async #prove(): Promise<void> {
    engine ??= new WorkerTransport(() => startWorker("engine"));
    const { sitting } = this;
    this.tasks = Array.from({ length: sitting.paper.tasks }, () => undefined);
    const proving = provedTasks(sitting.paper, engine, read, () => sitting.current);
    for await (const [index, task] of proving) {
      if (!this.isConnected) return;
      this.tasks = this.tasks.with(index, task);
    }
  }

  static override styles = [
    theme,
    css`
      .waiting,
      label {
        display: grid;
        justify-items: center;
        gap: 0.8em;
        text-align: center;
      }
      .waiting {
        padding: 4em var(--page-margin);
      }
      h1 {
        font-size: 1.45em;
      }
      progress {
        accent-color: var(--accent);
      }
    `,
  ];
}
