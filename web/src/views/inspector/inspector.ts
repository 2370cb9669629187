import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { cache } from "lit/directives/cache.js";
import type { PodView } from "../../engine/protocol.ts";
import { podName } from "../../narration/phrases.ts";
import type { Inspected, Moment } from "../../store/moment.ts";
import { attemptSoFar } from "../../store/plugin-turns.ts";
import { lastAttempt, podHistory } from "../../store/pod-history.ts";
import { actorStyles } from "../actor.ts";
import { answerStyles } from "../answer.ts";
import { icon, iconButton } from "../icons.ts";
import { intend, openMenu } from "../intent.ts";
import { markStyles } from "../marks.ts";
import { theme } from "../theme.ts";
import { decision, decisionStyles, type Paging } from "./decision.ts";
import { log, logStyles } from "./log.ts";
import { manifestStyles, manifestText } from "./manifest.ts";
import { nodeInfo } from "./node-info.ts";
import { subscriptions, subscriptionStyles } from "./subscriptions.ts";
import { tableStyles } from "./table.ts";
import { wakeUps, wakeUpStyles } from "./wake-ups.ts";

export interface Tab {
  label: string;
  /** Called only while the tab is shown. What it drew is kept while another is. */
  render(): unknown;
}

/** The panel below the stage: tabs about one pod or node, and then tabs about the whole run. */
@customElement("sched-inspector")
export class Inspector extends LitElement {
  @property({ attribute: false }) moment!: Moment;
  @property({ type: Boolean }) editable = false;
  /** The host's own tabs, after the built-in ones. */
  @property({ attribute: false }) tools: Tab[] = [];
  /** The label of the tab to show. Where there is none such, the first is shown. */
  @property() tab = "";
  @state() private page = 0;
  /** The field of the inspected pod that the YAML tab highlights. */
  @state() private field = "";

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("moment")) return;
    const [before, now] = [changed.get("moment")?.inspected, this.moment.inspected];
    const same = before?.subject.key === now?.subject.key;
    if (!same) Object.assign(this, { page: 0, field: "" });
    const justPinned = now?.pinned && !(same && before?.pinned);
    if (justPinned && this.#runTabs().some(({ label }) => label === this.tab)) this.tab = "";
  }

  override render() {
    const { inspected } = this.moment;
    const own = inspected ? this.#subjectTabs(inspected) : [];
    const tabs = [...own, ...this.#runTabs()];
    const shown = tabs.find(({ label }) => label === this.tab) ?? tabs[0];
    return html`<section aria-label="Inspector">
      <div class="top">
        ${inspected ? this.#subject(inspected) : nothing}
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

  #subject({ subject, pinned, manifest }: Inspected) {
    const name = subject.kind === "Pod" ? podName(subject.key) : subject.key;
    return html`<div class="subject">
      <h2><span class="eyebrow">${subject.kind}</span> <span title=${name}>${name}</span></h2>
      ${
        this.editable && manifest
          ? html`<button
              class="plain square"
              aria-label="Actions for the inspected ${subject.kind.toLowerCase()}"
              title="Actions"
              aria-haspopup="menu"
              @click=${openMenu(subject)}
            >
              ${icon("more")}
            </button>`
          : nothing
      }
      ${
        pinned
          ? iconButton("cross", "Unpin, and follow the story", intend({ type: "select" }))
          : nothing
      }
    </div>`;
  }

  #subjectTabs({ subject, manifest, pod: detail, nodeInfo: info }: Inspected): Tab[] {
    const { run, beat, view, now, turn } = this.moment;
    const absent = html`<p class="muted">It does not exist at this moment.</p>`;
    const yaml = {
      label: "YAML",
      render: () => (manifest ? manifestText(manifest, this.field) : absent),
    };
    if (subject.kind === "Node") {
      const render = () => (info ? nodeInfo(info, this.#paging) : absent);
      return [{ label: "NodeInfo", render }, yaml];
    }
    const pod = this.#pod;
    const history = () => podHistory(run, subject.key, beat);
    const decided = () => {
      const attempt = lastAttempt(history(), subject.key);
      if (!attempt) return pod ? html`<p class="muted">${whyUntried(pod)}</p>` : absent;
      const nodes = view.nodes.map(({ name }) => name);
      return decision(
        attemptSoFar(attempt, attempt === now.lead ? turn : undefined),
        nodes,
        this.#paging,
      );
    };
    return [
      { label: "Decision", render: decided },
      {
        label: "Wake-ups",
        render: () => (pod && detail ? wakeUps(pod, detail, history(), run.hintsOn) : absent),
      },
      { label: "History", render: () => log(history(), this.#paging) },
      yaml,
    ];
  }

  #runTabs(): Tab[] {
    const { run, beat } = this.moment;
    const story = () =>
      run.beats.slice(0, beat + 1).map(({ lead }, i) => ({ beat: i, record: lead }));
    return [
      { label: "Log", render: () => log(story(), this.#paging) },
      {
        label: "Subscriptions",
        render: () => subscriptions(run.profiles, this.#pod?.rejectedBy ?? []),
      },
      ...this.tools,
    ];
  }

  get #pod(): PodView | undefined {
    return this.moment.view.pods.find(({ key }) => key === this.moment.inspected?.subject.key);
  }

  get #paging(): Paging {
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

  static override styles = [
    theme,
    tableStyles,
    decisionStyles,
    answerStyles,
    wakeUpStyles,
    logStyles,
    markStyles,
    actorStyles,
    subscriptionStyles,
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

function whyUntried({ state, node, message }: PodView): string {
  if (node) return `It came with ${node} as its nodeName, so the scheduler never saw it waiting.`;
  if (state === "Gated") return `A gated pod is never tried${message ? `: ${message}` : ""}.`;
  if (state === "Ignored") return "No profile of this scheduler is responsible for it.";
  return "It has not been tried yet.";
}
