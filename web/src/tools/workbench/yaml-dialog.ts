import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import "../../views/widgets/code-editor.ts";
import type { CodeEditor } from "../../views/widgets/code-editor.ts";
import { drafts } from "../../model/editing/drafts.ts";
import type { Source } from "../../input/read.ts";
import { withoutStrandedControls } from "../../input/controls/controls.ts";
import { toYaml } from "../../model/actions/commands.ts";
import { dialogStyles } from "../../views/widgets/dialog.ts";
import { fileSize } from "../../views/widgets/format.ts";
import { iconButton } from "../../views/widgets/icons.ts";
import { askBeforeLosing } from "../../views/widgets/leaving.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { stopNotice } from "../../views/widgets/stop-notice.ts";
import { theme } from "../../views/widgets/theme.ts";
import { importSources } from "./import.ts";
import { read } from "../../model/reading/reader.ts";
import type { AutosavedSession, Session } from "./session.ts";
import { storableText } from "../../model/reading/yaml-draft.ts";
import { OPENED_AS_LARGE } from "../../model/store/budget.ts";

/** Until CodeMirror has arrived, more text than this would stall the page, so it is attached instead. */
const LONGEST_EDITABLE = 200_000;
/** Milliseconds without typing, after which the text is checked and its draft is stored. */
const PAUSE = 900;

/** Takes pasted text and files. What it holds stays until it is accepted or cancelled. */
@customElement("sched-yaml")
export class YamlDialog extends LitElement {
  @property({ attribute: false }) session!: Session & Partial<AutosavedSession>;
  /** Whether there is a cluster on show that objects can be added to. */
  @property({ attribute: false }) adds = true;
  @state() private attached: Source[] = [];
  @state() private problem = "";
  @state() private empty = true;
  @state() private busy = false;
  @query("dialog") private dialog!: HTMLDialogElement;
  @query("sched-code") private editor!: CodeEditor;
  /** What was last cancelled, in case that was by accident. */
  @state() private cancelled: { text: string; attached: Source[] } | undefined;
  /** Whether the text is a draft that lost something on its way through storage. */
  @state() private abridged = false;
  readonly #draft = `yaml ${location.pathname}`;
  #pause: ReturnType<typeof setTimeout> | undefined;
  #stopped = new AbortController();
  /** Files take a moment to read, and a quick press must not leave them out. */
  #attaching = Promise.resolve();

  constructor() {
    super();
    askBeforeLosing(() => this.isConnected && this.hasUpdated && !this.#isStored);
  }

  get #isStored(): boolean {
    const stored = drafts.isUnstored(this.#draft) ? "" : drafts.read(this.#draft)?.text;
    return this.attached.length === 0 && (this.empty || stored === this.editor.value);
  }

  open(): void {
    void this.session.player.readyToAct();
    this.requestUpdate(); // What is stored may have changed since the last time.
    if (!this.dialog.open) this.dialog.showModal();
    const draft = this.empty && drafts.read(this.#draft);
    if (draft) {
      this.#write(draft.text);
      this.abridged = "abridged" in draft;
    }
    this.editor.focus();
  }

  /** Opens again if a reload interrupted it. */
  resume(): void {
    if (drafts.read(this.#draft)) this.open();
  }

  /** Opens with text that was pasted on the page, after whatever is there already. */
  addText(text: string): void {
    this.open();
    if (text.length > LONGEST_EDITABLE) this.#attach({ name: "Pasted text", content: text });
    else this.#write([this.editor.value.trimEnd(), text].filter(Boolean).join("\n---\n"));
  }

  addFiles(files: File[]): Promise<void> {
    this.open();
    return (this.#attaching = this.#attaching.then(() => this.#attachFiles(files)));
  }

  async #attachFiles(files: File[]): Promise<void> {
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
    return html`<dialog aria-labelledby="title" @cancel=${this.#cancel}>
      <form @submit=${(event: Event) => event.preventDefault()}>
        <h2 id="title">Paste or drop YAML</h2>
        <div class="body">
          <p class="muted">
            Manifests, the output of <code>kubectl get -o yaml</code>, or a scenario. Nothing leaves
            your browser.
          </p>
          <p role="status" ?hidden=${!this.abridged}>
            This is your draft from before the reload, without its comments, its private values and
            the other fields that scheduling does not read.
          </p>
          <sched-code
            label="YAML"
            @sched-edit=${this.#onEdit}
            @paste=${{ handleEvent: (event: ClipboardEvent) => this.#onPaste(event), capture: true }}
          ></sched-code>
          <button
            type="button"
            class="link"
            ?hidden=${!this.empty || !this.adds}
            @click=${this.#insertScenario}
          >
            Edit the open scenario
          </button>
          <button
            type="button"
            class="link"
            ?hidden=${!this.cancelled || !this.empty || this.attached.length > 0}
            @click=${this.#bringBack}
          >
            Bring back what you cancelled
          </button>
          <ul ?hidden=${this.attached.length === 0}>
            ${this.attached.map(
              (source) =>
                html`<li>
                  ${source.name}
                  <span class="muted"
                    >${fileSize((source.content as string | Uint8Array).length)}</span
                  >
                  ${iconButton("cross", `Remove ${source.name}`, () => {
                    this.attached = this.attached.filter((other) => other !== source);
                  })}
                </li>`,
            )}
          </ul>
          <p class="muted small" ?hidden=${this.session.autosave?.isPaused}>
            What you apply is saved in this browser with your work, without private values.
            <span ?hidden=${!drafts.storage}>So is a draft, until you close this tab.</span>
          </p>
        </div>
        <div class="foot">
          ${problemText(this.problem)} ${this.busy ? stopNotice(this.session.store) : nothing}
          <input type="file" multiple hidden @change=${this.#onPick} />
          <button type="button" class="pick" @click=${this.#pick}>Choose files…</button>
          <span class="muted" role="status">${this.busy ? "Working…" : ""}</span>
          <button type="button" @click=${this.#cancel}>Cancel</button>
          <button type="button" aria-disabled=${this.busy} @click=${() => this.#submit("replace")}>
            Start a new cluster
          </button>
          <button
            class="primary"
            ?hidden=${!this.adds}
            aria-disabled=${this.busy}
            @click=${() => this.#submit("add")}
          >
            Add to this cluster
          </button>
        </div>
      </form>
    </dialog>`;
  }

  async #submit(mode: "add" | "replace"): Promise<void> {
    if (this.busy) return;

    Object.assign(this, { busy: true, problem: "" });
    this.#stopped = new AbortController();
    const unsubscribe = this.session.store.subscribe(() => this.requestUpdate());
    try {
      await this.#attaching;
      const text = this.editor.value;
      const typed = text.trim() || this.attached.length === 0 ? [{ content: text }] : [];
      const sources = [...typed, ...this.attached];
      const outcome = await importSources(this.session, sources, mode, this.#stopped.signal);
      if (outcome === "openedAsLarge") return void (this.problem = OPENED_AS_LARGE);
      this.cancelled = undefined;
      this.#close();
    } catch (error) {
      if (!this.#stopped.signal.aborted) this.#report(error as Error);
    } finally {
      unsubscribe();
      this.busy = false;
    }
  }

  #cancel(event: Event): void {
    // The file picker has an event of this name too.
    if (event.target instanceof HTMLInputElement) return;
    this.#stopped.abort();
    if (this.busy) this.session.store.cancel();
    const { attached } = this;
    if (!this.empty || attached.length > 0) this.cancelled = { text: this.editor.value, attached };
    this.#close();
  }

  #close(): void {
    this.#write("");
    Object.assign(this, { attached: [], problem: "" });
    this.dialog.close();
  }

  #bringBack(): void {
    this.#write(this.cancelled?.text ?? "");
    this.attached = this.cancelled?.attached ?? [];
    this.editor.focus();
  }

  #report(error: Error): void {
    this.problem = error.message;
    this.editor.showError(error);
  }

  #onEdit(): void {
    const text = this.editor.value;
    this.empty = !text.trim();
    clearTimeout(this.#pause);
    if (this.empty) {
      this.abridged = false;
      drafts.write(this.#draft);
    } else this.#pause = setTimeout(() => void this.#check(text), PAUSE);
  }

  async #check(typed: string): Promise<void> {
    try {
      const { scenario } = await read([{ content: typed }]);
      if (typed !== this.editor.value) return;
      const text = storableText(typed, scenario);
      drafts.write(this.#draft, {
        text,
        ...((this.abridged || text !== typed) && { abridged: "" }),
      });
    } catch (error) {
      if (typed === this.editor.value) this.editor.markError(error);
    }
  }

  #write(text: string): void {
    this.editor.value = text;
    this.#onEdit();
  }

  #insertScenario(): void {
    this.#write(toYaml(withoutStrandedControls(this.session.store.wholeScenario)));
    this.editor.focus();
  }

  #attach(source: Source): void {
    this.attached = [...this.attached, source];
  }

  #onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= LONGEST_EDITABLE) return;
    event.preventDefault();
    event.stopPropagation();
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
      sched-code {
        height: min(24em, 45dvh);
      }
      .link {
        justify-self: start;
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
