import { css, html, nothing, type TemplateResult } from "lit";
import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { PodDetail, PodView, Subscription } from "../../engine/protocol.ts";
import type { EventRecord } from "../../engine/trace.ts";
import { capitalised, objectName } from "../../model/narration/phrases.ts";
import type { HistoryEntry } from "../../model/store/pod-history.ts";
import { answerFigure } from "../widgets/answer.ts";
import { clockText } from "../widgets/format.ts";
import { intend } from "../widgets/intent.ts";
import { headings, table } from "../widgets/table.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const ANSWERS_SHOWN = 6;

/** What would wake a pod, and how it answered the events so far. */
export function wakeUps(pod: PodView, detail: PodDetail, history: HistoryEntry[]): TemplateResult {
  const answered = history.filter(({ answer }) => answer).reverse();
  return html`<div class="columns">
    <section>
      <h3>What would wake it</h3>
      ${wakeConditions(pod, detail)}
    </section>
    <section>
      <h3>Events that reached it</h3>
      <ol class="answered">
        ${answered.slice(0, ANSWERS_SHOWN).map(({ beat, record, answer }) =>
          record.type === "event" && answer
            ? html`<li>
                <p class="small">
                  <button class="link" @click=${intend({ type: "seek", beat })}>
                    ${record.event}
                  </button>
                  <span class="muted">${sentence(originOf(record))}</span>
                </p>
                ${answerFigure(answer, record)}
              </li>`
            : nothing,
        )}
      </ol>
      ${answered.length === 0 ? html`<p class="muted">None yet.</p>` : nothing}
      ${
        answered.length > ANSWERS_SHOWN
          ? html`<p class="note">The earlier ${answered.length - ANSWERS_SHOWN} are in History.</p>`
          : nothing
      }
    </section>
  </div>`;
}

function originOf(record: EventRecord): Reason {
  const time = clockText(record.time);
  return record.object
    ? reason("WakeUps.EventFrom", { object: objectName(record.object), time })
    : reason("WakeUps.EventAt", { time });
}

export function wakeConditions(
  { state, flushAt }: PodView,
  { wakeUps, wokenByAnything }: PodDetail,
) {
  if (state !== "Unschedulable" && state !== "Gated") {
    return html`<p class="muted">${sentence(reason("WakeUps.NotAsleep"))}</p>`;
  }
  const rows = wakeUps.map(
    (subscription, index) =>
      html`<tr>
        <th scope="row">
          <span class=${wakeUps[index - 1]?.plugin === subscription.plugin ? "unseen" : ""}>
            ${subscription.plugin}
          </span>
        </th>
        <td>${subscription.resource.split("/").at(-1)}: ${subscription.actions.join(", ")}</td>
        <td class="when muted">${whenOf(subscription)}</td>
      </tr>`,
  );
  return html`
    ${
      wokenByAnything
        ? html`<p>${sentence(reason("WakeUps.AnyEvent"))}</p>`
        : table("Wake-ups", headings("Plugin", "Event", "Wakes it if"), rows, "wide stacks")
    }
    <p class="note">
      ${sentence(reason("WakeUps.NoOtherEvent"))}
      ${
        flushAt === undefined
          ? sentence(reason("WakeUps.FlushPassesOver"))
          : sentence(reason("WakeUps.FlushRetries", { time: clockText(flushAt) }))
      }
    </p>
  `;
}

export function whenOf({ hinted, when, implicit }: Subscription): string {
  const condition = hinted ? capitalised(when) : sentence(reason("WakeUps.Always"));
  return implicit ? sentence(reason("WakeUps.Implicit", { condition })) : condition;
}

export const wakeUpStyles = css`
  .answered li:not(.hurdles li) {
    padding: 0.4em 0 0.7em;
    border-top: 1px solid var(--rule);
  }
  .answered .link {
    font-weight: 600;
  }
  .when {
    min-width: 14em;
  }
`;
