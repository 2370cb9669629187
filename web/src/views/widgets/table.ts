import { css, html, type TemplateResult } from "lit";
import { humps } from "./format.ts";

/** A table that scrolls sideways, by keyboard too, where the page is too narrow for it. */
export function table(label: string, head: unknown, body: unknown, kind = ""): TemplateResult {
  return html`<div class="scroller" role="region" aria-label=${label} tabindex="0">
    <table class=${kind}>
      <thead>
        ${head}
      </thead>
      <tbody>
        ${body}
      </tbody>
    </table>
  </div>`;
}

export function headings(...labels: unknown[]): TemplateResult {
  return html`<tr>
    ${labels.map((label) => html`<th scope="col">${label}</th>`)}
  </tr>`;
}

/** A CamelCase name that may wrap between its words. */
export function breakable(name: string): TemplateResult[] {
  return humps(name).map((hump) => html`${hump}<wbr />`);
}

export const tableStyles = css`
  .scroller {
    position: relative;
    overflow-x: auto;
  }
  table {
    border-collapse: collapse;
    font-size: 0.93em;
  }
  th,
  td {
    padding: 0.28em 1.3em 0.28em 0;
    border-bottom: 1px solid var(--rule);
    text-align: left;
    vertical-align: baseline;
  }
  thead th {
    border-color: var(--edge);
    color: var(--muted);
    font-size: 0.92em;
    font-weight: 500;
    vertical-align: bottom;
  }
  tbody th {
    font-weight: 600;
    white-space: nowrap;
  }
  tbody th .link {
    color: inherit;
  }
  table.wide {
    width: 100%;
  }
  .narrow {
    display: none;
  }
  /* On a phone a row becomes a short paragraph, whose cells name their own column. */
  @container (max-width: 36em) {
    .stacks thead,
    .stacks td.idle {
      display: none;
    }
    .stacks tr {
      display: flex;
      flex-wrap: wrap;
      gap: 0 1em;
      padding-block: 0.45em;
      border-top: 1px solid var(--rule);
    }
    table.stacks tbody tr > * {
      min-width: 0;
      padding: 0;
      border: 0;
      text-align: left;
      white-space: normal;
      overflow-wrap: anywhere;
    }
    .stacks tbody th {
      flex-basis: 100%;
    }
    .narrow {
      display: inline;
    }
  }
  table.figures :is(th, td):not(:first-child) {
    padding-inline: 0.5em 0;
    text-align: right;
  }
`;
