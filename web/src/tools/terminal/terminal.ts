import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { shellWord } from "../../base/escape.ts";
import { sentence } from "../../base/reason.ts";
import { Cluster } from "../../model/kubectl/cluster.ts";
import { complete, sharedStart } from "../../model/kubectl/shell/complete.ts";
import { History } from "../../model/kubectl/shell/history.ts";
import { Home } from "../../model/kubectl/shell/home.ts";
import type { Editor } from "../../model/kubectl/shell/program.ts";
import { Shell } from "../../model/kubectl/shell/shell.ts";
import { isUnfinished } from "../../model/kubectl/shell/syntax.ts";
import { read } from "../../model/reading/reader.ts";
import { draftNote, redrawWithDrafts } from "../../views/widgets/draft-note.ts";
import { askBeforeLosing } from "../../views/widgets/leaving.ts";
import { theme } from "../../views/widgets/theme.ts";
import type { Session } from "../workbench/session.ts";
import type { OpenFile } from "./file-editor.ts";
import "./file-editor.ts";
import { announcement, reason, shortened, transcribed, type Entry } from "./transcript.ts";

const STARTERS = ["kubectl get pods -o wide", "kubectl describe nodes", "kubectl events", "help"];
const MOST_ENTRIES = 40;
const MOST_CANDIDATES = 30;

/** A shell with kubectl: a prompt, below the transcript of what it has printed. */
@customElement("sched-kubectl")
export class Terminal extends LitElement {
  @property({ attribute: false }) session!: Session;
  /** Its files and settings, or the name of the draft that holds them. */
  @property({ attribute: false }) home: Home | string = "terminal";
  /** The line below the prompt. */
  @property() hint =
    "Tab completes; ↑ and ↓ recall. A change becomes a step, and Undo takes it back.";
  @state() private file: OpenFile | undefined;
  @state() private entries: Entry[] = [];
  @state() private candidates: string[] = [];
  @state() private spoken = "";
  @state() private lines = 1;
  @state() private unfinished = false;
  @query("textarea") private field!: HTMLTextAreaElement;
  @query(".transcript") private transcript!: HTMLElement | null;
  readonly #history = new History();
  #home!: Home;
  #shell!: Shell;
  #running: Promise<void> = Promise.resolve();
  /** The text for which Tab has nothing more to offer, and so moves the focus as usual. */
  #exhausted: string | undefined;

  get #cluster(): Cluster {
    return new Cluster(this.session.store, this.session.player);
  }

  constructor() {
    super();
    // What is at the prompt is not stored.
    askBeforeLosing(() => this.lines > 1);
    redrawWithDrafts(this);
  }

  override focus(): void {
    const editor = this.renderRoot.querySelector<HTMLElement>("sched-file-editor");
    (editor ?? this.renderRoot.querySelector("textarea"))?.focus({ preventScroll: true });
  }

  override willUpdate(changed: PropertyValues): void {
    const { home } = this;
    const before = changed.get("session") as Session | undefined;
    const hasMoved = !!before && before.player !== this.session.player;
    if (!this.hasUpdated || changed.has("home") || hasMoved || this.#home.isDiscarded)
      this.#moveIn(typeof home === "string" ? new Home(home) : home);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // While another tab is shown, the element is detached and loses its scroll position.
    this.#scrollToLatest();
  }

  override render() {
    const { file } = this;
    const { draft } = this.#home;
    return html`${file && keyed(file, html`<sched-file-editor .file=${file}></sched-file-editor>`)}
      <div class="terminal" ?hidden=${!!file}>
        ${
          this.entries.length
            ? html`<div class="transcript" role="region" aria-label="kubectl output" tabindex="0">
                ${repeat(this.entries, (entry) => entry, transcribed)}
              </div>`
            : nothing
        }
        <div class="prompt">
          <span aria-hidden="true">$</span>
          <textarea
            aria-label="kubectl command"
            aria-describedby="keys"
            placeholder="kubectl get pods"
            rows=${Math.min(this.lines, 10)}
            autocapitalize="off"
            autocomplete="off"
            autocorrect="off"
            spellcheck="false"
            enterkeyhint="go"
            @keydown=${this.#onKey}
            @input=${this.#onInput}
          ></textarea>
          <button class="small" @click=${() => this.#enter(this.field.value)}>Run</button>
        </div>
      </div>
      ${file ? nothing : this.#offers()}
      <p id="keys" class="small muted" ?hidden=${!!file}>
        ${
          this.unfinished
            ? "Enter adds a line until the quote or here-document is closed."
            : this.hint
        }
      </p>
      ${draft === undefined ? nothing : draftNote(draft)}
      <p class="unseen" role="status">${this.spoken}</p>`;
  }

  #offers() {
    const starting = this.candidates.length === 0;
    if (starting && this.entries.length > 0) return nothing;
    const offers = starting ? STARTERS : this.candidates.slice(0, MOST_CANDIDATES);
    const more = this.candidates.length - offers.length;
    const take = (offer: string) => (starting ? this.#enter(offer) : this.#fillIn([offer]));
    return html`<div
      class="offers"
      role="group"
      aria-label=${starting ? "Commands to try" : "Completions"}
    >
      ${offers.map((offer) => html`<button @click=${() => take(offer)}>${offer}</button>`)}
      ${more > 0 ? html`<span class="muted">and ${more} more</span>` : nothing}
    </div>`;
  }

  #onKey(event: KeyboardEvent): void {
    const { value, selectionStart, selectionEnd } = this.field;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    if (event.isComposing || event.shiftKey || event.altKey || event.metaKey) return;
    const key = `${event.ctrlKey ? "Control+" : ""}${event.key}`;
    if (key === "Enter" && !isUnfinished(value)) this.#enter(value);
    else if (key === "Tab" && before.trim() && value !== this.#exhausted) void this.#complete();
    else if (key === "ArrowUp" && !before.includes("\n")) this.#recall(-1);
    else if (key === "ArrowDown" && !after.includes("\n")) this.#recall(1);
    else if (key === "Escape" && this.candidates.length) this.candidates = [];
    else if (key === "Control+c" && value && selectionStart === selectionEnd) this.#abandon();
    else return;
    event.preventDefault();
  }

  #onInput(): void {
    const { value } = this.field;
    this.lines = value.split("\n").length;
    this.unfinished = this.lines > 1 && isUnfinished(value);
    this.candidates = [];
    this.#exhausted = undefined;
  }

  #show(text: string, caret = text.length): void {
    this.field.value = text;
    this.field.focus({ preventScroll: true });
    this.field.setSelectionRange(caret, caret);
    this.#onInput();
  }

  #recall(direction: 1 | -1): void {
    const text = this.#history.move(direction, this.field.value);
    if (text !== undefined) this.#show(text);
  }

  #abandon(): void {
    this.#history.add(this.field.value);
    this.#show("");
  }

  async #complete(): Promise<void> {
    const { value, selectionStart } = this.field;
    const { candidates } = await complete(
      value.slice(0, selectionStart),
      this.#cluster,
      this.#home,
    );
    if (this.field.value !== value) return;
    if (candidates.length > 0) this.#fillIn(candidates);
    if (candidates.length !== 1) {
      this.candidates = candidates;
      this.#exhausted = this.field.value;
    }
    const heard = candidates.slice(0, MOST_CANDIDATES).join(", ");
    this.spoken = `${sentence(reason("Transcript.Completions", { count: candidates.length }))}${heard && `: ${heard}`}`;
    await this.updateComplete;
    this.#reveal(".offers");
  }

  #fillIn(candidates: string[]): void {
    const { value, selectionStart } = this.field;
    const start = value
      .slice(0, selectionStart)
      .replace(/[^\s;|&<>(]*$/, () => sharedStart(candidates));
    this.#show(start + value.slice(selectionStart), start.length);
  }

  #enter(text: string): void {
    const command = text.trim();
    this.#show("");
    if (!command) return;
    this.#history.add(command);
    this.spoken = "";
    this.#enqueue(command);
  }

  async #run(command: string, home: Home): Promise<void> {
    if (home !== this.#home) return;
    const { outputs, failed, clears } = await this.#shell.run(command);
    if (home !== this.#home) return;
    // A refused manifest is long to type again, so it comes back to be fixed.
    if (failed && command.includes("\n") && !this.field.value) this.#show(command);
    this.spoken = announcement(outputs);
    const before = clears ? [] : this.entries.slice(1 - MOST_ENTRIES);
    const isBlank = clears && outputs.length === 0;
    this.entries = isBlank ? [] : [...before, { command, outputs: shortened(outputs) }];
    await this.updateComplete;
    this.#scrollToLatest();
    this.#reveal(".prompt");
  }

  readonly #edit: Editor = ({ name, text }) => {
    const { unsaved } = this.#home;
    return new Promise((resolve) => {
      this.file = {
        ...{ name, text, takesFocus: this.matches(":focus-within") },
        onEdit: (edited) => unsaved.set(name, edited),
        close: (saved) => {
          this.file = undefined;
          void this.updateComplete.then(() => {
            this.focus();
            resolve(saved);
          });
        },
      };
    });
  };

  /** Another home is another shell. It opens again what was in the editor before a reload. */
  #moveIn(home: Home): void {
    this.#home = home;
    this.#shell = new Shell({ cluster: this.#cluster, read, home, edit: this.#edit });
    [this.entries, this.file, this.#running] = [[], undefined, Promise.resolve()];
    for (const path of home.unsaved.names()) this.#enqueue(`vi ${shellWord(path)}`);
  }

  #enqueue(command: string): void {
    const home = this.#home;
    this.#running = this.#running.then(() => this.#run(command, home));
  }

  #scrollToLatest(): void {
    this.transcript?.scrollTo({ left: 0, top: this.transcript.scrollHeight });
  }

  #reveal(selector: string): void {
    if (!this.matches(":focus-within")) return;
    this.renderRoot.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  }

  static override styles = [
    theme,
    css`
      :host {
        position: relative;
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.5em;
      }
      .terminal {
        border: 1px solid var(--edge);
        border-radius: 8px;
        background: var(--wash);
      }
      .transcript {
        max-height: var(--transcript-height, clamp(9em, 30dvh, 26em));
        padding: 0.6em 0.8em;
        overflow: auto;
        border-bottom: 1px solid var(--rule);
        border-radius: 8px 8px 0 0;
      }
      pre {
        line-height: 1.45;
      }
      .entry + .entry {
        margin-top: 0.6em;
      }
      pre:not(.out) {
        white-space: pre-wrap;
        overflow-wrap: anywhere;
      }
      .command {
        color: var(--accent);
        font-weight: 600;
      }
      .error {
        color: var(--bad);
      }
      .warning {
        color: var(--warn);
      }
      .note {
        color: var(--muted);
        font-family: inherit;
      }
      .prompt {
        display: flex;
        align-items: baseline;
        gap: 0.2em;
        padding: 0.3em 0.4em 0.3em 0.8em;
        border-radius: 8px;
        background: var(--paper);
      }
      .transcript + .prompt {
        border-radius: 0 0 8px 8px;
      }
      .prompt:has(textarea:focus) {
        outline: 2px solid var(--accent);
      }
      .prompt span,
      textarea,
      .offers button {
        font-family: var(--mono);
        font-size: var(--small);
      }
      .prompt span {
        color: var(--accent);
        font-weight: 600;
      }
      .prompt textarea {
        flex: 1;
        min-width: 0;
        max-height: 16em;
        padding: 0.45em 0.4em;
        border: 0;
        outline: 0;
        background: none;
        resize: none;
        field-sizing: content;
      }
      /* Clear of the timeline, which sticks to the foot of the window. */
      .prompt,
      .offers {
        scroll-margin-bottom: clamp(7.5em, 19em - 30vw, 13em);
      }
      .offers {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.4em;
      }
      .offers button {
        overflow-wrap: anywhere;
      }
    `,
  ];
}
