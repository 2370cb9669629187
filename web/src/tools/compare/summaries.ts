import { html, nothing } from "lit";
import type { Outcome } from "../../model/compare/comparison.ts";
import type { Pair } from "../../model/compare/sides.ts";
import "../summary/summary-view.ts";
import { legend } from "./charts.ts";

/** Open from the start where nodes come and go or pods are evicted, as the other charts miss that. */
export function summaries([{ digest: a }, { digest: b }]: Pair<Outcome>, names: Pair<string>) {
  if (!a || !b) return nothing;
  const matters = [a, b].some(({ nodeGroups, summary }) => nodeGroups ?? summary.evictions.total);
  return html`<details ?open=${matters}>
    <summary>The summaries of both runs</summary>
    <div class="pair">
      ${[a, b].map(
        (digest, side) =>
          html`<div>
            <h3 class="whose-summary">${legend(side, names[side])}</h3>
            <sched-summary
              name="in ${names[side]}"
              .digest=${digest}
              .beside=${side ? a : b}
            ></sched-summary>
          </div>`,
      )}
    </div>
  </details>`;
}
