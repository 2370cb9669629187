// What the prompt adds for a reader who sizes a cluster: the way in, and the answer to a test.
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { until } from "lit/directives/until.js";
import { lacksNodes } from "../../model/actions/node-group-forms.ts";
import type { Run } from "../../model/store/run.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import type { AutosavedSession } from "../../tools/workbench/session.ts";
import { SIZING_TOOL } from "./tools.ts";

export function promptAnswers({ run, beat }: ViewModel, session: AutosavedSession) {
  const last = run.scenario.steps?.at(-1);
  const isTested = beat === run.lastBeat && (last?.loseZone ?? last?.upgradeGroup ?? last?.drain);
  const offer = () =>
    lacksNodes(run) ? html`<span slot="offer">${SIZING_TOOL.render(session)}</span>` : nothing;
  return html`${guard([run], offer)}
    <p slot="outcome" aria-live="polite">
      ${isTested ? guard([run], () => until(outcomeOf(run), nothing)) : nothing}
    </p>`;
}

/** The line is only a short cut. If it fails, the summary's own dialog says why. */
function outcomeOf(run: Run) {
  return import("../../tools/summary/last-finding.ts")
    .then(({ lastFinding }) => lastFinding(run))
    .catch(() => nothing);
}
