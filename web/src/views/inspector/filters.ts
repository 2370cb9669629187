import { css, html, nothing, type TemplateResult } from "lit";
import { byName } from "../../base/by-name.ts";
import { firstFew, reasonsIn, sentence, sentencesIn } from "../../base/reason.ts";
import type { AttemptRecord, NodeVerdict, Rejection } from "../../engine/trace.ts";
import { totals } from "../../model/narration/attempts.ts";
import { whyRejected } from "../../model/narration/obstacles.ts";
import { icon } from "../widgets/icons.ts";
import { paged } from "../widgets/pager.ts";
import { breakable, headings, table } from "../widgets/table.ts";
import { fieldLink } from "./manifest.ts";
import { type Naming, nodeHeading, type Paging, ROWS_PER_PAGE } from "./rows.ts";
import { scoreBar } from "./scores.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);
const say = sentencesIn(english);

/** Each filter's verdict on each node. `nodes` names the cluster, to tell who was left out. */
export function filterMatrix(
  attempt: AttemptRecord,
  nodes: string[],
  { page, turn }: Paging,
  named: Naming,
) {
  const { preFilter, filters, verdicts, narrowedBy, nodeCount } = attempt;
  if (preFilter) {
    return html`<p>
      <span class="bad">${icon("cross")}</span>
      ${say("Decision.RefusedAtPreFilter", { plugin: preFilter.plugin })}
      ${rejectionText(preFilter, named)}
    </p>`;
  }
  if (nodeCount === 0) return nothing;
  if (!filters || !verdicts) {
    return html`<p class="muted">${say("Decision.NoVerdicts")}</p>`;
  }
  const ran = filters.filter(({ skipped }) => !skipped).map(({ plugin }) => plugin);
  const skipped = filters.filter(({ skipped }) => skipped).map(({ plugin }) => plugin);
  const visited = new Set(verdicts.map(({ node }) => node));
  const leftOut = nodes.filter((node) => !visited.has(node)).slice(0, nodeCount - visited.size);
  const whyLeftOut = narrowedBy?.length
    ? reason("Decision.RuledOut", { plugins: firstFew(narrowedBy) })
    : attempt.usedNomination
      ? reason("Decision.NominatedFits")
      : reason(attempt.batchHint?.taken ? "Decision.HintFits" : "Decision.NotSampled");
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
  const columns = ranking.size ? [...ran, say("Column.Score")] : ran;
  const rows = shown.map((row) =>
    typeof row === "string"
      ? html`<tr>
          ${nodeHeading(row)}
          <td class="muted" colspan=${columns.length || 1}>${sentence(whyLeftOut)}</td>
        </tr>`
      : html`<tr>
          ${nodeHeading(row.node, row.nominated?.map(named))}${cells(row, ran, named)}
          ${ranking.size ? html`<td>${scoreBar(attempt, row.node, best)}</td>` : nothing}
        </tr>`,
  );
  return html`<section>
    ${table(say("Column.Filters"), headings(say("Column.Node"), ...columns.map(breakable)), rows, "wide stacks matrix")}
    ${controls}
    <p class="note">
      ${say("Decision.FirstRejection")}
      ${skipped.length ? say("Decision.SkippedFilters", { plugins: skipped }) : nothing}
    </p>
  </section>`;
}

function cells({ rejection }: NodeVerdict, plugins: string[], named: Naming): TemplateResult[] {
  const failed = rejection ? plugins.indexOf(rejection.plugin) : plugins.length;
  if (rejection && failed < 0) {
    return [
      html`<td colspan=${plugins.length}>
        ${rejection.plugin}: ${rejectionText(rejection, named)}
      </td>`,
    ];
  }
  return plugins.map((_, index) => {
    if (!rejection && index === plugins.length - 1) {
      return html`<td class="good">
        ${icon("check")}<span class="unseen">${say("Cell.Passed")}</span
        ><span class="narrow"> ${say("Cell.EveryFilter")}</span>
      </td>`;
    }
    if (index < failed) {
      return html`<td class="good idle">
        ${icon("check")}<span class="unseen">${say("Cell.Passed")}</span>
      </td>`;
    }
    if (!rejection || index > failed)
      return html`<td class="muted idle not-run">${say("Cell.NotRun")}</td>`;
    return html`<td class="rejected" title="${rejection.code}: ${rejection.reasons.join(", ")}">
      <span class="bad">${icon("cross")}<span class="unseen">${say("Cell.Rejected")}</span></span>
      <span class="narrow bad">${rejection.plugin}:</span>
      ${rejectionText(rejection, named)}
    </td>`;
  });
}

export function rejectionText(rejection: Rejection, named: Naming): TemplateResult {
  return html`${named(whyRejected(rejection))}
  ${rejection.field ? fieldLink(rejection.field) : nothing}`;
}

export const filterStyles = css`
  .matrix td.rejected {
    min-width: 12em;
  }
  .not-run {
    font-size: 0.92em;
    font-style: italic;
    white-space: nowrap;
  }
`;
