import { startWorker } from "#site/places";
import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { WorkerTransport } from "../../engine/transport.ts";
import type { CourseFile } from "../../model/teaching/course-file.ts";
import { readHandIns, type Received, unreadable } from "../../model/teaching/hand-in.ts";
import { type ClassMarks, Marker } from "../../model/teaching/marking.ts";
import { marksCsv } from "../../model/teaching/marks-csv.ts";
import { ConsentDialog } from "../../views/widgets/consent-dialog.ts";
import { download } from "../../views/widgets/download.ts";
import { tableStyles } from "../../views/widgets/table.ts";
import { theme } from "../../views/widgets/theme.ts";
import { bytesOf, filesButton } from "./files.ts";
import { marksStyles, marksTable } from "./marks-table.ts";
import { sectionStyles } from "./styles.ts";

/** Takes hand-ins, and marks them again whenever they or the course change. Nothing is stored. */
@customElement("sched-marking")
export class MarkingPanel extends LitElement {
  @property({ attribute: false }) course: CourseFile | undefined;
  @state() private received: Received[] = [];
  @state() private allowedCode = new Set<string>();
  @state() private marks: ClassMarks | undefined;
  @state() private progress = "";
  @state() private shown = new Set<string>();
  @query("textarea") private pasted!: HTMLTextAreaElement;
  readonly #engine = new WorkerTransport(() => startWorker("engine"));
  #marker: Marker | undefined;
  #round = new AbortController();
  #marking = Promise.resolve();
  #pastes = 0;

  async addFiles(files: File[]): Promise<void> {
    const reading = files.map((file) =>
      bytesOf(file).then(
        (bytes) => readHandIns(bytes, file.name),
        () => unreadable(file.name, "this cannot be read. If it is a folder, drop the files in it"),
      ),
    );
    this.#add((await Promise.all(reading)).flat());
  }

  /** Resolves to whether it held a hand-in. */
  async addText(text: string, source: string): Promise<boolean> {
    const found = await readHandIns(text, source);
    this.#add(found);
    return found.some((one) => "handIn" in one);
  }

  override willUpdate(changed: PropertyValues): void {
    const { course } = this;
    if (changed.has("course")) {
      const mayRun = (code: string) => this.allowedCode.has(code);
      this.#marker = course && new Marker(course, { engine: this.#engine, mayRun });
    }
    if (["course", "received", "allowedCode"].some((name) => changed.has(name))) this.#mark();
  }

  override render() {
    return html`<h2>2. Mark the hand-ins</h2>
      <div class="columns">
        <div class="drop">
          <p>Drop your students' files here, all at once.</p>
          ${filesButton("Choose files…", (files) => this.addFiles(files))}
        </div>
        <div class="stack">
          <label class="field">
            <span>Or paste their links</span>
            <textarea rows="2" placeholder="Whole e-mails are fine" spellcheck="false"></textarea>
          </label>
          <p><button @click=${this.#addPasted}>Add the links</button></p>
        </div>
      </div>
      <p role="status">${this.#status()}</p>
      ${this.course && this.marks ? this.#results(this.course, this.marks) : nothing}`;
  }

  #status(): string {
    const { received, marks, course } = this;
    if (received.length === 0) return "";
    if (!course) {
      const names = new Set(received.flatMap((one) => ("handIn" in one ? one.handIn.course : [])));
      const wanted = names.size > 0 ? ` Named in the hand-ins: ${[...names].join(", ")}.` : "";
      return `Open your course above, and the marking starts.${wanted}`;
    }
    if (!marks) return this.progress;
    const leftOut = marks.leftOut.length ? `, ${marks.leftOut.length} left out` : "";
    return `${marks.students.length} marked${leftOut}. The marks are not saved, so download them before you leave.`;
  }

  #results(course: CourseFile, marks: ClassMarks) {
    const { students, leftOut } = marks;
    const code = students.flatMap(({ student, lessons }) =>
      lessons
        .flat()
        .flatMap(({ code = [] }) =>
          code.map((one) => ({ ...one, name: `${one.name} (${student})` })),
        ),
    );
    const allow = async () => {
      if (await ConsentDialog.ask(code))
        this.allowedCode = new Set([...this.allowedCode, ...code.map((one) => one.code)]);
    };
    const toggle = (key: string) => {
      if (!this.shown.delete(key)) this.shown.add(key);
      this.requestUpdate();
    };
    const save = () => download(`${course.course.name}-marks.csv`, marksCsv(course, marks));
    return html`${
        code.length
          ? html`<p class="row notice">
              Some parts are not marked, since they need a plugin's code to run.
              <button @click=${allow}>Read the code…</button>
            </p>`
          : nothing
      }
      ${students.length ? marksTable(course, students, this.shown, toggle) : nothing}
      ${
        leftOut.length
          ? html`<div class="problem">
              <h3>Left out</h3>
              <ul>
                ${leftOut.map(({ message }) => html`<li>${message}</li>`)}
              </ul>
            </div>`
          : nothing
      }
      <p class="row">
        <button class="primary" @click=${save}>Download CSV</button>
        <button @click=${() => (this.received = [])}>Remove all hand-ins</button>
      </p>`;
  }

  #add(found: Received[]): void {
    this.received = [...this.received, ...found];
  }

  async #addPasted(): Promise<void> {
    const { value } = this.pasted;
    if (!value.trim()) return this.pasted.focus();
    if (await this.addText(value, `Pasted text ${++this.#pastes}`)) this.pasted.value = "";
  }

  #mark(): void {
    this.#round.abort();
    const { signal } = (this.#round = new AbortController());
    const [marker, received] = [this.#marker, this.received];
    Object.assign(this, { marks: undefined, progress: "Marking…" });
    if (!marker || received.length === 0) return;
    const onProgress = (done: number, all: number) => {
      if (!signal.aborted) this.progress = `Marking ${done + 1} of ${all}…`;
    };
    // One round at a time, since they share an engine that either may restart.
    this.#marking = this.#marking.then(async () => {
      try {
        const marks = await marker.mark(received, { signal, onProgress });
        if (!signal.aborted) this.marks = marks;
      } catch (error) {
        if (!signal.aborted) this.progress = (error as Error).message;
      }
    });
  }

  static override styles = [
    theme,
    sectionStyles,
    tableStyles,
    marksStyles,
    css`
      :host {
        container-type: inline-size;
      }
      .drop {
        display: grid;
        place-content: center;
        justify-items: center;
        align-self: stretch;
        gap: 0.6em;
        padding: 1.2em;
        border: 1.5px dashed var(--edge);
        border-radius: 8px;
        text-align: center;
      }
      .notice {
        padding: 0.6em 0.8em;
        border-left: 3px solid var(--warn);
        background: var(--warn-wash);
      }
      .problem li {
        margin-top: 0.3em;
      }
    `,
  ];
}
