import { html, nothing } from "lit";
import { firstFew, reasonsIn, sentence, sentencesIn } from "../../base/reason.ts";
import type { AttemptRecord } from "../../engine/trace.ts";
import { podName } from "../../model/narration/phrases.ts";
import { headings, table } from "../widgets/table.ts";
import { type Naming, nodeHeading, ROWS_PER_PAGE } from "./rows.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);
const say = sentencesIn(english);

/** Each node on which evictions would make room, and why one was chosen. */
export function preemption({ preemption }: AttemptRecord, named: Naming) {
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
          <td>${say("Decision.Names", { names: firstFew(victims.map(podName).map(named), 6) })}</td>
          <td>${budgetViolations}</td>
          <td class="accent">${node === picked ? sentence(outcome) : ""}</td>
        </tr>`,
    );
  const head = headings(
    say("Column.Preemption"),
    say("Column.Victims"),
    say("Column.BudgetsBroken"),
    say("Column.Outcome"),
  );
  return table(say("Column.Candidates"), head, rows);
}
