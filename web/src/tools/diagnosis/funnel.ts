// The picture of a message: its nodes go down through the filters, and each stops at one.
import { css, html } from "lit";
import { sentence } from "../../base/reason.ts";
import type { DecodedMessage } from "../../engine/messages.ts";
import { type FunnelRow, funnelOf, HEADINGS, MOST_BOXES } from "../../model/diagnosis/messages.ts";
import { icon } from "../../views/widgets/icons.ts";

export function funnel(message: DecodedMessage) {
  const rows = funnelOf(message);
  const oneByOne = (message.nodes ?? 0) <= MOST_BOXES;
  const boxes = ({ drawn }: FunnelRow, state: "stopped" | "stops" | "passes") => {
    const mark = state === "stopped" ? "" : icon(state === "stops" ? "cross" : "check");
    if (oneByOne) return Array.from({ length: drawn }, () => html`<i class=${state}>${mark}</i>`);
    return html`<i class="run ${state}" .style=${`flex-grow: ${drawn}`}>${mark}</i>`;
  };
  const draw = (row: FunnelRow, at: number) =>
    html`<li>
      <p>${row.title} <span class="muted small">${row.plugin}</span></p>
      <div class="nodes" aria-hidden="true">
        ${rows.map((other, its) => boxes(other, its < at ? "stopped" : its === at ? "stops" : "passes"))}
      </div>
      <p class="tally">${sentence(row.stops)}</p>
    </li>`;
  return html`<figure class="funnel">
    <figcaption class="eyebrow">${sentence(HEADINGS.funnel)}</figcaption>
    <ol>
      ${rows.map(draw)}
    </ol>
  </figure>`;
}

export const funnelStyles = css`
  .funnel {
    margin: 0.4em 0 0;
    padding: 1em;
    border: 1px solid var(--rule);
    border-radius: 8px;
  }
  .funnel ol {
    margin: 0;
    padding: 0;
  }
  .funnel li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: 0.2em 1em;
    margin-top: 0.7em;
  }
  .nodes {
    display: flex;
    grid-area: 2 / 1 / 3 / 3;
    gap: 3px;
  }
  .nodes i {
    display: grid;
    flex: 0 1 2.2em;
    place-content: center;
    min-width: 0;
    height: 2em;
    overflow: hidden;
    border: 1px solid var(--muted);
    border-radius: 4px;
    color: var(--muted);
  }
  .nodes .run {
    flex-basis: 1.4em;
  }
  .nodes .stops {
    border-color: var(--bad);
    background: var(--bad-wash);
    color: var(--bad);
  }
  .nodes .stopped {
    border: 1px dotted var(--rule);
  }
  .tally {
    color: var(--bad);
    font-weight: 600;
    text-align: end;
  }
  @container (min-width: 40em) {
    .funnel li {
      grid-template-columns: 17em minmax(0, 1fr) 6.5em;
    }
    .nodes {
      grid-area: auto;
    }
  }
`;
