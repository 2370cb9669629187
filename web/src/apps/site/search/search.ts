import { pageUrl } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { theme } from "../../../views/widgets/theme.ts";
import type { Finder, Hit } from "./finder.ts";

const MOST_HITS = 12;

/** A field, and under it a list of links to the sections of the manual that match. */
@customElement("sched-search")
export class Search extends LitElement {
  @state() private words = "";
  @state() private finder?: Finder;
  @state() private hasFailed = false;
  @query("input") private field!: HTMLInputElement;

  override render() {
    const words = this.words.trim();
    const found = words ? this.finder?.find(words, MOST_HITS) : undefined;
    return html`<div @keydown=${this.#onKey}>
      <input
        type="search"
        aria-label="Search the manual"
        placeholder="Search the manual"
        autocapitalize="off"
        spellcheck="false"
        .value=${this.words}
        @focus=${this.#load}
        @input=${() => (this.words = this.field.value)}
      />
      <p role="status" class="muted">${words ? this.#status(words, found?.count) : nothing}</p>
      ${
        found?.count
          ? html`<ol aria-label="Results" @click=${this.#close}>
              ${found.hits.map(result)}
            </ol>`
          : nothing
      }
    </div>`;
  }

  #status(words: string, count?: number): string {
    if (this.hasFailed) return "The search could not be loaded. Check your connection, and reload.";
    if (count === undefined) return "Loading the search…";
    if (count === 0) return `No results for “${words}”. Try fewer words.`;
    if (count > MOST_HITS) return `The best ${MOST_HITS} of ${count} results for “${words}”`;
    return `${count} ${count === 1 ? "result" : "results"} for “${words}”`;
  }

  async #load(): Promise<void> {
    try {
      this.finder = (await import("./manual-finder.ts")).default;
      this.hasFailed = false;
    } catch {
      this.hasFailed = true;
    }
  }

  /** A link to this same page loads nothing, so the list must go by itself. */
  #close({ ctrlKey, metaKey, shiftKey }: MouseEvent): void {
    if (!ctrlKey && !metaKey && !shiftKey) this.words = "";
  }

  #onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const stops = [...this.renderRoot.querySelectorAll<HTMLElement>("input, a")];
    const at = stops.indexOf(event.target as HTMLElement);
    if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click();
    else if (event.key === "Escape") {
      this.words = "";
      this.field.focus();
    } else return;
    event.preventDefault();
  }

  static override styles = [
    theme,
    css`
      :host {
        font-size: 0.93rem;
      }
      input {
        width: min(100%, 24rem);
        height: 2.25rem;
        /* A phone zooms in on a field whose text is smaller. */
        font-size: 1rem;
      }
      p:not(:empty) {
        padding-block: 0.6em;
        overflow-wrap: anywhere;
      }
      ol {
        margin: 0;
        padding: 0.3em;
        border: 1px solid var(--rule);
        border-radius: 8px;
        list-style: none;
      }
      li {
        position: relative;
        padding: 0.5em 0.7em;
        border-radius: 6px;
        color: var(--muted);
        overflow-wrap: anywhere;
      }
      li:is(:hover, :focus-within) {
        background: var(--wash);
      }
      a {
        display: block;
        width: fit-content;
        min-height: 24px;
        font-weight: 600;
        text-decoration: none;
      }
      /* The whole result is the link's target, and only its heading is the link's name. */
      a::after {
        content: "";
        position: absolute;
        inset: 0;
      }
      mark {
        background: none;
        color: var(--ink);
        font-weight: 650;
      }
    `,
  ];
}

function result({ page, section, title, heading, excerpt }: Hit) {
  return html`<li>
    <a href=${pageUrl(`docs/${page}`, section && `#${section}`)}
      >${section ? `${title} › ${heading}` : title}</a
    >
    ${excerpt.map((part, index) => (index % 2 ? html`<mark>${part}</mark>` : part))}
  </li>`;
}
