import { pageUrl } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { fragmentOf, LONGEST_SEED, newSeed, seedOf } from "../../model/exam/address.ts";
import { LENGTHS, type Paper } from "../../model/exam/paper.ts";
import { Sitting } from "../../model/exam/sitting.ts";
import { taskStyles } from "../../tools/exam/task-text.ts";
import { confirmed } from "../../views/widgets/confirm.ts";
import { icon } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";

/** By how much each multiplies the time. */
const TIMERS = { Standard: 1, "Half as long again": 1.5, "Twice as long": 2, "No limit": Infinity };

/** What the exam is, the form that starts one, and those that this browser has stored. */
@customElement("sched-exam-start")
export class Start extends LitElement {
  /** The one that the address names. */
  @property({ attribute: false }) paper: Paper | undefined;
  @property({ attribute: false }) problem = "";
  @property({ attribute: false }) onStart!: (paper: Paper, minutes: number) => void;
  @state() private status = "";
  @query("form") private form!: HTMLFormElement;
  readonly #seed = newSeed();

  override render() {
    return html`${problemText(this.problem)}
      <div class="stack lead">
        <h1>Practice exam</h1>
        <p>
          Timed scheduling tasks in the style of the CKA and CKAD. Each has its own small cluster
          and a terminal. Afterwards you see what you missed, and a solution for every task.
        </p>
      </div>
      <div class="columns">${this.#form()} ${RULES}</div>
      ${this.#earlier()}
      <p class="muted small">
        This is not affiliated with the Linux Foundation or the CNCF, which run the real exams. Its
        tasks are its own, and cover only scheduling.
      </p>`;
  }

  #form() {
    const { seed = this.#seed, tasks = LENGTHS[0].tasks } = this.paper ?? {};
    const length = (one: (typeof LENGTHS)[number], index: number) =>
      html`<label class="length">
        <input type="radio" name="length" value=${index} ?checked=${one.tasks === tasks} />
        <b>${one.name}</b>
        <span class="muted">${one.tasks} tasks, ${one.minutes} minutes</span>
      </label>`;
    return html`<form class="stack" @submit=${this.#submit} @input=${() => (this.status = "")}>
      <fieldset>
        <legend>Length</legend>
        ${LENGTHS.map(length)}
      </fieldset>
      <div class="fields">
        <label>
          Time
          <select name="timer">
            ${Object.entries(TIMERS).map(([name, times]) => html`<option value=${times}>${name}</option>`)}
          </select>
        </label>
        <label>
          Seed
          <input
            name="seed"
            value=${seed}
            required
            pattern=".*\\S.*"
            maxlength=${LONGEST_SEED}
            autocomplete="off"
            aria-describedby="about-seed"
          />
        </label>
      </div>
      <p id="about-seed" class="muted small">
        The same seed and length give everyone the same tasks.
      </p>
      <div class="row">
        <button class="primary">Start the exam ${icon("arrow")}</button>
        <button type="button" @click=${this.#copyLink}>Copy link for a class</button>
      </div>
      <p class="muted small" role="status">${this.status}</p>
    </form>`;
  }

  #earlier() {
    const entry = (sitting: Sitting) => {
      const name = `${sitting.paper.tasks} tasks, seed ${sitting.paper.seed}`;
      return html`<li class="row">
        <a href=${pageUrl("exam", fragmentOf(sitting.paper))}>${name}</a>
        <span class="muted">${sitting.isFinished ? "Finished" : "Not finished"}</span>
        <button
          class="link small"
          aria-label="Remove ${name}"
          @click=${() => this.#remove(sitting)}
        >
          Remove
        </button>
      </li>`;
    };
    const sittings = Sitting.stored();
    if (sittings.length === 0) return nothing;
    return html`<section class="stack">
      <h2 class="eyebrow">Your exams</h2>
      <ul class="earlier">
        ${sittings.map(entry)}
      </ul>
    </section>`;
  }

  get #chosen() {
    const field = (name: string) => new FormData(this.form).get(name) as string;
    const { tasks, minutes } = LENGTHS[Number(field("length"))];
    const paper = { tasks, seed: seedOf(field("seed")) };
    return { paper, minutes: minutes * Number(field("timer")) };
  }

  #submit(event: Event): void {
    event.preventDefault();
    const { paper, minutes } = this.#chosen;
    this.onStart(paper, minutes);
  }

  async #copyLink(): Promise<void> {
    if (!this.form.reportValidity()) return;
    const link = pageUrl("exam", fragmentOf(this.#chosen.paper));
    this.status = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(link))
      .then(
        () => `Copied: ${link}`,
        () => `This browser would not copy it. The link is ${link}`,
      );
  }

  async #remove(sitting: Sitting): Promise<void> {
    const agreed = await confirmed({
      question: "Remove this exam?",
      consequence: "Your work in it and its result will be lost.",
      action: "Remove it",
    });
    if (!agreed) return;
    sitting.forget();
    this.status = "The exam was removed.";
    this.requestUpdate();
    this.form.querySelector("button")?.focus();
  }

  static override styles = [
    theme,
    taskStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 1.8em;
        max-width: 62em;
        margin-inline: auto;
        padding: 2.2em var(--page-margin) 3em;
      }
      .lead {
        max-width: 42em;
        font-size: 1.08em;
      }
      h1 {
        font-size: 1.9em;
        letter-spacing: -0.02em;
      }
      .columns {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(min(21em, 100%), 1fr));
        gap: 1em 3.5em;
      }
      fieldset {
        display: grid;
        gap: 0.4em;
        min-width: 0;
        margin: 0;
        padding: 0;
        border: 0;
      }
      legend {
        margin-bottom: 0.4em;
        padding: 0;
      }
      .length {
        display: flex;
        align-items: center;
        gap: 0.6em;
        padding: 0.3em 0.8em;
        border: 1px solid var(--rule);
        border-radius: 8px;
        cursor: pointer;
      }
      .length:has(:checked) {
        border-color: var(--accent);
        background: var(--accent-wash);
      }
      .length input {
        margin: 0;
        accent-color: var(--accent);
      }
      .length span {
        margin-left: auto;
      }
      .fields {
        display: grid;
        grid-template-columns: repeat(2, minmax(0, 1fr));
        gap: 0.8em;
      }
      .fields label {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.3em;
      }
      .rules {
        display: grid;
        gap: 0.5em;
        padding-left: 1.1em;
        list-style: disc;
      }
      .earlier li {
        column-gap: 1.2em;
        padding-block: 0.2em;
      }
    `,
  ];
}

const RULES = html`<section class="stack">
  <h2>How it works</h2>
  <ul class="rules">
    <li>
      Do the tasks in any order, and flag those to come back to. Part of a task earns part of its
      points.
    </li>
    <li>
      The terminal has <code>kubectl</code> or <code>k</code>, <code>vi</code>, files and pipes.
      <code>$do</code> is <code>--dry-run=client -o yaml</code>.
    </li>
    <li>
      Each task has a rule. If you break it, you are told, and the task scores nothing until you
      reset it.
    </li>
    <li>
      You can add time or turn the limit off as you go. The timer stops while the page is closed.
    </li>
    <li>
      Your work stays in this browser. Files other than your answers are kept until you close the
      tab.
    </li>
  </ul>
</section>`;
