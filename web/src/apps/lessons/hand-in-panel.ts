import { IS_HOSTED, pageUrl } from "#site/places";
import { css, html, LitElement } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { drafts } from "../../model/editing/drafts.ts";
import { discardDrafts, scopeOf } from "../../model/lessons/part-drafts.ts";
import { progressKey } from "../../model/lessons/progress.ts";
import { type CourseFile, isBuiltIn, progressIn } from "../../model/teaching/course-file.ts";
import { handInText } from "../../model/teaching/hand-in.ts";
import { encodeLink, HAND_IN_LINK } from "../../model/teaching/links.ts";
import { confirmed } from "../../views/widgets/confirm.ts";
import { copied, linkField } from "../../views/widgets/copy-field.ts";
import { download } from "../../views/widgets/download.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";

const DRAFT = "student";

/** Makes a student's hand-in. It fires `sched-cleared` when they have cleared their progress. */
@customElement("sched-hand-in")
export class HandInPanel extends LitElement {
  @property({ attribute: false }) course!: CourseFile;
  @state() private problem = "";
  @state() private status = "";
  @state() private link = "";
  @query("#name") private name!: HTMLInputElement;

  /** A link that was made before the last lesson lacks its work. */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#reset();
  }

  override render() {
    return html`<h2>Hand in</h2>
      <p>
        Send your teacher a file or a link. It holds your name, your answers and what you did in
        each task. This page sends nothing itself.
      </p>
      <label for="name">Your name</label>
      <input
        id="name"
        autocomplete="name"
        maxlength="100"
        .value=${drafts.read(DRAFT)?.name ?? ""}
        @input=${this.#onName}
      />
      <div class="row">
        <button class="primary" @click=${() => this.#attempt(() => this.#download())}>
          Download my work
        </button>
        <button @click=${() => this.#attempt(() => this.#copy())}>Copy it as a link</button>
      </div>
      ${problemText(this.problem)} ${linkField("Link to your work", this.link)}
      <p class="small" role="status">${this.status}</p>
      <p class="small">
        <button class="link" @click=${this.#clear}>Clear my progress in this course</button>
      </p>`;
  }

  #onName(): void {
    drafts.write(DRAFT, { name: this.name.value });
    this.#reset();
  }

  #reset(): void {
    Object.assign(this, { problem: "", status: "", link: "" });
  }

  async #attempt(work: () => unknown): Promise<void> {
    this.#reset();
    try {
      await work();
    } catch (error) {
      this.problem = (error as Error).message;
      if (!this.name.value.trim()) this.name.focus();
    }
  }

  #download(): void {
    const text = handInText(this.course, this.name.value);
    const words = this.name.value.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    const file = `${[this.course.course.name, ...words].join("-").slice(0, 70)}.json`;
    download(file, text);
    this.status = `Saved as ${file}. Send that file to your teacher.`;
  }

  async #copy(): Promise<void> {
    const fragment = await encodeLink(HAND_IN_LINK, handInText(this.course, this.name.value));
    // An offline file's path means nothing to the teacher, and may hold the student's account name.
    this.link = IS_HOSTED ? pageUrl("teach", fragment) : fragment;
    this.status = (await copied(this.link))
      ? "Link copied. Paste it into a message to your teacher. Later work needs a new link."
      : "Copy the link above, and send it to your teacher.";
  }

  async #clear(): Promise<void> {
    const agreed = await confirmed({
      question: "Clear your progress in this course?",
      consequence: "Your answers and your work on all of its lessons will be lost.",
      action: "Clear it",
    });
    if (!agreed) return;
    for (const file of this.course.lessons) {
      progressIn(file).clear();
      const key = progressKey(file, isBuiltIn(file));
      for (const part of file.exercises.keys()) discardDrafts(scopeOf(key, part));
    }
    this.name.value = "";
    this.#onName();
    this.dispatchEvent(new Event("sched-cleared"));
  }

  static override styles = [
    theme,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.7em;
        padding: 1em 1.2em;
        border-radius: 8px;
        background: var(--wash);
      }
      h2 {
        font-size: 1.25em;
      }
      label {
        margin-bottom: -0.5em;
        font-weight: 600;
      }
      .row {
        display: flex;
        flex-wrap: wrap;
        gap: 0.5em;
      }
      [role="status"] {
        overflow-wrap: anywhere;
      }
      [role="status"]:empty {
        margin-top: -0.7em;
      }
    `,
  ];
}
