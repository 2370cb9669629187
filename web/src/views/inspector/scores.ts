import { css, html, nothing } from "lit";
import { sentence, sentencesIn } from "../../base/reason.ts";
import type { AttemptRecord } from "../../engine/trace.ts";
import { totals } from "../../model/narration/attempts.ts";
import { podName } from "../../model/narration/phrases.ts";
import { totalScore } from "../../model/store/plugin-turns.ts";
import { measure } from "../widgets/measure.ts";
import { breakable, headings, table } from "../widgets/table.ts";
import { nodeHeading, ROWS_PER_PAGE } from "./rows.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

const RIVALS_SHOWN = 5;
const BALANCE = "NodeResourcesBalancedAllocation";

/** The best nodes, and only the plugins that tell the nodes apart. */
export function decidingScores(attempt: AttemptRecord) {
  const rows = Object.values(attempt.scores ?? {});
  const all = scorers(attempt);
  const deciding = all.filter((plugin) => rows.some((row) => row[plugin] !== rows[0][plugin]));
  if (rows.length === 0) return nothing;
  if (deciding.length === 0) return html`<p>${say("Decision.AllEqual")}</p>`;
  const equal = all.length - deciding.length;
  return html`<section>
    ${scoreTable(attempt, deciding, RIVALS_SHOWN, false)}
    <p class="note">
      ${moreNodes(rows.length - RIVALS_SHOWN)}
      ${equal ? say("Decision.EqualScorers", { count: equal }) : nothing}
    </p>
  </section>`;
}

export function everyScore(attempt: AttemptRecord) {
  const { scores = {}, tied = [], chosen, skippedScorers = [] } = attempt;
  const count = Object.keys(scores).length;
  if (count === 0) {
    if (attempt.batchHint?.taken) {
      const other = podName(attempt.batchHint.rankedFor);
      return html`<p class="note">${say("Decision.Batched", { other })}</p>`;
    }
    const alone = chosen && attempt.verdicts?.filter(({ rejection }) => !rejection).length === 1;
    return alone ? html`<p class="note">${say("Decision.NotScored")}</p>` : nothing;
  }
  const tie = attempt.tieWentByOrder ? "Decision.TieByOrder" : "Decision.Tie";
  return html`<section>
    ${scoreTable(attempt, scorers(attempt), ROWS_PER_PAGE, true)}
    <p class="note">
      ${moreNodes(count - ROWS_PER_PAGE)}
      ${tied.length ? say(tie, { count: tied.length }) : nothing} ${say("Decision.Working")}
      ${attempt.balance ? say("Decision.BalanceChange") : nothing}
      ${skippedScorers.length ? say("Decision.SkippedScorers", { plugins: skippedScorers }) : nothing}
    </p>
  </section>`;
}

function moreNodes(count: number) {
  return count > 0 ? say("Decision.MoreNodes", { count }) : nothing;
}

/** `inFull` adds how each score came about, and its colour in the bars of `scoreBar`. */
function scoreTable(attempt: AttemptRecord, plugins: string[], most: number, inFull: boolean) {
  const { scoring = [], scores = {}, chosen } = attempt;
  const key = (index: number) =>
    inFull ? html`<span class="key hue-${index % 8}"></span>` : nothing;
  const head = headings(
    say("Column.Node"),
    ...plugins.map((name, index) => html`${key(index)}${breakable(name)}`),
    say("Column.Total"),
  );
  const rows = totals(attempt)
    .sort((a, b) => b.total - a.total || Number(b.node === chosen) - Number(a.node === chosen))
    .slice(0, most)
    .map(
      ({ node, total }) =>
        html`<tr>
          ${nodeHeading(node)}
          ${plugins.map((plugin, index) => {
            const column = inFull ? scoring.at(index) : undefined;
            const balance = column?.plugin === BALANCE && attempt.balance?.[node];
            return html`<td>
              <span class="narrow">${key(index)}${plugin}</span>
              <span class="weighted">${scores[node][plugin]}</span>
              ${column && html`<span class="working">${column.raw[node]} → ${column.normalized[node]} × ${column.weight}</span>`}
              ${balance ? html`<div class="working">${say("Decision.Balance", balance)}</div>` : nothing}
            </td>`;
          })}
          <td>
            <span class="narrow">${say("Column.Total")}</span> <b>${total}</b>
            ${node === chosen ? html`<span class="accent">${say("Cell.Chosen")}</span>` : nothing}
          </td>
        </tr>`,
    );
  return table(say("Column.Scores"), head, rows, inFull ? "wide stacks" : "stacks");
}

export function scoreBar(attempt: AttemptRecord, node: string, best: number) {
  const row = attempt.scores?.[node];
  if (!row) return nothing;
  const place = [
    node === attempt.chosen && say("Cell.Chosen"),
    attempt.tied?.includes(node) && say("Cell.Tied"),
  ];
  return html`<div class="total">
    <span class="bar" aria-hidden="true">
      ${scorers(attempt).map((plugin, index) => html`<span class="hue-${index % 8}" ${measure("part", row[plugin] / (best || 1))}></span>`)}
    </span>
    <b>${totalScore(row)}</b
    ><span class="accent">${sentence(place.filter((word) => typeof word === "string"))}</span>
  </div>`;
}

function scorers({ scoring, scores = {} }: AttemptRecord): string[] {
  return scoring?.map(({ plugin }) => plugin) ?? Object.keys(Object.values(scores)[0] ?? {});
}

export const scoreStyles = css`
  .weighted {
    display: inline-block;
    min-width: 2.2em;
  }
  th .working {
    display: block;
  }
  .working {
    color: var(--muted);
    font-size: 0.88em;
    font-weight: 400;
    white-space: nowrap;
  }
  .total {
    display: flex;
    align-items: baseline;
    gap: 0.6em;
    white-space: nowrap;
  }
  .bar {
    display: flex;
    width: clamp(6em, 18vw, 18em);
    height: 0.85em;
  }
  .bar span {
    width: calc(var(--part) * 100%);
    background: var(--hue);
    box-shadow: inset -1px 0 var(--paper);
    forced-color-adjust: none;
  }
  .key {
    display: inline-block;
    width: 0.7em;
    height: 0.7em;
    margin-right: 0.4em;
    border-radius: 2px;
    background: var(--hue);
  }
`;
