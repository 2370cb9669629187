import { classroomHtml, IS_HOSTED, pageUrl, startWorker } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { WorkerTransport } from "../../engine/transport.ts";
import { decode } from "../../input/decode.ts";
import { drafts } from "../../model/editing/drafts.ts";
import { type Track, TRACKS } from "../../model/examples/course.ts";
import { checkLesson } from "../../model/lessons/check.ts";
import { LessonFile } from "../../model/lessons/lesson-file.ts";
import { LessonRunner } from "../../model/lessons/lesson-runner.ts";
import { Consent } from "../../model/store/consent.ts";
import {
  type CourseDraft,
  courseOf,
  draftOf,
  storedDraft,
  storedForm,
  withLesson,
} from "../../model/teaching/course-draft.ts";
import { CourseFile, isBuiltIn, looksLikeCourse } from "../../model/teaching/course-file.ts";
import { COURSE_LINK, encodeLink } from "../../model/teaching/links.ts";
import { offlinePage } from "../../model/teaching/offline-page.ts";
import { confirmed } from "../../views/widgets/confirm.ts";
import { copied, linkField } from "../../views/widgets/copy-field.ts";
import { download } from "../../views/widgets/download.ts";
import { draftNote } from "../../views/widgets/draft-note.ts";
import { iconButton } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { setUpConsent } from "../../views/widgets/set-up-consent.ts";
import { theme } from "../../views/widgets/theme.ts";
import { bytesOf, filesButton, takeDrops } from "./files.ts";
import { sectionStyles } from "./styles.ts";

const DRAFT = "course";

/** Puts a course together, or opens one. It fires `sched-course` whenever `course` is new. */
@customElement("sched-course-maker")
export class CourseMaker extends LitElement {
  course: CourseFile | undefined;
  @state() private draft = storedDraft(drafts.read(DRAFT));
  @state() private problems: string[] = [];
  @state() private status = "";
  @state() private link = "";
  readonly #engine = new WorkerTransport(() => startWorker("engine"));
  readonly #consent = new Consent();

  constructor() {
    super();
    setUpConsent(this.#consent, []);
    takeDrops(this, (files) => this.#add(files));
  }

  override firstUpdated(): void {
    this.#change({});
  }

  /** Whether opening a course would lose nothing. */
  get isEmpty(): boolean {
    const { title, description, lessons } = this.draft;
    return !title.trim() && !description.trim() && lessons.length === 0;
  }

  open(course: CourseFile): void {
    this.#change(draftOf(course));
  }

  override render() {
    const { title, description, lessons } = this.draft;
    const typed = ({ target }: Event) => (target as HTMLInputElement).value;
    return html`<h2>1. Set a course</h2>
      <div class="columns">
        <div class="stack">
          <p class="row">
            ${filesButton("Open a course…", (files) => this.#add(files))}
            <span class="muted">or make a new one here.</span>
          </p>
          <label class="field">
            <span>Title</span>
            <input
              .value=${live(title)}
              @input=${(event: Event) => this.#change({ title: typed(event) })}
            />
          </label>
          <label class="field">
            <span>Note for students <span class="muted small">(optional)</span></span>
            <textarea
              rows="2"
              .value=${live(description)}
              @input=${(event: Event) => this.#change({ description: typed(event) })}
            ></textarea>
          </label>
          <div>${TRACKS.map((track) => this.#track(track))}</div>
          <p class="row">
            ${filesButton("Add your own lessons…", (files) => this.#add(files))}
            <a href=${pageUrl("docs/lessons")}>How to write one</a>
          </p>
          ${draftNote(DRAFT)}
        </div>
        <div class="stack chosen">
          <h3>${title.trim() || "Your course"}</h3>
          ${
            lessons.length
              ? html`<ol>
                  ${repeat(
                    lessons,
                    (file) => file,
                    (file, index) => this.#entry(file, index),
                  )}
                </ol>`
              : html`<p class="muted">Tick the lessons that you want, or add your own.</p>`
          }
          <div class="row">
            ${this.#button("Copy link", (course) => this.#copyLink(course), "primary")}
            ${this.#button("Download offline page", (course) => this.#downloadPage(course))}
            ${this.#button("Download course file", ({ course, text }) => download(`${course.name}.yaml`, text))}
          </div>
          ${linkField("Link to the course", this.link)} ${this.problems.map(problemText)}
          <p role="status">${this.status}</p>
          <p class="muted small">
            Give your students any of the three. Keep a copy, since you need it to mark their work.
          </p>
        </div>
      </div>`;
  }

  #track({ title, files }: Track) {
    const { lessons } = this.draft;
    const toggle = (file: LessonFile) =>
      lessons.includes(file) ? this.#remove(file) : this.#change(withLesson(this.draft, file));
    const count = files.filter((file) => lessons.includes(file)).length;
    // It would replace the teacher's own lesson of that name.
    const isTaken = (file: LessonFile) =>
      lessons.some((other) => other !== file && other.lesson.name === file.lesson.name);
    return html`<details ?open=${files === TRACKS[0].files}>
      <summary>
        <strong>${title}</strong> <span class="muted small">${count} of ${files.length}</span>
      </summary>
      ${files.map(
        (file) =>
          html`<label class="tick">
            <input
              type="checkbox"
              ?disabled=${isTaken(file)}
              .checked=${live(lessons.includes(file))}
              @change=${() => toggle(file)}
            />
            ${file.lesson.title}
          </label>`,
      )}
    </details>`;
  }

  #entry(file: LessonFile, index: number) {
    const { lessons } = this.draft;
    const { title } = file.lesson;
    const later = () =>
      this.#change({ lessons: lessons.toSpliced(index, 2, lessons[index + 1], file) });
    return html`<li>
      <span class="muted">${index + 1}</span>
      <span class="title"
        >${title}
        ${isBuiltIn(file) ? nothing : html`<span class="muted small">(your own)</span>`}</span
      >
      ${iconButton("down", `Move down: ${title}`, later, index === lessons.length - 1)}
      ${iconButton("cross", `Remove: ${title}`, () => this.#remove(file))}
    </li>`;
  }

  #button(label: string, work: (course: CourseFile) => unknown, kind = "") {
    const press = () =>
      this.#attempt(() => {
        const course = courseOf(this.draft);
        if (course) return work(course);
        throw new Error("A course needs a title and at least one lesson.");
      });
    return html`<button class=${kind} @click=${press}>${label}</button>`;
  }

  #remove(file: LessonFile): void {
    this.#change({ lessons: this.draft.lessons.filter((other) => other !== file) });
  }

  #change(change: Partial<CourseDraft>): void {
    Object.assign(this, { draft: { ...this.draft, ...change }, link: "", status: "" });
    if (Object.keys(change).length > 0) drafts.write(DRAFT, storedForm(this.draft));
    this.course = undefined;
    void this.#attempt(() => (this.course = courseOf(this.draft)));
    this.dispatchEvent(new Event("sched-course"));
  }

  async #attempt(work: () => unknown): Promise<void> {
    Object.assign(this, { problems: [], status: "" });
    try {
      await work();
    } catch (error) {
      this.problems = [(error as Error).message];
    }
  }

  /** A file with a fault is named, and the others are taken. */
  async #add(files: File[]): Promise<void> {
    const problems: string[] = [];
    for (const file of files) {
      this.status = `Checking ${file.name}…`;
      problems.push(...(await this.#take(file).catch(({ message }: Error) => [message])));
    }
    Object.assign(this, { problems, status: "" });
  }

  /** Resolves to its faults. */
  async #take(file: File): Promise<string[]> {
    const text = decode(await bytesOf(file));
    if (looksLikeCourse(text)) {
      const course = await CourseFile.read(text, file.name);
      const warning = {
        question: `Open ${course.course.title}?`,
        consequence: "It replaces the course on this page. Download that first if you need it.",
        action: "Open it",
      };
      if (this.isEmpty || (await confirmed(warning))) this.open(course);
      return [];
    }
    const lesson = new LessonFile(text, file.name);
    const { faults } = await checkLesson(new LessonRunner(lesson, this.#engine, this.#consent));
    if (faults.length === 0) this.#change(withLesson(this.draft, lesson));
    return faults.map(({ message }) => message);
  }

  async #copyLink({ text }: CourseFile): Promise<void> {
    this.link = pageUrl("lessons", await encodeLink(COURSE_LINK, text));
    const outcome = (await copied(this.link)) ? "Link copied." : "Copy the link above.";
    this.status = IS_HOSTED
      ? `${outcome} It holds the whole course. Open it to see what students see.`
      : `${outcome} It opens only where this file has the same path, so prefer the offline page.`;
  }

  async #downloadPage(course: CourseFile): Promise<void> {
    download(`${course.course.name}.html`, await offlinePage(await classroomHtml(), course));
    this.status = "Saved. That one file opens with a double click, and needs no network.";
  }

  static override styles = [
    theme,
    sectionStyles,
    css`
      .chosen {
        padding: 1em 1.2em;
        border-radius: 8px;
        background: var(--wash);
      }
      h3 {
        font-size: 1.15em;
        overflow-wrap: anywhere;
      }
      li {
        display: flex;
        align-items: center;
        gap: 0.2em;
        border-top: 1px solid var(--rule);
      }
      .title {
        flex: 1;
        padding: 0.4em 0.5em;
      }
      summary {
        padding-block: 0.3em;
        cursor: pointer;
      }
      strong {
        font-weight: 600;
      }
      .tick {
        display: flex;
        align-items: start;
        gap: 0.6em;
        padding: 0.2em 0 0.2em 1em;
      }
      .tick input[type="checkbox"] {
        flex: none;
        width: 1.1em;
        min-height: 1.45em;
        margin: 0;
        accent-color: var(--accent);
      }
    `,
  ];
}
