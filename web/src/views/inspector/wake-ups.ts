import { css, html, nothing, type TemplateResult } from "lit";
import { type Reason, reasonsIn, sentence, sentencesIn } from "../../base/reason.ts";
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
const say = sentencesIn(english);

const ANSWERS_SHOWN = 6;

export function isAsleep({ state }: PodView): boolean {
  return state === "Unschedulable" || state === "Gated";
}

/** What would wake a pod that sleeps, and how it answered the events so far. */
export function wakeUps(pod: PodView, detail: PodDetail, answered: HistoryEntry[]): TemplateResult {
  const both = isAsleep(pod) && answered.length > 0;
  return html`<div class=${both ? "columns" : ""}>
    ${isAsleep(pod) ? html`<section>${wakeConditions(pod, detail)}</section>` : nothing}
    ${answered.length ? answers(answered) : nothing}
  </div>`;
}

function answers(answered: HistoryEntry[]): TemplateResult {
  const earlier = answered.length - ANSWERS_SHOWN;
  return html`<section>
    <h3>${say("WakeUps.Reached")}</h3>
    <ol class="answered">
      ${answered
        .slice(-ANSWERS_SHOWN)
        .reverse()
        .map(({ beat, record, answer }) =>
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
    ${earlier > 0 ? html`<p class="note">${say("WakeUps.Earlier", { earlier })}</p>` : nothing}
  </section>`;
}

function originOf(record: EventRecord): Reason {
  const time = clockText(record.time);
  return record.object
    ? reason("WakeUps.EventFrom", { object: objectName(record.object), time })
    : reason("WakeUps.EventAt", { time });
}

export function wakeConditions({ flushAt }: PodView, { wakeUps, wokenByAnything }: PodDetail) {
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
        ? html`<p>${say("WakeUps.AnyEvent")}</p>`
        : table(
            say("Column.WakeUps"),
            headings(say("Column.Plugin"), say("Column.Event"), say("Column.WakesItIf")),
            rows,
            "wide stacks",
          )
    }
    <p class="note">
      ${say("WakeUps.NoOtherEvent")}
      ${
        flushAt === undefined
          ? say("WakeUps.FlushPassesOver")
          : say("WakeUps.FlushRetries", { time: clockText(flushAt) })
      }
    </p>
  `;
}

export function whenOf({ hinted, when, implicit }: Subscription): string {
  const condition = hinted ? capitalised(when) : say("WakeUps.Always");
  return implicit ? say("WakeUps.Implicit", { condition }) : condition;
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
