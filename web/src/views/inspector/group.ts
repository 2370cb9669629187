import { html, nothing } from "lit";
import { firstFew, sentencesIn } from "../../base/reason.ts";
import type { GroupCycle, MemberTrial } from "../../engine/pod-groups.ts";
import { domainName } from "../../model/narration/groups.ts";
import { podName } from "../../model/narration/phrases.ts";
import { fitOf, ranked, scoreOf } from "../../model/store/group-cycle.ts";
import { paged } from "../widgets/pager.ts";
import { headings, table } from "../widgets/table.ts";
import { type Paging, ROWS_PER_PAGE } from "./rows.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

/** Every placement, every member's turn in each, and every unit that preemption weighed. */
export function groupCycle(cycle: GroupCycle, { page, turn }: Paging) {
  const { topologyKey, message, preemption } = cycle;
  const rows = ranked(cycle).flatMap((placement) =>
    placement.trials.map(
      (trial) =>
        html`<tr>
          <th scope="row">${podName(trial.pod)}</th>
          ${topologyKey ? html`<td>${domainName(cycle, placement)}</td>` : nothing}
          <td class=${trial.node ? "" : "bad"}>${resultOf(trial)}</td>
        </tr>`,
    ),
  );
  const { shown, controls } = paged(rows, ROWS_PER_PAGE, page, "turns", turn);
  const head = headings(
    say("Column.Member"),
    ...(topologyKey ? [say("Column.Placement")] : []),
    say("Column.OnTrial"),
  );
  return html`${topologyKey ? placements(cycle) : nothing}
  ${rows.length ? [table(say("Column.Turns"), head, shown), controls] : nothing}
  ${preemption?.units.length ? units(preemption.units) : nothing}
  ${
    message
      ? html`<p class="muted small">
          ${say("Decision.OwnWords")} <samp class="message" lang="en">${message}</samp>
        </p>`
      : nothing
  }`;
}

function resultOf({ node, victims, message }: MemberTrial) {
  if (!node || !victims) return node ?? message;
  return say("GroupCycle.ByEvicting", { node, victims: firstFew(victims.map(podName)) });
}

function placements(cycle: GroupCycle) {
  const rows = ranked(cycle)
    .slice(0, ROWS_PER_PAGE)
    .map((placement) => {
      const parts = Object.entries(placement.scores ?? {}).map((part) => part.join(" "));
      return html`<tr>
        <th scope="row">${domainName(cycle, placement)}</th>
        <td>${fitOf(cycle, placement.trials)}</td>
        <td>${placement.fits ? say("Cell.Yes") : say("Cell.No")}</td>
        <td>${parts.length ? `${scoreOf(placement)} = ${parts.join(" + ")}` : ""}</td>
      </tr>`;
    });
  return table(
    say("Column.Placements"),
    headings(
      say("Column.Placement"),
      say("Column.PodsThatFit"),
      say("Column.Enough"),
      say("Column.Score"),
    ),
    rows,
  );
}

function units(all: NonNullable<GroupCycle["preemption"]>["units"]) {
  const rows = all
    .toSorted((a, b) => Number(!!b.victim) - Number(!!a.victim))
    .slice(0, ROWS_PER_PAGE)
    .map(({ pods, priority, victim, violatesBudget }) => {
      const evicted = violatesBudget ? "GroupCycle.EvictedDespiteBudget" : "GroupCycle.Evicted";
      return html`<tr>
        <td>${say("Decision.Names", { names: firstFew(pods.map(podName), 6) })}</td>
        <td>${priority}</td>
        <td class=${victim ? "bad" : ""}>${say(victim ? evicted : "GroupCycle.Spared")}</td>
      </tr>`;
    });
  return table(
    say("Column.Preemption"),
    headings(say("Column.Unit"), say("Column.Priority"), say("Column.Outcome")),
    rows,
  );
}
