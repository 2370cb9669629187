import { css, html, nothing, type TemplateResult } from "lit";
import { sentence, sentencesIn } from "../../base/reason.ts";
import type { TraceRecord } from "../../engine/trace.ts";
import { narrate } from "../../model/narration/narrate.ts";
import { eventAsLogged } from "../../model/narration/wake-ups.ts";
import { actorBadge } from "../widgets/actor.ts";
import { clockText } from "../widgets/format.ts";
import { intend } from "../widgets/intent.ts";
import { type Mark, markOf, MARKS } from "../widgets/marks.ts";
import { paged } from "../widgets/pager.ts";
import type { Naming, Paging } from "./rows.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

const MEANINGS: Record<Mark, string> = {
  step: "Legend.Change",
  grew: "Legend.Grew",
  shrank: "Legend.Shrank",
  woke: "Legend.Woke",
  failed: "Legend.Failed",
  placed: "Legend.Placed",
  slept: "Legend.WokeNone",
};

/** Records as sentences, the latest first. Each leads back to its moment. */
export function log(
  entries: { beat: number; record: TraceRecord }[],
  { page, turn }: Paging,
  named: Naming,
): TemplateResult {
  const { shown, controls } = paged(entries.toReversed(), 30, page, "entries", turn);
  return html`<p class="legend muted small" aria-hidden="true">
      ${MARKS.map((mark) => html`<span><span class="mark ${mark}"></span>${say(MEANINGS[mark])}</span>`)}
    </p>
    <ol class="log" reversed>
      ${shown.map(
        ({ beat, record }) =>
          html`<li>
            <button
              class="link"
              title=${say("Inspector.GoToMoment")}
              @click=${intend({ type: "seek", beat })}
            >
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
