import { html, nothing } from "lit";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { State } from "../../model/store/store.ts";
import english from "./problem.txt";

const reason = reasonsIn(english);

export function problemText(problem: string | undefined) {
  return problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing;
}

/** A store's crash, and `problem` or else its failure. The caller imports `crash-notice.ts`. */
export function storeProblems({ crash, failure }: State, problem: string) {
  const other = problem || failure;
  const kept = sentence(reason(failure ? "Recovery.MomentNotShown" : "Recovery.NothingLost"));
  return html`${crash && html`<sched-crash .crash=${crash}>${kept}</sched-crash>`}
  ${other === crash?.message ? nothing : problemText(other)}`;
}
