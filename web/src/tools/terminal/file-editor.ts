import { css, html, LitElement } from "lit";
import { customElement, property, query } from "lit/decorators.js";
import type { CodeEditor } from "../../views/widgets/code-editor.ts";
import "../../views/widgets/code-editor.ts";
import { theme } from "../../views/widgets/theme.ts";

export interface OpenFile {
  name: string;
  text: string;
  takesFocus: boolean;
  onEdit: (text: string) => void;
  /** Without a text, nothing is saved. */
  close: (text?: string) => void;
}

/** What `vi`, `nano` and `kubectl edit` open in place of the terminal. */
@customElement("sched-file-editor")
export class FileEditor extends LitElement {
  @property({ attribute: false }) file!: OpenFile;
  @query("sched-code") private code!: CodeEditor;

  override focus(): void {
    this.code.focus();
  }

  override firstUpdated(): void {
    void this.#open();
  }

  async #open(): Promise<void> {
    this.code.value = this.file.text;
    await this.code.updateComplete;
    this.code.goToStart();
    if (!this.file.takesFocus) return;
    this.focus();
    this.scrollIntoView({ block: "nearest" });
  }

  override render() {
    const { name, onEdit, close } = this.file;
    return html`<div role="group" aria-label="Editor" @keydown=${this.#onKey}>
      <header>
        <code>${name}</code>
        <button class="small primary" @click=${() => close(this.code.value)}>Save and close</button>
        <button class="small" @click=${() => close()}>Close without saving</button>
      </header>
      <sched-code label=${name} @sched-edit=${() => onEdit(this.code.value)}></sched-code>
      <p class="small muted">
        Type as in any text box; vi's keys do nothing here. Ctrl+S saves and closes.
      </p>
    </div>`;
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.file.close(this.code.value);
  }

  static override styles = [
    theme,
    css`
      :host {
        scroll-margin-bottom: clamp(7.5em, 19em - 30vw, 13em);
      }
      div {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.5em;
      }
      header {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.4em;
      }
      code {
        flex: 1 1 20em;
        font-weight: 600;
        overflow-wrap: anywhere;
      }
      sched-code {
        height: max(var(--transcript-height, 0px), clamp(14em, 42dvh, 32em));
      }
    `,
  ];
}
