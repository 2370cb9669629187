import { css, html, LitElement } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import "../editing/code-editor.ts";
import type { CodeEditor } from "../editing/code-editor.ts";
import { RefusalError } from "../engine/client.ts";
import type { Manifest } from "../engine/scenario.ts";
import { InputError } from "../input/input-error.ts";
import { readInput } from "../input/read.ts";
import { problemText } from "../views/problem.ts";
import { theme } from "../views/theme.ts";

/** A task's manifests, to change and try. What is refused is marked in place, and stays. */
@customElement("sched-lesson-editor")
export class ManifestEditor extends LitElement {
  /** A new value replaces what has been typed. */
  @property({ attribute: false }) draft = { text: "" };
  @property({ attribute: false }) onTry!: (manifests: Manifest[]) => Promise<void>;
  @state() private problem = "";
  @query("sched-code") private editor!: CodeEditor;

  override updated(changed: Map<string, unknown>): void {
    if (!changed.has("draft")) return;
    this.editor.value = this.draft.text;
    this.problem = "";
  }

  override render() {
    return html`<sched-code label="Manifest"></sched-code>
      ${problemText(this.problem)}
      <div>
        <button
          class="primary"
          @click=${() => this.#try().catch((error: Error) => this.#report(error))}
        >
          Try it
        </button>
        <span class="muted small">Each try starts from the beginning of this task.</span>
      </div>`;
  }

  async #try(): Promise<void> {
    const input = readInput([{ content: this.editor.value }]);
    const { apiVersion, kind, cluster = [], ...rest } = input.scenario;
    if (Object.keys(rest).length > 0) {
      throw new InputError("only Kubernetes objects go here, and no scenario or configuration");
    }
    await this.onTry(cluster).catch((error: unknown) => {
      if (!(error instanceof RefusalError)) throw error;
      throw input.place({ message: error.message, path: ["cluster", ...error.path.slice(3)] });
    });
    this.problem = "";
  }

  #report(error: Error): void {
    this.problem = error.message;
    if (this.editor.markError(error)) this.editor.goToMark();
  }

  static override styles = [
    theme,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.5em;
      }
      sched-code {
        height: clamp(16em, 100dvh - 36em, 36em);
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
