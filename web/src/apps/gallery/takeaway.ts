import { IS_HOSTED, pageUrl } from "#site/places";
import { css, html, LitElement } from "lit";
import { customElement, property } from "lit/decorators.js";
import { type FigureName, FIGURES } from "../../model/examples/figures.ts";
import { download } from "../../views/widgets/download.ts";
import { theme } from "../../views/widgets/theme.ts";
import type { SchedScope } from "../embed/index.ts";
import { svgOffers, toCopy } from "../builder/offers.ts";
import { snippetFor } from "../builder/snippets.ts";

/** A figure to copy or download: live as a snippet, or still as an SVG. */
@customElement("sched-takeaway")
export class Takeaway extends LitElement {
  @property({ attribute: false }) name!: FigureName;
  @property({ attribute: false }) scope!: SchedScope;

  override render() {
    const { name } = this;
    const { text, still } = FIGURES[name];
    const snippet = snippetFor("plain", text, still ? { step: `${still}` } : {});
    const offers = [
      toCopy("Copy snippet", () => snippet),
      { label: "Download YAML", take: () => download(`${name}.yaml`, text) },
      ...svgOffers(name, () => this.#svg()),
    ];
    return html`<sched-offers .offers=${offers}></sched-offers>
      <pre tabindex="0">${snippet}</pre>
      <p class="muted">
        The snippet needs
        <a href=${pageUrl(IS_HOSTED ? "embed" : "docs/embedding")}>the embed folder</a>
        beside your page. The SVG needs nothing, and shows the control as you have set it.
      </p>`;
  }

  async #svg(): Promise<string> {
    const { stillOf } = await import("../builder/still.ts");
    const { scenario } = this.scope;
    if (!scenario) throw new Error("the figure has not started");
    return stillOf(scenario, { step: FIGURES[this.name].still });
  }

  static override styles = [
    theme,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.7em;
        padding-block: 0.3em 1em;
        font-size: 0.875rem;
        line-height: 1.45;
      }
      pre {
        max-height: 24em;
        padding: 0.9em 1.1em;
        overflow: auto;
        border-radius: 8px;
        background: var(--wash);
      }
    `,
  ];
}
