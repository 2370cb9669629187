import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { InputError } from "../input/input-error.ts";
import type { Source } from "../input/read.ts";
import { dialogStyles } from "../views/dialog.ts";
import { iconButton } from "../views/icons.ts";
import { theme } from "../views/theme.ts";
import { importSources } from "./import.ts";
import type { Session } from "./session.ts";

/** Laying out more text than this in a `<textarea>` stalls the page, so it is attached instead. */
const LONGEST_EDITABLE = 200_000;

/** Takes pasted text and files. What it holds stays until the engine has accepted it. */
@customElement("sched-yaml")
export class YamlDialog extends LitElement {
  @property({ attribute: false }) session!: Session;
  @state() private attached: Source[] = [];
  @state() private problem = "";
  @state() private busy = false;
  @query("dialog") private dialog!: HTMLDialogElement;
  @query("textarea") private editor!: HTMLTextAreaElement;

  open(): void {
    this.session.player.pause();
    if (!this.dialog.open) this.dialog.showModal();
    this.editor.focus();
  }

  /** Opens with text that was pasted on the page, after whatever is there already. */
  addText(text: string): void {
    this.open();
    if (text.length > LONGEST_EDITABLE) this.#attach({ name: "Pasted text", content: text });
    else this.editor.value = [this.editor.value.trimEnd(), text].filter(Boolean).join("\n---\n");
  }

  async addFiles(files: File[]): Promise<void> {
    this.open();
    for (const file of files) {
      try {
        // As bytes, since the reader also knows the UTF-16 that PowerShell writes.
        this.#attach({ name: file.name, content: new Uint8Array(await file.arrayBuffer()) });
      } catch {
        this.problem = `${file.name} cannot be read. If it is a folder, drop the files in it.`;
      }
    }
  }

  override render() {
    return html`<dialog aria-labelledby="title" @cancel=${this.#stop}>
      <form @submit=${(event: Event) => event.preventDefault()}>
        <h2 id="title">Paste or drop YAML</h2>
        <div class="body">
          <p id="about" class="muted">
            Manifests, the output of <code>kubectl get -o yaml</code>, or a scenario. Nothing leaves
            your browser.
          </p>
          <textarea
            aria-label="YAML"
            aria-describedby=${this.problem ? "problem" : "about"}
            aria-invalid=${!!this.problem}
            rows="16"
            wrap="off"
            spellcheck="false"
            autocapitalize="off"
            @paste=${this.#onPaste}
          ></textarea>
          <ul ?hidden=${this.attached.length === 0}>
            ${this.attached.map(
              (source) =>
                html`<li>
                  ${source.name} <span class="muted">${sizeOf(source)}</span>
                  ${iconButton("cross", `Remove ${source.name}`, () => {
                    this.attached = this.attached.filter((other) => other !== source);
                  })}
                </li>`,
            )}
          </ul>
        </div>
        <div class="foot">
          ${
            this.problem
              ? html`<p id="problem" class="problem" role="alert">${this.problem}</p>`
              : nothing
          }
          <input type="file" multiple hidden @change=${this.#onPick} />
          <button type="button" class="pick" @click=${this.#pick}>Choose files…</button>
          <span class="muted" role="status">${this.busy ? "Working…" : ""}</span>
          <button type="button" @click=${this.#stop}>Cancel</button>
          <button type="button" aria-disabled=${this.busy} @click=${() => this.#submit("replace")}>
            Start a new cluster
          </button>
          <button class="primary" aria-disabled=${this.busy} @click=${() => this.#submit("add")}>
            Add to this cluster
          </button>
        </div>
      </form>
    </dialog>`;
  }

  async #submit(mode: "add" | "replace"): Promise<void> {
    if (this.busy) return;
    const text = this.editor.value;
    const typed = text.trim() || this.attached.length === 0 ? [{ content: text }] : [];
    Object.assign(this, { busy: true, problem: "" });
    this.#stopped = new AbortController();
    try {
      await importSources(this.session, [...typed, ...this.attached], mode, this.#stopped.signal);
      this.editor.value = "";
      this.attached = [];
      this.dialog.close();
    } catch (error) {
      if (!this.#stopped.signal.aborted) this.#report(error as Error);
    } finally {
      this.busy = false;
    }
  }

  #stopped = new AbortController();

  #stop(): void {
    this.#stopped.abort();
    if (this.busy) this.session.store.cancel();
    this.dialog.close();
  }

  #report(error: Error): void {
    this.problem = error.message;
    if (!(error instanceof InputError)) return;
    const { source, start, end = start, line = 1 } = error.place;
    if (source !== undefined || start === undefined) return;
    const { editor } = this;
    editor.focus();
    editor.setSelectionRange(start, end ?? start);
    editor.scrollTop = (line - 4) * parseFloat(getComputedStyle(editor).lineHeight);
  }

  #attach(source: Source): void {
    this.attached = [...this.attached, source];
  }

  #onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= LONGEST_EDITABLE) return;
    event.preventDefault();
    this.addText(text);
  }

  #pick(): void {
    this.dialog.querySelector("input")?.click();
  }

  #onPick({ target }: Event): void {
    const picker = target as HTMLInputElement;
    void this.addFiles([...(picker.files ?? [])]);
    picker.value = "";
  }

  static override styles = [
    theme,
    dialogStyles,
    css`
      dialog {
        width: min(54em, 100vw - 16px);
      }
      textarea {
        width: 100%;
        padding: 0.6em 0.8em;
        font: var(--small) / 1.5 var(--mono);
        resize: vertical;
      }
      li {
        display: flex;
        align-items: center;
        gap: 0.6em;
        overflow-wrap: anywhere;
      }
      .foot {
        align-items: center;
      }
      .pick {
        margin-right: auto;
      }
    `,
  ];
}

function sizeOf({ content }: Source): string {
  return `${Math.ceil((content as string | Uint8Array).length / 1000).toLocaleString("en")} kB`;
}
