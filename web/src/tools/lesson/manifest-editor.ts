import { css, html, LitElement } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { type CodeEditor, editorStyles } from "../../views/widgets/code-editor.ts";
import { draftNote, redrawWithDrafts } from "../../views/widgets/draft-note.ts";
import { drafts } from "../../model/editing/drafts.ts";
import { RefusalError } from "../../engine/client.ts";
import type { Manifest } from "../../engine/scenario.ts";
import { InputError } from "../../input/input-error.ts";
import { isPlain } from "../../input/plain.ts";
import { readInput } from "../../input/read.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";

/** The editor is no taller than it needs to be, which keeps its button in sight. */
const SPARE_LINES = 4;

/** A task's manifests, to change and try. What is refused is marked in place, and stays. */
@customElement("sched-lesson-editor")
export class ManifestEditor extends LitElement {
  /** The name of the draft. It holds the `text`, and the one that was last `tried`. */
  @property({ attribute: false }) draft = "";
  /** What is shown while there is no draft. */
  @property({ attribute: false }) original = "";
  @property({ attribute: false }) onTry!: (manifests: Manifest[]) => Promise<void>;
  @state() private problem = "";
  @query("sched-code") private editor!: CodeEditor;

  constructor() {
    super();
    redrawWithDrafts(this);
  }

  override updated(): void {
    const text = drafts.read(this.draft)?.text ?? this.original;
    if (text !== this.editor.value) this.problem = "";
    this.editor.value = text;
    this.editor.style.setProperty("--lines", `${this.original.split("\n").length + SPARE_LINES}`);
  }

  override render() {
    return html`<sched-code label="Manifest" @sched-edit=${this.#onEdit}></sched-code>
      ${problemText(this.problem)}
      <div>
        <button
          class="primary"
          @click=${() => this.#try().catch((error: Error) => this.#report(error))}
        >
          Try it
        </button>
        <span class="muted small">Each try starts from the beginning of this task.</span>
      </div>
      ${draftNote(this.draft)}`;
  }

  #onEdit(): void {
    const { tried = this.original } = drafts.read(this.draft) ?? {};
    drafts.write(this.draft, { text: this.editor.value, tried });
    this.problem = "";
  }

  async #try(): Promise<void> {
    const tried = this.editor.value;
    const input = readInput([{ content: tried }]);
    const { cluster = [], scheduler } = input.scenario;
    if (scheduler || !isPlain(input.scenario)) {
      throw new InputError("only Kubernetes objects go here, and no scenario or configuration");
    }
    await this.onTry(cluster).catch((error: unknown) => {
      if (!(error instanceof RefusalError)) throw error;
      throw input.place({ message: error.message, path: ["cluster", ...error.path.slice(3)] });
    });
    const draft = drafts.read(this.draft);
    if (draft) drafts.write(this.draft, { ...draft, tried });
    this.problem = "";
  }

  #report(error: Error): void {
    this.problem = error.message;
    this.editor.showError(error);
  }

  static override styles = [
    theme,
    editorStyles,
    css`
      sched-code {
        height: min(var(--lines) * 1.3em, clamp(20em, 100dvh - 36em, 36em));
        font-size: 0.93em;
      }
      div {
        display: flex;
        align-items: center;
        gap: 0.8em;
      }
      button {
        flex: none;
        padding-inline: 1em;
      }
    `,
  ];
}
