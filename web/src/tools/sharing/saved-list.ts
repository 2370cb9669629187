import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Branch } from "../../model/store/work.ts";
import { confirmed } from "../../views/widgets/confirm.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { branchFiles } from "../workbench/branch-files.ts";
import { type Autosave, unplayedIn } from "../../model/sharing/autosave.ts";
import type { Entry } from "../../model/sharing/saved-work.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** The work that this browser holds, to open, name or delete. Fires `sched-opened`. */
@customElement("sched-saved")
export class SavedList extends LitElement {
  @property({ attribute: false }) autosave!: Autosave;
  #unplayed: Branch[] = [];
  @state() private entries: Entry[] = [];
  /** The key of the entry whose name is being typed. */
  @state() private naming = "";
  @state() private status = "";
  @state() private problem = "";

  /** Reads the list anew, since other tabs change it too. */
  refresh(status = ""): void {
    Object.assign(this, {
      entries: this.autosave.savedWork.entries(),
      naming: "",
      status,
      problem: "",
    });
  }

  override render() {
    if (this.entries.length === 0 && !this.status) return nothing;
    return html`<section aria-labelledby="saved">
      <h3 id="saved" class="eyebrow" tabindex="-1">Saved in this browser</h3>
      <ul>
        ${repeat(this.entries, ({ key }) => key, this.#row)}
      </ul>
      ${problemText(this.problem)} ${branchFiles(this.problem ? this.#unplayed : [])}
      <p class="muted small" role="status">${this.status}</p>
    </section>`;
  }

  readonly #row = (entry: Entry) => {
    const { key, title, savedAt, lastStep } = entry;
    const style = { dateStyle: "medium", timeStyle: "short" } as const;
    const when = savedAt ? new Date(savedAt).toLocaleString(undefined, style) : "";
    const about = [key === this.autosave.key ? "open now" : when, lastStep].filter(Boolean);
    const isNaming = key === this.naming;
    return html`<li data-key=${key}>
      <div>
        ${
          isNaming
            ? html`<input
                aria-label="Name"
                maxlength="100"
                .value=${title}
                @keydown=${(event: KeyboardEvent) => this.#onKey(event, key)}
                @change=${({ target }: Event) => this.#name(key, target)}
              />`
            : html`<button class="link" @click=${() => this.#open(key)}>${title}</button>`
        }
        <p class="muted small">${about.join(" · ")}</p>
      </div>
      <button
        class="plain small rename"
        aria-label="${isNaming ? "Done" : "Rename"}: ${title}, ${when}"
        ?hidden=${!savedAt}
        @click=${() => this.#setNaming(key, !isNaming)}
      >
        ${isNaming ? "Done" : "Rename"}
      </button>
      <button
        class="plain small"
        aria-label="Delete: ${title}, ${when}"
        @click=${() => this.#discard(entry)}
      >
        Delete
      </button>
    </li>`;
  };

  async #open(key: string): Promise<void> {
    try {
      if (key !== this.autosave.key) await this.autosave.openSaved(key);
      this.dispatchEvent(new Event("sched-opened"));
    } catch (error) {
      this.problem = (error as Error).message;
      this.#unplayed = unplayedIn(error as Error);
    }
  }

  async #setNaming(key: string, isNaming: boolean): Promise<void> {
    this.naming = isNaming ? key : "";
    await this.updateComplete;
    const row = this.renderRoot.querySelector(`[data-key="${CSS.escape(key)}"]`);
    row?.querySelector<HTMLElement>(isNaming ? "input" : ".rename")?.focus();
    row?.querySelector("input")?.select();
  }

  #onKey(event: KeyboardEvent, key: string): void {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault(); // Escape would close the dialog.
    const input = event.target as HTMLInputElement;
    if (event.key === "Enter") this.#name(key, input);
    else input.value = this.entries.find((entry) => entry.key === key)?.title ?? "";
    if (!this.problem) void this.#setNaming(key, false);
  }

  #name(key: string, input: EventTarget | null): void {
    const name = (input as HTMLInputElement).value.trim();
    if (this.entries.some((entry) => entry.key === key && entry.title === name)) return;
    try {
      this.autosave.rename(key, name);
      Object.assign(this, {
        entries: this.autosave.savedWork.entries(),
        status: sentence(reason("Share.Renamed")),
        problem: "",
      });
    } catch {
      this.problem = sentence(reason("Share.NotRenamed"));
    }
  }

  async #discard({ key, title }: Entry): Promise<void> {
    const sure = await confirmed({
      question: sentence(reason("Share.DeleteQuestion", { title })),
      consequence: sentence(reason("Share.DeleteConsequence")),
      action: "Delete permanently",
    });
    if (!sure) return;
    this.autosave.discard(key);
    this.refresh(sentence(reason("Share.Deleted")));
    this.renderRoot.querySelector("h3")?.focus();
  }

  static override styles = [
    theme,
    css`
      h3 {
        margin-block: 0.4em;
      }
      li {
        display: flex;
        align-items: center;
        gap: 0.2em;
        padding-block: 0.3em;
        border-top: 1px solid var(--rule);
      }
      li div {
        flex: 1;
        min-width: 0;
      }
      li p {
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      .link {
        text-align: left;
        overflow-wrap: anywhere;
      }
      input {
        width: calc(100% - 0.4em);
        margin-bottom: 0.3em;
      }
    `,
  ];
}
