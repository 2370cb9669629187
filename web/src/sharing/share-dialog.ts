import { pageUrl } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import type { KeptSession } from "../playground/session.ts";
import { dialogStyles } from "../views/dialog.ts";
import { problemText } from "../views/problem.ts";
import { theme } from "../views/theme.ts";
import { download } from "./download.ts";
import { manifestsFile, scenarioFile } from "./exports.ts";
import { linkTo } from "./link-to.ts";
import type { Entry } from "./shelf.ts";

/** Chat and mail programs cut off addresses of about this length. */
const LONG_LINK = 4000;

@customElement("sched-share")
export class ShareDialog extends LitElement {
  @state() private link = "";
  @state() private status = "";
  @state() private problem = "";
  @state() private entries: Entry[] = [];
  /** The key of the entry whose deletion waits for a second press. */
  @state() private doomed = "";
  @query("dialog") private dialog!: HTMLDialogElement;
  #session!: KeptSession;

  async open(session: KeptSession): Promise<void> {
    this.#session = session;
    Object.assign(this, { link: "", status: "", problem: "", doomed: "" });
    this.entries = session.keeper.shelf.entries();
    await this.updateComplete;
    this.dialog.showModal();
  }

  override render() {
    const offer = (label: string, suffix: string, write: typeof scenarioFile) =>
      html`<button type="button" @click=${() => this.#attempt(this.#download(suffix, write))}>
        ${label}
      </button>`;
    return html`<dialog aria-labelledby="title">
      <form method="dialog">
        <h2 id="title">Share</h2>
        <div class="body">
          <div class="ways">
            <button type="button" class="primary" @click=${() => this.#attempt(this.#copyLink())}>
              Copy link
            </button>
            <p>Replays every branch, and opens at this moment. The link itself holds the work.</p>
            ${
              this.link
                ? html`<input aria-label="Link" readonly .value=${this.link} @focus=${selectAll} />`
                : nothing
            }
            ${offer("Download scenario", "scenario.yaml", scenarioFile)}
            <p>This branch as a file, to open in this page or run on the command line.</p>
            ${offer("Download manifests", "manifests.yaml", manifestsFile)}
            <p>
              The objects that exist at this moment, as plain Kubernetes YAML. One that has lost a
              private value is marked INCOMPLETE: do not apply it as it is.
            </p>
          </div>
          <p class="muted small">
            Only what scheduling reads is included, such as names, labels, images and requests.
            Secret data, env variables, commands and all other fields never are.
            <a href=${pageUrl("docs/sharing")} target="_blank">More on sharing</a>
          </p>
          <section ?hidden=${this.entries.length === 0} aria-labelledby="saved">
            <h3 id="saved" class="eyebrow">Saved in this browser</h3>
            <ul>
              ${this.entries.map((entry) => this.#entry(entry))}
            </ul>
          </section>
        </div>
        <div class="foot">
          ${problemText(this.problem)}
          <p role="status">${this.status}</p>
          <button id="close">Close</button>
        </div>
      </form>
    </dialog>`;
  }

  #entry({ key, title, savedAt }: Entry) {
    const style = { dateStyle: "medium", timeStyle: "short" } as const;
    const when = savedAt ? new Date(savedAt).toLocaleString(undefined, style) : "";
    const verb = key === this.doomed ? "Delete for good" : "Delete";
    return html`<li>
      <button type="button" class="link" @click=${() => this.#attempt(this.#openSaved(key))}>
        ${title}
      </button>
      <span class="muted small">${key === this.#session.keeper.key ? "open now" : when}</span>
      <button
        type="button"
        class="plain small ${key === this.doomed ? "bad" : ""}"
        aria-label="${verb}: ${title}, ${when}"
        @click=${() => this.#discard(key)}
      >
        ${verb}
      </button>
    </li>`;
  }

  async #copyLink(): Promise<void> {
    this.link = pageUrl("playground", await linkTo(this.#session.store));
    try {
      await navigator.clipboard.writeText(this.link);
      this.status = "Link copied.";
    } catch {
      this.status = "The clipboard is out of reach. Copy the selected link.";
      await this.updateComplete;
      this.dialog.querySelector("input")?.focus();
    }
    if (this.link.length > LONG_LINK) this.status += " It is long, and some apps may cut it short.";
  }

  async #download(suffix: string, write: typeof scenarioFile): Promise<void> {
    const { store } = this.#session;
    const words = store.scenario.title?.toLowerCase().match(/[\p{L}\d]+/gu) ?? ["cluster"];
    const name = `${words.join("-").slice(0, 60)}.${suffix}`;
    download(name, await write(store));
    this.status = `Downloaded ${name}.`;
  }

  async #openSaved(key: string): Promise<void> {
    const { keeper } = this.#session;
    if (key !== keeper.key) await keeper.openSaved(key);
    this.dialog.close();
  }

  #discard(key: string): void {
    if (key !== this.doomed) return void (this.doomed = key);
    const { keeper } = this.#session;
    keeper.discard(key);
    this.entries = keeper.shelf.entries();
    this.status = "Deleted.";
    this.dialog.querySelector<HTMLElement>("#close")?.focus();
  }

  #attempt(work: Promise<void>): void {
    Object.assign(this, { status: "", problem: "" });
    work.catch(({ message }: Error) => (this.problem = message));
  }

  static override styles = [
    theme,
    dialogStyles,
    css`
      dialog {
        width: min(40em, 100vw - 16px);
      }
      .ways {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr);
        align-items: center;
        gap: 0.8em 1.1em;
      }
      .ways input {
        grid-column: 1 / -1;
        min-width: 0;
        font: var(--small) var(--mono);
      }
      h3 {
        margin-block: 0.4em;
      }
      li {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        justify-content: flex-end;
        gap: 0 0.8em;
        padding-block: 0.15em;
        border-top: 1px solid var(--rule);
      }
      li .link {
        flex: 1 1 8em;
        justify-content: flex-start;
        overflow-wrap: anywhere;
      }
      [role="status"] {
        flex: 1;
        align-self: center;
        overflow-wrap: anywhere;
      }
      @media (max-width: 30em) {
        .ways {
          grid-template-columns: minmax(0, 1fr);
          gap: 0.4em;
        }
        .ways p {
          margin-bottom: 0.5em;
        }
      }
    `,
  ];
}

function selectAll({ target }: Event): void {
  (target as HTMLInputElement).select();
}
