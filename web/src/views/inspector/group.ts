import { html, nothing } from "lit";
import { firstFew, reasonsIn, sentence } from "../../base/reason.ts";
import type { GroupCycle, MemberTrial } from "../../engine/pod-groups.ts";
import { domainName } from "../../model/narration/groups.ts";
import { podName } from "../../model/narration/phrases.ts";
import { fitOf, ranked, scoreOf } from "../../model/store/group-cycle.ts";
import { paged } from "../widgets/pager.ts";
import { headings, table } from "../widgets/table.ts";
import { type Paging, ROWS_PER_PAGE } from "./rows.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export const GROUP_CYCLE = "The group's cycle";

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
  const head = headings("Member", ...(topologyKey ? ["Placement"] : []), "On trial");
  return html`${topologyKey ? placements(cycle) : nothing}
  ${rows.length ? [table("Each member's turn", head, shown), controls] : nothing}
  ${preemption?.units.length ? units(preemption.units) : nothing}
  ${
    message
      ? html`<p class="muted small">
          ${sentence(reason("Decision.OwnWords"))} <samp class="message">${message}</samp>
        </p>`
      : nothing
  }`;
}

function resultOf({ node, victims, message }: MemberTrial) {
  if (!node || !victims) return node ?? message;
  return sentence(
    reason("GroupCycle.ByEvicting", { node, victims: firstFew(victims.map(podName)) }),
  );
}

function placements(cycle: GroupCycle) {
  const rows = ranked(cycle)
    .slice(0, ROWS_PER_PAGE)
    .map((placement) => {
      const parts = Object.entries(placement.scores ?? {}).map((part) => part.join(" "));
      return html`<tr>
        <th scope="row">${domainName(cycle, placement)}</th>
        <td>${fitOf(cycle, placement.trials)}</td>
        <td>${placement.fits ? "yes" : "no"}</td>
        <td>${parts.length ? `${scoreOf(placement)} = ${parts.join(" + ")}` : ""}</td>
      </tr>`;
    });
  return table("Placements", headings("Placement", "Pods that fit", "Enough", "Score"), rows);
}

function units(all: NonNullable<GroupCycle["preemption"]>["units"]) {
  const rows = all
    .toSorted((a, b) => Number(!!b.victim) - Number(!!a.victim))
    .slice(0, ROWS_PER_PAGE)
    .map(({ pods, priority, victim, violatesBudget }) => {
      const evicted = violatesBudget ? "GroupCycle.EvictedDespiteBudget" : "GroupCycle.Evicted";
      return html`<tr>
        <td>${sentence(reason("Decision.Names", { names: firstFew(pods.map(podName), 6) }))}</td>
        <td>${priority}</td>
        <td class=${victim ? "bad" : ""}>
          ${sentence(reason(victim ? evicted : "GroupCycle.Spared"))}
        </td>
      </tr>`;
    });
  return table("Preemption", headings("Pods that go together", "Priority", "Outcome"), rows);
}
