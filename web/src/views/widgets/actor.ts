import { css, html, nothing } from "lit";
import { sentencesIn } from "../../base/reason.ts";
import type { TraceRecord } from "../../engine/trace.ts";
import english from "./actor.txt";

const say = sentencesIn(english);

/** Says so when a controller acted, since that is easily taken for the scheduler's doing. */
export function actorBadge(record: TraceRecord) {
  if (record.type !== "object" || ["user", "scheduler"].includes(record.actor)) return nothing;
  return html`<span class="actor">${say("Actor.NotScheduler")}</span> `;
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
