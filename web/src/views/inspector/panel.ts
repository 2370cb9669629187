import { css, html, LitElement, type CSSResultGroup } from "lit";
import { property, state } from "lit/decorators.js";
import { cache } from "lit/directives/cache.js";
import { podName } from "../../model/narration/phrases.ts";
import type { Subject } from "../../model/store/view-model.ts";
import { theme } from "../widgets/theme.ts";
import { decisionStyles, type Paging } from "./decision.ts";
import { manifestStyles } from "./manifest.ts";
import { tableStyles } from "../widgets/table.ts";
import { wakeUpStyles } from "./wake-ups.ts";

export interface Tab {
  label: string;
  /** Called only while the tab is shown. What it drew is kept while another is. */
  render(): unknown;
}

export const ABSENT = html`<p class="muted">It does not exist at this moment.</p>`;

export function subjectHeading({ kind, key }: Subject) {
  const name = kind === "Pod" ? podName(key) : key;
  return html`<h2><span class="eyebrow">${kind}</span> <span title=${name}>${name}</span></h2>`;
}

/** The frame of an inspector: a subject, a row of tabs, and the chosen tab's content. */
export class Panel extends LitElement {
  /** The label of the tab to show. Where there is none such, the first is shown. */
  @property() tab = "";
  @state() protected page = 0;
  /** The field of the inspected pod that the YAML tab highlights. */
  @state() protected field = "";

  /** `own` are about the subject, and `others` stand apart from them. */
  protected tabbed(subject: unknown, own: Tab[], others: Tab[] = []) {
    const tabs = [...own, ...others];
    const shown = tabs.find(({ label }) => label === this.tab) ?? tabs[0];
    return html`<section aria-label="Inspector">
      <div class="top">
        ${subject}
        <div role="tablist" aria-label="Inspector" @keydown=${this.#onKey}>
          ${tabs.map(
            (tab, index) =>
              html`<button
                role="tab"
                id="tab-${index}"
                class=${index === own.length && index > 0 ? "apart" : ""}
                aria-selected=${tab === shown}
                aria-controls="panel"
                tabindex=${tab === shown ? 0 : -1}
                @click=${() => Object.assign(this, { tab: tab.label, page: 0 })}
              >
                ${tab.label}
              </button>`,
          )}
        </div>
      </div>
      <div
        id="panel"
        @sched-field=${this.#showField}
        role="tabpanel"
        aria-labelledby="tab-${tabs.indexOf(shown)}"
      >
        ${cache(shown.render())}
      </div>
    </section>`;
  }

  protected get paging(): Paging {
    return { page: this.page, turn: (page) => (this.page = page) };
  }

  async #showField({ detail: field }: CustomEvent<string>): Promise<void> {
    Object.assign(this, { tab: "YAML", field });
    await this.updateComplete;
    const target =
      this.renderRoot.querySelector<HTMLElement>("mark") ?? this.renderRoot.querySelector("pre");
    target?.focus({ preventScroll: true });
    target?.scrollIntoView({ block: "center" });
  }

  #onKey(event: KeyboardEvent): void {
    const tabs = [...this.renderRoot.querySelectorAll<HTMLElement>("[role=tab]")];
    const at = tabs.indexOf(event.target as HTMLElement);
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tab = tabs.at(to % tabs.length);
    tab?.focus();
    tab?.click();
  }

  static override styles: CSSResultGroup = [
    theme,
    tableStyles,
    decisionStyles,
    wakeUpStyles,
    manifestStyles,
    css`
      :host {
        container-type: inline-size;
      }
      .top {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0 1.2em;
        border-bottom: 1px solid var(--rule);
      }
      .subject,
      .subject h2 {
        display: flex;
        align-items: center;
        min-width: 0;
      }
      .subject {
        min-width: min(100%, 11em);
        max-width: min(100%, 24em);
      }
      .subject h2 {
        align-items: baseline;
        gap: 0.6em;
        margin-right: 0.3em;
        white-space: nowrap;
      }
      .subject h2 [title] {
        overflow: hidden;
        text-overflow: ellipsis;
      }
      .icon.more {
        stroke-width: 2.2;
      }
      [role="tablist"] {
        display: flex;
        flex: 1 1 auto;
        flex-wrap: wrap;
        gap: 0 1.3em;
      }
      button[role="tab"] {
        min-height: 2.9em;
        margin-bottom: -1px;
        padding: 0;
        border: 0;
        border-bottom: 2px solid transparent;
        border-radius: 0;
        background: none;
        color: var(--muted);
        font-weight: 500;
      }
      button[role="tab"]:hover {
        color: var(--ink);
      }
      button[role="tab"][aria-selected="true"] {
        border-color: var(--accent);
        color: var(--ink);
      }
      #panel {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        align-content: start;
        gap: 0.9em;
        padding: 0.9em 0 1.2em;
      }
      #panel h3 {
        margin-bottom: 0.4em;
      }
      .note {
        margin-block: 0.5em;
        color: var(--muted);
        font-size: var(--small);
      }
      #panel > .note,
      .note:first-child {
        margin-top: 0;
      }
      .note:last-child {
        margin-bottom: 0;
      }
      .columns {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 1.2em 3em;
      }
      .facts {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr);
        gap: 0.2em 1.5em;
        margin-top: 0.9em;
        font-size: 0.93em;
        overflow-wrap: anywhere;
      }
      .part td:first-child {
        padding-left: 1em;
      }
      @container (min-width: 50em) {
        .apart {
          margin-left: auto;
        }
        .columns {
          grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
        }
        .columns.even {
          grid-template-columns: repeat(2, minmax(0, 1fr));
        }
      }
      @container (max-width: 30em) {
        [role="tablist"] {
          column-gap: 1em;
        }
      }
    `,
  ];
}
