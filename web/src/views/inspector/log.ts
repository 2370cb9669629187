import { css, html, nothing, type TemplateResult } from "lit";
import { sentence } from "../../base/reason.ts";
import type { TraceRecord } from "../../engine/trace.ts";
import { narrate } from "../../model/narration/narrate.ts";
import { eventAsLogged } from "../../model/narration/wake-ups.ts";
import { actorBadge } from "../widgets/actor.ts";
import { clockText } from "../widgets/format.ts";
import { intend } from "../widgets/intent.ts";
import { markOf, MARKS } from "../widgets/marks.ts";
import { paged } from "../widgets/pager.ts";
import type { Naming, Paging } from "./rows.ts";

/** Records as sentences, the latest first. Each leads back to its moment. */
export function log(
  entries: { beat: number; record: TraceRecord }[],
  { page, turn }: Paging,
  named: Naming,
): TemplateResult {
  const { shown, controls } = paged(entries.toReversed(), 30, page, "entries", turn);
  return html`<p class="legend muted small" aria-hidden="true">
      ${Object.entries(MARKS).map(([mark, meaning]) => html`<span><span class="mark ${mark}"></span>${meaning}</span>`)}
    </p>
    <ol class="log" reversed>
      ${shown.map(
        ({ beat, record }) =>
          html`<li>
            <button class="link" title="Go to this moment" @click=${intend({ type: "seek", beat })}>
              ${clockText(record.time)}
            </button>
            <span class="mark ${markOf(record) ?? ""}"></span>
            <span>
              ${actorBadge(record)}${named(narrate(record))}
              ${record.type === "event" ? html`<code class="muted">${sentence(eventAsLogged(record))}</code>` : nothing}
            </span>
          </li>`,
      )}
    </ol>
    ${controls}`;
}

export const logStyles = css`
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 0.2em 1.6em;
  }
  .legend .mark {
    margin-right: 0.6em;
  }
  .log li {
    display: grid;
    grid-template-columns: auto 0.7em minmax(0, 1fr);
    align-items: baseline;
    gap: 0.8em;
    padding: 0.1em 0;
    font-size: 0.93em;
    overflow-wrap: anywhere;
  }
`;
