import { pageUrl, startWorker } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";

import { reasonsIn, sentence } from "../../base/reason.ts";
import { type CodeEditor, editorStyles } from "../../views/widgets/code-editor.ts";
import { draftNote } from "../../views/widgets/draft-note.ts";
import { drafts } from "../../model/editing/drafts.ts";
import { setUpConsent } from "../../views/widgets/set-up-consent.ts";
import { EngineFailure } from "../../engine/client.ts";
import { WorkerTransport } from "../../engine/transport.ts";
import { Consent } from "../../model/store/consent.ts";
import { type Crash, watched } from "../../model/store/crash.ts";
import { confirmed } from "../../views/widgets/confirm.ts";
import "../../views/widgets/crash-notice.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { checkLesson } from "../../model/lessons/check.ts";
import { COURSE } from "../../model/examples/course.ts";
import { LessonFile, lessonText } from "../../model/lessons/lesson-file.ts";
import { encodeLessonLink } from "../../model/lessons/link.ts";
import { LessonRunner } from "../../model/lessons/lesson-runner.ts";
import { decode } from "../../input/decode.ts";
import { CourseFile, looksLikeCourse } from "../../model/teaching/course-file.ts";
import { COURSE_LINK, encodeLink } from "../../model/teaching/links.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const DRAFT = "lesson";

/** Where a lesson's file is opened, or one is written and checked. */
@customElement("sched-lesson-authoring")
export class LessonAuthoring extends LitElement {
  @state() private writing = !!drafts.read(DRAFT);
  @state() private busy = false;
  @state() private problems: string[] = [];
  @state() private findings: string[] = [];
  @state() private crash: Crash | undefined;
  @query("sched-code") private editor!: CodeEditor;
  @query("input") private picker!: HTMLInputElement;
  readonly #engine = watched(new WorkerTransport(() => startWorker("engine")), (crash) => {
    if (!this.#stopped) this.crash ??= crash;
  });
  #stopped = false;
  readonly #consent = new Consent();

  constructor() {
    super();
    setUpConsent(this.#consent, []);
  }

  openFile(file: File): Promise<void> {
    return this.#attempt(async () => {
      const content = decode(await file.arrayBuffer());
      if (looksLikeCourse(content)) {
        const course = await CourseFile.read(content, file.name);
        return void (location.hash = await encodeLink(COURSE_LINK, course.text));
      }
      const text = lessonText(content, file.name);
      // A draft keeps the editor, so a fault in the file is told by the file's name.
      if (drafts.read(DRAFT)) return this.#open(text, file.name);
      this.editor.value = text;
      await this.#open(text);
    });
  }

  override firstUpdated(): void {
    this.editor.value = drafts.read(DRAFT)?.text ?? "";
    this.editor.goToStart();
  }

  override render() {
    const press = (work: () => Promise<void>) => () => this.busy || this.#attempt(work);
    return html`<h2 class="eyebrow">Other lessons</h2>
      <p>
        A lesson is one YAML file, which you can share as a file or as a link.
        <a href=${pageUrl("docs/lessons")}>How to write one</a>
      </p>
      <p>
        Teachers can set a course of any lessons, and mark their students' work.
        <a href=${pageUrl("teach")}>Teach a class</a>
      </p>
      <div class="row">
        <input type="file" hidden @change=${this.#onPick} />
        <button @click=${() => this.picker.click()}>Open a lesson or course…</button>
        <button ?hidden=${this.writing} @click=${this.#write}>Write a lesson</button>
      </div>
      ${this.writing ? draftNote(DRAFT) : nothing}
      <sched-code label="Lesson" ?hidden=${!this.writing} @sched-edit=${this.#onEdit}></sched-code>
      <div class="row" ?hidden=${!this.writing}>
        <button
          class="primary"
          aria-disabled=${this.busy}
          @click=${press(() => this.#open(this.editor.value))}
        >
          Open this lesson
        </button>
        <button aria-disabled=${this.busy} @click=${press(() => this.#check())}>Check it</button>
        <button ?hidden=${!this.busy} @click=${this.#stop}>Stop</button>
        <button ?hidden=${this.busy || !drafts.read(DRAFT)} @click=${this.#discard}>
          Discard the draft
        </button>
      </div>
      <sched-crash .crash=${this.crash}
        >${sentence(reason("LessonsPage.KeptForNewEngine"))}</sched-crash
      >
      ${this.problems.map(problemText)}
      <div role="status">
        ${
          this.findings.length
            ? html`<ul>
                ${this.findings.map((line) => html`<li>${line}</li>`)}
              </ul>`
            : nothing
        }
      </div>`;
  }

  async #write(): Promise<void> {
    this.writing = true;
    this.editor.value ||= COURSE.find(({ lesson }) => lesson.name === "tolerations")?.text ?? "";
    await this.updateComplete;
    this.editor.goToStart();
    this.editor.focus();
  }

  /** What a check found was about the text before. */
  #onEdit(): void {
    drafts.write(DRAFT, { text: this.editor.value });
    Object.assign(this, { problems: [], findings: [] });
  }

  async #discard(): Promise<void> {
    const agreed = await confirmed({
      question: "Discard your draft?",
      consequence: "The lesson that you have written will be lost, unless you have a copy.",
      action: "Discard it",
    });
    if (!agreed) return;
    drafts.write(DRAFT);
    this.editor.value = "";
    Object.assign(this, { problems: [], findings: [] });
    await this.#write();
  }

  #onPick(): void {
    const file = this.picker.files?.[0];
    if (file) void this.openFile(file);
    this.picker.value = "";
  }

  async #open(text: string, source?: string): Promise<void> {
    location.hash = await encodeLessonLink(new LessonFile(text, source).text);
  }

  async #check(): Promise<void> {
    const text = this.editor.value;
    const runner = new LessonRunner(new LessonFile(text), this.#engine, this.#consent);
    const { parts, faults, warnings } = await checkLesson(runner);
    if (text !== this.editor.value)
      return void (this.findings = ["It was edited during the check."]);
    this.findings = [
      ...parts.map(({ title, summary }) => `${title}: ${summary}`),
      ...warnings.map((warning) => `Warning: ${warning}`),
      ...(faults.length ? [] : ["The lesson holds."]),
    ];
    await this.#report(faults);
  }

  #stop(): void {
    this.#stopped = true;
    this.findings = ["Stopped."];
    this.#engine.restart?.();
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    Object.assign(this, { busy: true, problems: [], findings: [], crash: undefined });
    this.#stopped = false;
    await work().catch((error: Error) =>
      this.#report(error instanceof EngineFailure ? [] : [error]),
    );
    this.busy = false;
  }

  async #report(errors: Error[]): Promise<void> {
    this.problems = errors.map(({ message }) => message);
    if (!this.editor.markError(errors[0])) return;
    this.writing = true;
    await this.updateComplete;
    this.editor.goToMark();
  }

  static override styles = [
    theme,
    editorStyles,
    css`
      :host {
        gap: 0.7em;
      }
      h2 {
        padding-bottom: 0.5em;
        border-bottom: 1px solid var(--rule);
      }
      .row {
        display: flex;
        flex-wrap: wrap;
        gap: 0.5em;
      }
      sched-code {
        height: min(34em, 70dvh);
      }
    `,
  ];
}
