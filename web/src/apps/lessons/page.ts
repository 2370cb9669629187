import { heldCourse, pageUrl } from "#site/places";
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
import { CourseFile } from "../../model/teaching/course-file.ts";
import { COURSE_LINK, decodeLink, linksIn } from "../../model/teaching/links.ts";
import { copied } from "../../views/widgets/copy-field.ts";
import { courseContents, type OpenCourse, urlInCourse } from "./course-contents.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** The built-in lessons, or the lesson or teacher's course that the address names or carries. */
@customElement("sched-lessons")
class LessonsPage extends LitElement {
  @state() private file: LessonFile | undefined;
  @state() private course: OpenCourse | undefined;
  @state() private problem = "";
  @state() private status = "";
  /** The text of a link's lesson that cannot be opened. */
  @state() private unopened = "";
  @query("sched-lesson-authoring") private authoring!: LessonAuthoring | null;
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
      ${
        this.course
          ? courseContents(this.course, () => this.requestUpdate())
          : html`${contents()} <sched-lesson-authoring></sched-lesson-authoring>`
      }
    </div>`;
  }

  #lessonView(file: LessonFile) {
    const { course } = this;
    const files = course?.file.lessons ?? COURSE;
    const index = files.indexOf(file);
    const next = index >= 0 ? files.at(index + 1) : undefined;
    const home = course ? urlInCourse(course) : pageUrl("lessons", "#");
    const onward = next && (course ? urlInCourse(course, next) : urlOf(next));
    const place = course ? `${index + 1} of ${files.length}` : placeOf(file);
    const link = (label: string, work: () => unknown) =>
      html`<button class="link" @click=${() => this.#attempt(work)}>${label}</button>`;
    return html`<sched-lesson .source=${file.text} .builtIn=${COURSE.includes(file)}>
      <p slot="above" class="small">
        <a href=${home}>${course?.file.course.title ?? "Lessons"}</a>
        <span class="muted">/ ${place ?? "Not part of the course"}</span>
      </p>
      <a slot="end" class="button" href=${onward ?? home}>
        ${next ? "Next lesson" : course ? "Hand in" : "All lessons"} ${icon("arrow")}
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
    let course: OpenCourse | undefined;
    try {
      const link = hash ? linksIn(COURSE_LINK, hash).at(0) : heldCourse();
      if (link) {
        course = link === this.course?.link ? this.course : await openCourse(link);
        const name = new URLSearchParams(hash.slice(1)).get("lesson");
        file = course.file.lessons.find(({ lesson }) => lesson.name === name);
        problem = name && !file ? "This course has no such lesson." : "";
      }
      if (isLessonLink(hash)) {
        text = await decodeLessonLink(hash);
        file = new LessonFile(text);
        problem = "";
      }
    } catch (error) {
      const { message } = error as Error;
      problem =
        error instanceof Unreadable || !isLessonLink(hash)
          ? message
          : sentence(reason("LessonsPage.NotOpened", { error: message }));
    }
    if (hash !== location.hash) return;
    Object.assign(this, { file, course, problem, status: "", unopened: file ? "" : text });
    const title = file?.lesson.title ?? course?.file.course.title;
    document.title = title ? `${title} · ${this.#siteTitle}` : this.#siteTitle;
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
    if (!(await copied(location.href)))
      this.status = "This browser would not copy it. The page's address is the link.";
    else if (isLessonLink(location.hash))
      this.status = "Link copied. It holds the whole lesson file, also any private values in it.";
    else this.status = "Link copied.";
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
    if (!this.file) void this.authoring?.openFile(dropped);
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
      .lead {
        overflow-wrap: anywhere;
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

async function openCourse(link: string): Promise<OpenCourse> {
  return { link, file: new CourseFile(await decodeLink(COURSE_LINK, link), "The course") };
}

export default function createPage(): HTMLElement {
  return new LessonsPage();
}
