import { pageUrl } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { AutosavedSession } from "../workbench/session.ts";
import { dialogStyles } from "../../views/widgets/dialog.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { download } from "../../views/widgets/download.ts";
import { manifestsFile, scenarioFile } from "../../model/sharing/exports.ts";
import { linkTo } from "../../model/sharing/link-to.ts";
import { svgOfMoment } from "../../views/render/svg.ts";
import type { Stage } from "../../views/stage/stage.ts";
import "./saved-list.ts";
import type { SavedList } from "./saved-list.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** Chat and mail programs cut off addresses of about this length. */
const LONG_LINK = 4000;

@customElement("sched-share")
export class ShareDialog extends LitElement {
  @state() private link = "";
  @state() private status = "";
  @state() private problem = "";
  @query("sched-saved") private saved!: SavedList;
  @query("dialog") private dialog!: HTMLDialogElement;
  #session!: AutosavedSession;

  async open(session: AutosavedSession): Promise<void> {
    this.#session = session;
    Object.assign(this, { link: "", status: "", problem: "" });
    await this.updateComplete;
    this.saved.autosave = session.autosave;
    this.saved.refresh();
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
            ${offer("Download picture", "svg", this.#pictureFile)}
            <p>The picture of this moment as an SVG file, for a document or a slide.</p>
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
          <sched-saved @sched-opened=${() => this.dialog.close()}></sched-saved>
        </div>
        <div class="foot">
          ${problemText(this.problem)}
          <p role="status">${this.status}</p>
          <button>Close</button>
        </div>
      </form>
    </dialog>`;
  }

  async #copyLink(): Promise<void> {
    this.link = pageUrl("playground", await linkTo(this.#session.store));
    try {
      await navigator.clipboard.writeText(this.link);
      this.status = sentence(reason("Share.Copied"));
    } catch {
      this.status = sentence(reason("Share.NotCopied"));
      await this.updateComplete;
      this.dialog.querySelector("input")?.focus();
    }
    if (this.link.length > LONG_LINK)
      this.status = sentence(reason("Share.LongLink", { status: this.status }));
  }

  async #download(suffix: string, write: typeof scenarioFile): Promise<void> {
    const { store, autosave } = this.#session;
    const title = autosave.name ?? store.scenario.title;
    const words = title?.toLowerCase().match(/[\p{L}\d]+/gu) ?? ["cluster"];
    const name = `${words.join("-").slice(0, 60)}.${suffix}`;
    download(name, await write(store));
    this.status = sentence(reason("Share.Downloaded", { name }));
  }

  readonly #pictureFile = (): Promise<string> => {
    const stage = (this.getRootNode() as ParentNode).querySelector<Stage>("sched-stage");
    if (!stage) return Promise.reject(new Error("There is no picture on the page."));
    const { viewModel, clock, layers, wantsQueue = stage.queue } = stage;
    return Promise.resolve(svgOfMoment(viewModel, { clock, layers, queue: wantsQueue }));
  };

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
