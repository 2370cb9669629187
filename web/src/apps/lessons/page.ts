import { pageUrl } from "#site/places";
import { css, html, LitElement } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { cache } from "lit/directives/cache.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { download } from "../../views/widgets/download.ts";
import { linkTo } from "../../model/sharing/link-to.ts";
import { Unreadable } from "../../model/sharing/work-format.ts";
import { icon } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { contents, contentsStyles, urlOf } from "./contents.ts";
import { COURSE, placeOf } from "../../model/examples/course.ts";
import "./lesson-authoring.ts";
import type { LessonAuthoring } from "./lesson-authoring.ts";
import "../../tools/lesson/lesson-element.ts";
import type { LessonElement } from "../../tools/lesson/lesson-element.ts";
import { LessonFile } from "../../model/lessons/lesson-file.ts";
import { decodeLessonLink, isLessonLink } from "../../model/lessons/link.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** The course's contents, or the lesson that the address names or carries. */
@customElement("sched-lessons")
class LessonsPage extends LitElement {
  @state() private file: LessonFile | undefined;
  @state() private problem = "";
  @state() private status = "";
  /** The text of a link's lesson that cannot be opened. */
  @state() private unopened = "";
  @query("sched-lesson-authoring") private authoring!: LessonAuthoring;
  @query("sched-lesson") private lesson!: LessonElement | null;
  readonly #siteTitle = document.title;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("hashchange", () => void this.#follow().then(() => this.#focusHeading()));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.#onDrop(event));
    void this.#follow();
  }

  override render() {
    const { file } = this;
    // The cache keeps one engine for all lessons, and an author's text while they try it.
    return html`<main>${cache(file ? this.#lessonView(file) : this.#contentsView())}</main>`;
  }

  #contentsView() {
    const save = () => download("lesson.yaml", this.unopened);
    return html`<div class="contents">
      <div ?hidden=${!this.problem}>
        ${problemText(this.problem)}
        <button class="link" ?hidden=${!this.unopened} @click=${save}>
          Download the lesson to fix it
        </button>
      </div>
      ${contents()}
      <sched-lesson-authoring></sched-lesson-authoring>
    </div>`;
  }

  #lessonView(file: LessonFile) {
    const index = COURSE.indexOf(file);
    const next = index >= 0 ? COURSE.at(index + 1) : undefined;
    const link = (label: string, work: () => unknown) =>
      html`<button class="link" @click=${() => this.#attempt(work)}>${label}</button>`;
    return html`<sched-lesson .source=${file.text} .builtIn=${index >= 0}>
      <p slot="above" class="small">
        <a href=${pageUrl("lessons", "#")}>Lessons</a>
        <span class="muted">/ ${placeOf(file) ?? "Not part of the course"}</span>
      </p>
      <a slot="end" class="button" href=${next ? urlOf(next) : pageUrl("lessons", "#")}>
        ${next ? "Next lesson" : "All lessons"} ${icon("arrow")}
      </a>
      <div slot="below" class="extras small">
        ${link("Open in the playground", () => this.#toPlayground())}
        ${link("Copy link", () => this.#copyLink())}
        ${link("Download", () => download(`${file.lesson.name}.yaml`, file.text))}
        ${link("Clear my progress", () => this.lesson?.startOver())}
        <p class="muted" role="status">${this.status}</p>
      </div>
    </sched-lesson>`;
  }

  async #follow(): Promise<void> {
    const { hash } = location;
    let file = COURSE.find(({ lesson }) => `#${lesson.name}` === hash);
    let problem = hash && !file ? "There is no lesson at that address." : "";
    let text = "";
    try {
      if (isLessonLink(hash)) {
        text = await decodeLessonLink(hash);
        file = new LessonFile(text);
        problem = "";
      }
    } catch (error) {
      const { message } = error as Error;
      problem =
        error instanceof Unreadable
          ? message
          : sentence(reason("LessonsPage.NotOpened", { error: message }));
    }
    if (hash !== location.hash) return;
    Object.assign(this, { file, problem, status: "", unopened: file ? "" : text });
    document.title = file ? `${file.lesson.title} · ${this.#siteTitle}` : this.#siteTitle;
  }

  async #focusHeading(): Promise<void> {
    await this.updateComplete;
    await this.lesson?.updateComplete;
    scrollTo(0, 0);
    (this.lesson ?? this).renderRoot.querySelector("h1")?.focus({ preventScroll: true });
  }

  async #toPlayground(): Promise<void> {
    if (this.lesson) location.href = pageUrl("playground", await linkTo(this.lesson.session.store));
  }

  async #copyLink(): Promise<void> {
    this.status = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(location.href))
      .then(
        () =>
          isLessonLink(location.hash)
            ? "Link copied. It holds the whole lesson file, also any private values in it."
            : "Link copied.",
        () => "This browser would not copy it. The page's address is the link.",
      );
  }

  async #attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.status = (error as Error).message;
    }
  }

  #onDrop(event: DragEvent): void {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    if (!this.file) void this.authoring.openFile(dropped);
  }

  static override styles = [
    theme,
    contentsStyles,
    css`
      .contents {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 2.2em;
        max-width: 70em;
        margin-inline: auto;
        padding: 2.2em var(--page-margin) 3em;
      }
      sched-lesson {
        min-height: calc(100dvh - 3.35em);
      }
      [slot="above"] {
        margin-bottom: -0.5em;
      }
      [slot="above"] a {
        display: inline-block;
        padding-block: 0.25em;
      }
      .extras {
        display: flex;
        flex-wrap: wrap;
        gap: 0 1.2em;
        margin-top: 1.2em;
        padding-top: 0.5em;
        border-top: 1px solid var(--rule);
      }
      .extras p {
        flex-basis: 100%;
      }
    `,
  ];
}

export default function createPage(): HTMLElement {
  return new LessonsPage();
}
