import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { read } from "../../model/reading/reader.ts";
import type { Session } from "../workbench/session.ts";
import { askBeforeLosing } from "../../views/widgets/leaving.ts";
import { theme } from "../../views/widgets/theme.ts";
import { Cluster } from "../../model/kubectl/cluster.ts";
import { complete, sharedStart } from "../../model/kubectl/complete.ts";
import { History } from "../../model/kubectl/history.ts";
import { runScript, type Output } from "../../model/kubectl/shell.ts";
import { isUnfinished } from "../../model/kubectl/syntax.ts";
import english from "./transcript.txt";

const reason = reasonsIn(english);

const STARTERS = ["kubectl get pods -o wide", "kubectl describe nodes", "kubectl events", "help"];
const MOST_ENTRIES = 40;
const MOST_LINES = 2000;
const MOST_CANDIDATES = 30;
/** Longer output is announced by its length, and read in the transcript at the reader's pace. */
const MOST_LINES_SPOKEN = 6;

interface Entry {
  command: string;
  outputs: Output[];
}

/** A prompt for kubectl, below the transcript of what it has printed. */
@customElement("sched-kubectl")
export class Terminal extends LitElement {
  @property({ attribute: false }) session!: Session;
  @state() private entries: Entry[] = [];
  @state() private candidates: string[] = [];
  @state() private spoken = "";
  @state() private lines = 1;
  @state() private unfinished = false;
  @query("textarea") private field!: HTMLTextAreaElement;
  @query(".transcript") private transcript!: HTMLElement | null;
  readonly #history = new History();
  #running: Promise<void> = Promise.resolve();
  /** The text for which Tab has nothing more to offer, and so moves the focus as usual. */
  #exhausted: string | undefined;

  get #cluster(): Cluster {
    return new Cluster(this.session.store, this.session.player);
  }

  constructor() {
    super();
    // A manifest may hold private values, so it is never stored.
    askBeforeLosing(() => this.lines > 1);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // While another tab is shown, the element is detached and loses its scroll position.
    this.#scrollToLatest();
  }

  override render() {
    return html`<div class="terminal">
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
      ${this.#offers()}
      <p id="keys" class="small muted">
        ${
          this.unfinished
            ? "Enter adds a line until the quote or here-document is closed."
            : "Tab completes; ↑ and ↓ recall. A change becomes a step, and Undo takes it back."
        }
      </p>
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
    const { candidates } = await complete(value.slice(0, selectionStart), this.#cluster);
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
      .replace(/[^\s;|&]*$/, () => sharedStart(candidates));
    this.#show(start + value.slice(selectionStart), start.length);
  }

  #enter(text: string): void {
    const command = text.trim();
    this.#show("");
    if (!command) return;
    this.#history.add(command);
    this.spoken = "";
    this.#running = this.#running.then(() => this.#run(command));
  }

  async #run(command: string): Promise<void> {
    if (command === "clear") {
      this.entries = [];
      return;
    }
    const { outputs, failed } = await runScript(command, this.#cluster, read);
    // A refused manifest is long to type again, so it comes back to be fixed.
    if (failed && command.includes("\n") && !this.field.value) this.#show(command);
    const lines = outputs.flatMap(({ text }) => text.split("\n"));
    const errors = outputs.filter(({ stream }) => stream === "error").map(({ text }) => text);
    this.spoken =
      lines.length > MOST_LINES_SPOKEN
        ? [`${lines.length} lines in kubectl output.`, ...errors].join(" ")
        : lines.join("\n") || "Done.";
    this.entries = [
      ...this.entries.slice(1 - MOST_ENTRIES),
      { command, outputs: shortened(outputs) },
    ];
    await this.updateComplete;
    this.#scrollToLatest();
    this.#reveal(".prompt");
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
        max-height: clamp(9em, 30dvh, 26em);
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

function transcribed({ command, outputs }: Entry) {
  const [first, ...rest] = command.split("\n");
  const echo =
    rest.length > 3
      ? `${first}\n${sentence(reason("Transcript.MoreTyped", { count: rest.length }))}`
      : command;
  return html`<div class="entry">
    <pre class="command">$ ${echo}</pre>
    ${outputs.map(({ stream, text }) => html`<pre class=${stream}>${text}</pre>`)}
  </div>`;
}

/** Leaves out the end of a long listing, but never an error. */
function shortened(outputs: Output[]): Output[] {
  let room = MOST_LINES;
  const kept = outputs.flatMap(({ stream, text }): Output[] => {
    if (stream === "error") return [{ stream, text }];
    const lines = text.split("\n");
    const shown = lines.slice(0, Math.max(room, 0));
    room -= lines.length;
    return shown.length ? [{ stream, text: shown.join("\n") }] : [];
  });
  const note = sentence(reason("Transcript.LeftOut", { count: -room }));
  return room < 0 ? [...kept, { stream: "note", text: note }] : kept;
}
