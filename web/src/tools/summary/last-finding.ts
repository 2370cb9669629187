import { html } from "lit";
import { sentence } from "../../base/reason.ts";
import { capitalised } from "../../model/narration/phrases.ts";
import type { Run } from "../../model/store/run.ts";
import { digestOf } from "../../model/summary/digest.ts";
import { findingOf } from "../../model/summary/findings.ts";
import { icon } from "../../views/widgets/icons.ts";

/** What the last step did to the workloads, in one line. */
export async function lastFinding(run: Run) {
  const { text, isGood } = findingOf((await digestOf(run, 1)).steps[0]);
  if (isGood === undefined) return undefined;
  return html`<strong class=${isGood ? "good" : "bad"}>
    ${icon(isGood ? "check" : "cross")} ${capitalised(sentence(text))}.
  </strong>`;
}
