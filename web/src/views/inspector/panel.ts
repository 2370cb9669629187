import { css, html, nothing, type CSSResultGroup } from "lit";
import { property, state } from "lit/decorators.js";
import { cache } from "lit/directives/cache.js";
import { sentencesIn, speaking } from "../../base/reason.ts";
import { podName } from "../../model/narration/phrases.ts";
import type { Subject } from "../../model/store/view-model.ts";
import { icon } from "../widgets/icons.ts";
import { theme } from "../widgets/theme.ts";
import { filterStyles } from "./filters.ts";
import { manifestStyles } from "./manifest.ts";
import { inFull, type Paging } from "./rows.ts";
import { scoreStyles } from "./scores.ts";
import { tableStyles } from "../widgets/table.ts";
import { wakeUpStyles } from "./wake-ups.ts";
import { whyStyles } from "./why.ts";
import { Translated, translationOf } from "../widgets/translated.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

export interface View {
  label: string;
  /** Called only while the view is shown. What it drew is kept while another is. */
  render(): unknown;
}

export interface Tab extends Partial<View> {
  label: string;
  /** Stays at the top, whichever view is open. */
  answer?(): unknown;
  /** Details that open in place of what `render` draws. Without `render`, one is always open. */
  views?: View[];
}

export const absent = () => html`<p class="muted">${say("Inspector.Absent")}</p>`;

export function subjectHeading({ kind, key }: Subject, named = inFull) {
  const name = kind === "Pod" ? podName(key) : key;
  return html`<h2>
    <span class="eyebrow">${kind}</span> <span title=${name}>${named(name)}</span>
  </h2>`;
}

/** The frame of an inspector: a subject, a row of tabs, and the chosen tab's content. */
export class Panel extends Translated {
  /** The label of the tab to show, or of one of its views. Where there is none such, the first tab is shown. */
  @property() tab = "";
  @state() protected page = 0;
  /** The field of the inspected pod that the Object tab highlights. */
  @state() protected field = "";
  /** By tab, the view that it was left on. */
  readonly #leftOn = new Map<string, string | undefined>();

  protected tabbed(subject: unknown, tabs: Tab[]) {
    const isWanted = ({ label }: { label: string }) => label === this.tab;
    const shown = tabs.find((tab) => isWanted(tab) || tab.views?.some(isWanted)) ?? tabs[0];
    const { views = [] } = shown;
    const view = views.find(isWanted) ?? (shown.render ? undefined : views[0]);
    this.#leftOn.set(shown.label, view?.label);
    const resume = ({ label, views }: Tab) =>
      this.#show(views?.find((one) => one.label === this.#leftOn.get(label))?.label ?? label);
    return html`<section aria-label=${say("Inspector.Title")}>
      <div class="top">
        ${subject}
        <div role="tablist" aria-label=${say("Inspector.Title")} @keydown=${this.#onKey}>
          ${tabs.map(
            (tab, index) =>
              html`<button
                role="tab"
                id="tab-${index}"
                aria-selected=${tab === shown}
                aria-controls="panel"
                tabindex=${tab === shown ? 0 : -1}
                @click=${() => resume(tab)}
              >
                ${tab.label}
              </button>`,
          )}
        </div>
        ${shown.render ? nothing : this.#choice(views, view)}
      </div>
      <div
        id="panel"
        @sched-field=${this.#showField}
        role="tabpanel"
        aria-labelledby="tab-${tabs.indexOf(shown)}"
      >
        ${shown.answer?.()} ${shown.render ? this.#disclosures(shown, view) : nothing}
        ${cache((view ?? shown).render?.())}
      </div>
    </section>`;
  }

  #choice(views: View[], chosen: View | undefined) {
    if (views.length < 2) return nothing;
    return html`<div class="choice small" role="group" aria-label=${say("Inspector.WhatToShow")}>
      ${views.map(
        (view) =>
          html`<button aria-pressed=${view === chosen} @click=${() => this.#show(view.label)}>
            ${view.label}
          </button>`,
      )}
    </div>`;
  }

  #disclosures({ label, views = [] }: Tab, open: View | undefined) {
    if (views.length === 0) return nothing;
    return html`<div class="disclosures small">
      ${views.map(
        (view) =>
          html`<button
            class="link"
            aria-expanded=${view === open}
            @click=${() => this.#show(view === open ? label : view.label)}
          >
            ${icon(view === open ? "down" : "forward")}${view.label}
          </button>`,
      )}
    </div>`;
  }

  #show(label: string): void {
    Object.assign(this, { tab: label, page: 0 });
  }

  protected get paging(): Paging {
    return { page: this.page, turn: (page) => (this.page = page) };
  }

  async #showField({ detail: field }: CustomEvent<string>): Promise<void> {
    Object.assign(this, {
      tab: speaking(translationOf(this), () => say("Inspector.Object")),
      field,
    });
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
    whyStyles,
    filterStyles,
    scoreStyles,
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
        gap: 1.4em;
      }
      button[role="tab"] {
        min-height: 2.6em;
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
        gap: 0.7em;
        padding: 0.7em 0 1.2em;
      }
      .choice,
      .disclosures {
        display: flex;
        flex-wrap: wrap;
      }
      .choice {
        gap: 0.3em;
        margin-block: 0.3em;
      }
      .choice button {
        min-height: 24px;
        padding-block: 0.15em;
        border-radius: 1em;
      }
      .choice [aria-pressed="true"] {
        border-color: var(--accent);
        background: var(--accent-wash);
        box-shadow: inset 0 0 0 1px var(--accent);
        color: var(--accent);
      }
      .disclosures {
        gap: 0 1.5em;
        margin: -0.55em 0 -0.2em -0.25em;
      }
      .disclosures button {
        gap: 0.15em;
      }
      @media (forced-colors: active) {
        .choice [aria-pressed="true"] {
          border-width: 3px;
        }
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
        .columns {
          grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
        }
        .columns.even {
          grid-template-columns: repeat(2, minmax(0, 1fr));
        }
      }
    `,
  ];
}
