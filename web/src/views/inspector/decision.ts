import { css, html, nothing, type TemplateResult } from "lit";
import { firstFew, type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { PodView } from "../../engine/protocol.ts";
import type { AttemptRecord, NodeVerdict, Rejection } from "../../engine/trace.ts";
import { totals, whyRejected } from "../../model/narration/attempts.ts";
import { because, podName } from "../../model/narration/phrases.ts";
import { totalScore } from "../../model/store/plugin-turns.ts";
import { clockText } from "../widgets/format.ts";
import { icon } from "../widgets/icons.ts";
import { intend } from "../widgets/intent.ts";
import { measure } from "../widgets/measure.ts";
import { paged } from "../widgets/pager.ts";
import { fieldLink } from "./manifest.ts";
import { breakable, headings, table } from "../widgets/table.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const ROWS_PER_PAGE = 12;
const byName = new Intl.Collator("en", { numeric: true }).compare;

export interface Paging {
  page: number;
  turn: (page: number) => void;
}

/** One scheduling cycle as it really ran. `nodes` names the cluster, to tell who was left out. */
export function decision(attempt: AttemptRecord, nodes: string[], paging: Paging): TemplateResult {
  const when = reason(
    attempt.from === "Backoff" ? "Decision.AttemptFromBackoff" : "Decision.Attempt",
    { attempt: attempt.attempt, time: clockText(attempt.time) },
  );
  return html`
    <div class="outcome">
      ${attempt.message ? html`<p class="message">${attempt.message}</p>` : nothing}
      ${attempt.chosen ? html`<p class="message chosen">${sentence(reason("Decision.Chose", { node: attempt.chosen }))}</p>` : nothing}
      <p class="muted small">${sentence(when)}</p>
    </div>
    ${
      attempt.preFilter
        ? html`<p>
            <span class="bad">${icon("cross")}</span>
            ${sentence(reason("Decision.RefusedAtPreFilter", { plugin: attempt.preFilter.plugin }))}
            ${rejectionText(attempt.preFilter)}
          </p>`
        : filterMatrix(attempt, nodes, paging)
    }
    ${scores(attempt)} ${preemption(attempt)}
  `;
}

export function whyUntried({ state, node, message }: PodView): Reason {
  if (node) return reason("Decision.CameWithNode", { node });
  if (state === "Gated") return because(reason("Decision.Gated"), message);
  return state === "Ignored" ? reason("Decision.NoProfile") : reason("Decision.NotTriedYet");
}

function filterMatrix(attempt: AttemptRecord, nodes: string[], { page, turn }: Paging) {
  const { filters, verdicts, narrowedBy, nodeCount } = attempt;
  if (nodeCount === 0) return nothing;
  if (!filters || !verdicts) {
    return html`<p class="muted">${sentence(reason("Decision.NoVerdicts"))}</p>`;
  }
  const ran = filters.filter(({ skipped }) => !skipped).map(({ plugin }) => plugin);
  const skipped = filters.filter(({ skipped }) => skipped).map(({ plugin }) => plugin);
  const visited = new Set(verdicts.map(({ node }) => node));
  const leftOut = nodes.filter((node) => !visited.has(node)).slice(0, nodeCount - visited.size);
  const whyLeftOut = narrowedBy?.length
    ? reason("Decision.RuledOut", { plugins: firstFew(narrowedBy) })
    : attempt.usedNomination
      ? reason("Decision.NominatedFits")
      : reason("Decision.NotSampled");
  const ranking = new Map(totals(attempt).map(({ node, total }) => [node, total]));
  const best = Math.max(...ranking.values());
  // Where the rows need several pages, the best nodes come first, and then those that got furthest.
  const rank = ({ node, rejection }: NodeVerdict) =>
    rejection
      ? ran.indexOf(rejection.plugin) - ran.length
      : (ranking.get(node) ?? 0) + Number(node === attempt.chosen);
  const ordered = verdicts
    .map((verdict) => ({ verdict, rank: nodeCount > ROWS_PER_PAGE ? rank(verdict) : 0 }))
    .sort((a, b) => b.rank - a.rank || byName(a.verdict.node, b.verdict.node))
    .map(({ verdict }) => verdict);
  const { shown, controls } = paged([...ordered, ...leftOut], ROWS_PER_PAGE, page, "nodes", turn);
  const columns = ranking.size ? [...ran, "Score"] : ran;
  const rows = shown.map((row) =>
    typeof row === "string"
      ? html`<tr>
          ${nodeHeading(row)}
          <td class="muted" colspan=${columns.length || 1}>${sentence(whyLeftOut)}</td>
        </tr>`
      : html`<tr>
          ${nodeHeading(row.node, row.nominated)}${cells(row, ran)}
          ${ranking.size ? html`<td>${scoreBar(attempt, row.node, best)}</td>` : nothing}
        </tr>`,
  );
  return html`<section>
    ${table("Filters", headings("Node", ...columns.map(breakable)), rows, "wide stacks matrix")}
    ${controls}
    <p class="note">
      ${sentence(reason("Decision.FirstRejection"))}
      ${skipped.length ? sentence(reason("Decision.SkippedFilters", { plugins: skipped })) : nothing}
    </p>
  </section>`;
}

function cells({ rejection }: NodeVerdict, plugins: string[]): TemplateResult[] {
  const failed = rejection ? plugins.indexOf(rejection.plugin) : plugins.length;
  if (rejection && failed < 0) {
    return [
      html`<td colspan=${plugins.length}>${rejection.plugin}: ${rejectionText(rejection)}</td>`,
    ];
  }
  return plugins.map((_, index) => {
    if (!rejection && index === plugins.length - 1) {
      return html`<td class="good">
        ${icon("check")}<span class="unseen">passed</span><span class="narrow"> every filter</span>
      </td>`;
    }
    if (index < failed) {
      return html`<td class="good idle">${icon("check")}<span class="unseen">passed</span></td>`;
    }
    if (!rejection || index > failed) return html`<td class="muted idle not-run">not run</td>`;
    return html`<td class="rejected" title="${rejection.code}: ${rejection.reasons.join(", ")}">
      <span class="bad">${icon("cross")}<span class="unseen">rejected:</span></span>
      <span class="narrow bad">${rejection.plugin}:</span>
      ${rejectionText(rejection)}
    </td>`;
  });
}

function rejectionText(rejection: Rejection): TemplateResult {
  return html`${whyRejected(rejection)} ${rejection.field ? fieldLink(rejection.field) : nothing}`;
}

function nodeHeading(node: string, nominated: string[] = []): TemplateResult {
  return html`<th scope="row">
    <button class="link" @click=${intend({ type: "select", subject: { kind: "Node", key: node } })}>
      ${node}
    </button>
    ${
      nominated.length
        ? html`<span class="working"
            >${sentence(reason("Decision.WithNominated", { pods: firstFew(nominated.map(podName)) }))}</span
          >`
        : nothing
    }
  </th>`;
}

function scoreBar(attempt: AttemptRecord, node: string, best: number) {
  const row = attempt.scores?.[node];
  if (!row) return nothing;
  const place = [node === attempt.chosen && "chosen", attempt.tied?.includes(node) && "tied"];
  return html`<div class="total">
    <span class="bar" aria-hidden="true">
      ${scorers(attempt).map((plugin, index) => html`<span class="hue-${index % 8}" ${measure("part", row[plugin] / (best || 1))}></span>`)}
    </span>
    <b>${totalScore(row)}</b><span class="accent">${place.filter(Boolean).join(", ")}</span>
  </div>`;
}

function scorers({ scoring, scores = {} }: AttemptRecord): string[] {
  return scoring?.map(({ plugin }) => plugin) ?? Object.keys(Object.values(scores)[0] ?? {});
}

function scores(attempt: AttemptRecord) {
  const { scoring = [], scores = {}, tied = [], chosen, skippedScorers = [] } = attempt;
  const ranking = totals(attempt);
  if (ranking.length === 0) {
    const alone = chosen && attempt.verdicts?.filter(({ rejection }) => !rejection).length === 1;
    return alone ? html`<p class="note">${sentence(reason("Decision.NotScored"))}</p>` : nothing;
  }
  ranking.sort(
    (a, b) => b.total - a.total || Number(b.node === chosen) - Number(a.node === chosen),
  );
  const plugins = scorers(attempt);
  const head = headings(
    "Node",
    ...plugins.map((name, i) => html`<span class="key hue-${i % 8}"></span>${breakable(name)}`),
    "Total",
  );
  const rows = ranking.slice(0, ROWS_PER_PAGE).map(
    ({ node, total }) =>
      html`<tr>
        ${nodeHeading(node)}
        ${plugins.map((plugin, index) => {
          const column = scoring.at(index);
          return html`<td>
            <span class="narrow"><span class="key hue-${index % 8}"></span>${plugin}</span>
            <span class="weighted">${scores[node][plugin]}</span>
            ${column && html`<span class="working">${column.raw[node]} → ${column.normalized[node]} × ${column.weight}</span>`}
          </td>`;
        })}
        <td class="idle"><b>${total}</b></td>
      </tr>`,
  );
  const rest = ranking.length - ROWS_PER_PAGE;
  return html`<section>
    ${table("Scores", head, rows, "wide stacks")}
    <p class="note">
      ${rest > 0 ? sentence(reason("Decision.MoreNodes", { count: rest })) : nothing}
      ${tied.length ? sentence(reason("Decision.Tie", { count: tied.length })) : nothing} Small
      figures: raw → normalised × weight.
      ${skippedScorers.length ? sentence(reason("Decision.SkippedScorers", { plugins: skippedScorers })) : nothing}
    </p>
  </section>`;
}

function preemption({ preemption }: AttemptRecord) {
  if (!preemption?.candidates.length) return nothing;
  const { candidates, node: picked, decidedBy } = preemption;
  const outcome = decidedBy
    ? reason("Decision.NominatedBecause", { why: decidedBy })
    : reason("Decision.Nominated");
  const rows = candidates
    .toSorted((a, b) => Number(b.node === picked) - Number(a.node === picked))
    .slice(0, ROWS_PER_PAGE)
    .map(
      ({ node, victims, budgetViolations }) =>
        html`<tr>
          ${nodeHeading(node)}
          <td>
            ${sentence(reason("Decision.Victims", { pods: firstFew(victims.map(podName), 6) }))}
          </td>
          <td>${budgetViolations}</td>
          <td class="accent">${node === picked ? sentence(outcome) : ""}</td>
        </tr>`,
    );
  const head = headings("Preemption", "Victims", "Budgets broken", "Outcome");
  return table("Preemption candidates", head, rows);
}

export const decisionStyles = css`
  .outcome {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0.25em 0.9em;
  }
  .message {
    font-family: var(--mono);
    font-size: var(--small);
    overflow-wrap: anywhere;
  }
  .message.chosen {
    font: inherit;
    font-weight: 600;
  }
  .matrix td.rejected {
    min-width: 12em;
  }
  .not-run {
    font-size: 0.92em;
    font-style: italic;
    white-space: nowrap;
  }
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
