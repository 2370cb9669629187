import { html, nothing } from "lit";
import type { State } from "../../model/store/store.ts";

export function problemText(problem: string | undefined) {
  return problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing;
}

/** A store's crash, and `problem` or else its failure. The caller imports `crash-notice.ts`. */
export function storeProblems({ crash, failure }: State, problem: string) {
  const other = problem || failure;
  const kept = failure
    ? "Your work is kept, but this moment cannot be shown."
    : "Nothing of your work is lost.";
  return html`${crash && html`<sched-crash .crash=${crash}>${kept}</sched-crash>`}
  ${other === crash?.message ? nothing : problemText(other)}`;
}
