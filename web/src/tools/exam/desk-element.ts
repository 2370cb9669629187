import { css, html, LitElement } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { drafts } from "../../model/editing/drafts.ts";
import { Desk, type Work } from "../../model/exam/desk.ts";
import type { ProvedTask } from "../../model/exam/proved-tasks.ts";
import { Home } from "../../model/kubectl/shell/home.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import "../terminal/terminal.ts";
import type { Session } from "../workbench/session.ts";

/** A terminal on one task's cluster. */
@customElement("sched-exam-desk")
export class DeskElement extends LitElement {
  @property({ attribute: false }) task!: ProvedTask;
  /** What it opens with. */
  @property({ attribute: false }) work: Work = {};
  /** The name under which its files outlast a reload. */
  @property({ attribute: false }) draft: string | undefined;
  @property({ attribute: false }) onWork: (work: Work) => void = () => undefined;
  @state() private opened: (Session & { home: Home }) | undefined;
  @state() private problem = "";
  #desk: Desk | undefined;
  #told = "";

  get workSoFar(): Work {
    return this.#desk?.work ?? this.work;
  }

  override firstUpdated(): void {
    this.#open().catch((error: Error) => {
      this.problem = `Your work on this task cannot be opened: ${error.message}`;
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    drafts.listeners.delete(this.#tell);
    this.#desk?.close();
  }

  override render() {
    const { opened } = this;
    return html`${opened && html`<sched-kubectl .session=${opened} .home=${opened.home} .hint=${HINT}></sched-kubectl>`}
    ${problemText(this.problem)}`;
  }

  async #open(): Promise<void> {
    const { task } = this;
    const desk = await new Desk(task, task.examiner.engine, new Home(this.draft)).open(this.work);
    if (!this.isConnected) return desk.close();
    const { store, player, home } = desk;
    this.#desk = desk;
    this.#told = JSON.stringify(desk.work);
    store.subscribe(this.#tell);
    drafts.listeners.add(this.#tell);
    this.opened = { store, player, home, notify: () => undefined };
    if (desk.work.steps?.length) await this.#warnOfBreach();
  }

  readonly #tell = () => {
    const before = this.#told;
    this.#told = JSON.stringify(this.workSoFar);
    if (this.#told === before || !this.isConnected) return;
    this.onWork(this.workSoFar);
    this.#warnOfBreach().catch((error: Error) => (this.problem = error.message));
  };

  /** A breach outlasts its reversal, so the student must know while there is time to start afresh. */
  async #warnOfBreach(): Promise<void> {
    const told = this.#told;
    const breach = await this.task.examiner.breachIn(this.workSoFar);
    if (told !== this.#told) return;
    this.problem = breach
      ? `${breach} That breaks this task's rule, so it scores nothing until you reset it.`
      : "";
  }

  static override styles = [
    theme,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.6em;
      }
    `,
  ];
}

const HINT = "Tab completes; ↑ and ↓ recall. Type help for the commands.";
