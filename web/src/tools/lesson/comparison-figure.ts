import { css, html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { sentence } from "../../base/reason.ts";
import { charts, chartStyles } from "../compare/charts.ts";
import type { Comparison } from "../../model/compare/comparison.ts";
import { pictures, pictureStyles } from "../compare/pictures.ts";
import { sideBySideStyles, stepByStep } from "../compare/side-by-side.ts";
import type { Pair } from "../../model/compare/sides.ts";
import { verdict } from "../../model/compare/verdict.ts";
import { tableStyles } from "../../views/widgets/table.ts";
import { markStyles } from "../../views/widgets/marks.ts";
import { theme } from "../../views/widgets/theme.ts";

@customElement("sched-lesson-comparison")
export class ComparisonFigure extends LitElement {
  @property({ attribute: false }) comparison: Comparison | undefined;
  @property({ attribute: false }) names!: Pair<string>;

  override render() {
    const { comparison, names } = this;
    if (!comparison) return nothing;
    return html`<section aria-labelledby="title">
      <h2 id="title">${names[0]} beside ${names[1]}</h2>
      <p>${sentence(verdict(comparison, names))}</p>
      ${pictures(comparison, names)}
      ${charts(comparison.outcomes, names, comparison.difference?.step)}
      ${stepByStep(comparison, names)}
    </section>`;
  }

  static override styles = [
    theme,
    tableStyles,
    markStyles,
    chartStyles,
    sideBySideStyles,
    pictureStyles,
    css`
      :host {
        container-type: inline-size;
      }
      [aria-labelledby="title"] {
        position: relative;
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.7em;
      }
      h2 {
        font-size: 1.15em;
      }
    `,
  ];
}
