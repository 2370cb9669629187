import { pageUrl } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { type FigureName, FIGURES } from "../../model/examples/figures.ts";
import { icon } from "../../views/widgets/icons.ts";
import { theme } from "../../views/widgets/theme.ts";
import "../embed/index.ts";
import type { SchedScope } from "../embed/index.ts";
import { proseOf } from "./prose.ts";
import "./takeaway.ts";

/** One figure of the gallery, under its prose. */
@customElement("sched-exhibit")
export class Exhibit extends LitElement {
  @property({ attribute: false }) name!: FigureName;
  /** Whether the reader is offered its snippet and its SVG. */
  @property({ type: Boolean }) offered = false;
  @state() private isOpen = false;
  @query("sched-scope") private scope!: SchedScope;

  override render() {
    const { text, still } = FIGURES[this.name];
    const prose = proseOf(this.name).map(({ text, name }) =>
      name ? html`<span data-schedscope=${name}>${text}</span>` : text,
    );
    return html`<p part="prose">${prose}</p>
      ${keyed(
        this.name,
        html`<sched-scope
          .source=${text}
          step=${still}
          playground=${pageUrl("playground")}
        ></sched-scope>`,
      )}
      ${this.offered ? this.#offer() : nothing}`;
  }

  #offer() {
    const toggle = ({ newState }: ToggleEvent) => (this.isOpen = newState === "open");
    return html`<details @toggle=${toggle}>
      <summary>${icon("forward")} Snippet and SVG</summary>
      ${
        this.isOpen
          ? html`<sched-takeaway .name=${this.name} .scope=${this.scope}></sched-takeaway>`
          : nothing
      }
    </details>`;
  }

  static override styles = [
    theme,
    css`
      [data-schedscope] {
        border-radius: 3px;
        font-weight: 550;
        text-decoration: underline dotted var(--edge) 1.5px;
        text-underline-offset: 0.22em;
        white-space: nowrap;
      }
      [data-schedscope]:is(:hover, :focus) {
        background: var(--warn-wash);
        color: var(--warn);
      }
      sched-scope {
        --sched-font-size: 0.875rem;
        margin-block: 0.9rem 0;
      }
      summary {
        display: flex;
        align-items: center;
        gap: 0.2em;
        width: fit-content;
        padding-block: 0.4em;
        color: var(--muted);
        font-size: 0.82rem;
        cursor: pointer;
      }
      summary:hover {
        color: var(--ink);
      }
      summary::-webkit-details-marker {
        display: none;
      }
      [open] > summary .icon {
        rotate: 90deg;
      }
    `,
  ];
}

declare global {
  interface HTMLElementTagNameMap {
    "sched-exhibit": Exhibit;
  }
}
