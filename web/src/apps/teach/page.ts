import { heldCourse, pageUrl } from "#site/places";
import { css, html, LitElement } from "lit";
import { customElement, query } from "lit/decorators.js";
import { CourseFile } from "../../model/teaching/course-file.ts";
import { HAND_IN_LINK } from "../../model/teaching/links.ts";
import { theme } from "../../views/widgets/theme.ts";
import "./course-maker.ts";
import type { CourseMaker } from "./course-maker.ts";
import { takeDrops } from "./files.ts";
import "./marking-panel.ts";
import type { MarkingPanel } from "./marking-panel.ts";

/** Where a teacher sets a course and marks it. A hand-in's link leads here. */
@customElement("sched-teach")
class TeachPage extends LitElement {
  @query("sched-course-maker") private maker!: CourseMaker;
  @query("sched-marking") private marking!: MarkingPanel;

  override firstUpdated(): void {
    takeDrops(window, (files) => this.marking.addFiles(files));
    addEventListener("hashchange", () => this.#follow());
    this.#follow();
    void this.#openHeldCourse();
  }

  async #openHeldCourse(): Promise<void> {
    await this.maker.updateComplete;
    const held = heldCourse();
    if (held && this.maker.isEmpty) this.maker.open(await CourseFile.read(held));
  }

  override render() {
    return html`<main>
      <div class="lead">
        <h1>Teach a class</h1>
        <p>
          Choose lessons, and give your students one link or file. They hand in what they did, and
          this page plays it again to mark it. There are no accounts, and nothing leaves your
          browser. <a href=${pageUrl("docs/teaching")}>Read the guide</a>
        </p>
      </div>
      <sched-course-maker
        @sched-course=${() => (this.marking.course = this.maker.course)}
      ></sched-course-maker>
      <sched-marking></sched-marking>
    </main>`;
  }

  /** An address may come from a student, so it never sets the course. */
  #follow(): void {
    if (location.hash.startsWith(HAND_IN_LINK.prefix))
      void this.marking.addText(location.hash, "This page's link");
  }

  static override styles = [
    theme,
    css`
      main {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 2.2em;
        max-width: 70em;
        margin-inline: auto;
        padding: 2.2em var(--page-margin) 3em;
      }
      .lead {
        display: grid;
        gap: 0.7em;
        max-width: 42em;
        font-size: 1.08em;
      }
      h1 {
        font-size: 1.9em;
        letter-spacing: -0.02em;
      }
    `,
  ];
}

export default function createPage(): HTMLElement {
  return new TeachPage();
}
