import { css, html, LitElement } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { FigureName } from "../../model/examples/figures.ts";
import { theme } from "../../views/widgets/theme.ts";
import "../gallery/exhibit.ts";

const SHOWN: [label: string, name: FigureName][] = [
  ["Requests", "requests"],
  ["Spread", "spread"],
  ["Taints", "taints"],
  ["Preemption", "preemption"],
  ["Volumes", "volume-zone"],
  ["GPUs", "devices"],
];

/** A few of the gallery's figures, one at a time. */
@customElement("sched-showcase")
export class Showcase extends LitElement {
  @state() private chosen = SHOWN[0][1];

  override render() {
    return html`<div role="group" aria-label="Figure">
        ${SHOWN.map(
          ([label, name]) =>
            html`<button aria-pressed=${name === this.chosen} @click=${() => (this.chosen = name)}>
              ${label}
            </button>`,
        )}
      </div>
      <sched-exhibit .name=${this.chosen}></sched-exhibit>`;
  }

  static override styles = [
    theme,
    css`
      [role="group"] {
        display: flex;
        flex-wrap: wrap;
        gap: 0.35em;
        font-size: 0.9rem;
      }
      button {
        padding-inline: 0.9em;
        border-radius: 2em;
        color: var(--muted);
      }
      button[aria-pressed="true"] {
        border-color: var(--ink);
        background: var(--ink);
        color: var(--paper);
      }
      sched-exhibit {
        display: flex;
        flex-direction: column-reverse;
        gap: 0.8rem;
      }
      sched-exhibit::part(prose) {
        color: var(--muted);
        font-size: 0.93rem;
      }
    `,
  ];
}
