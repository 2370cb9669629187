import { css, html, nothing } from "lit";
import type { TraceRecord } from "../../engine/trace.ts";

/** Says so when a controller acted, since that is easily taken for the scheduler's doing. */
export function actorBadge(record: TraceRecord) {
  if (record.type !== "object" || ["user", "scheduler"].includes(record.actor)) return nothing;
  return html`<span class="actor">not the scheduler</span> `;
}

export const actorStyles = css`
  .actor {
    margin-right: 0.3em;
    padding: 0.05em 0.5em;
    border: 1px solid var(--rule);
    border-radius: 4px;
    color: var(--muted);
    font-size: var(--small);
    white-space: nowrap;
  }
`;
