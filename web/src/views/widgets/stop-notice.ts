import { html, nothing } from "lit";
import { figure } from "../../base/numbers.ts";
import { sentencesIn } from "../../base/reason.ts";
import type { Store } from "../../model/store/store.ts";
import english from "./stop-notice.txt";

const say = sentencesIn(english);

/** Offers to stop a change that is taking long. A modal dialog draws its own: it covers the page's. */
export function stopNotice(store: Store) {
  const { progress = 0, stalled } = store.state;
  if (!stalled && progress <= 1000) return nothing;
  const what = stalled
    ? say("StopNotice.Stalled")
    : say("StopNotice.Progress", { moves: figure(progress) });
  return html`<p class="notice muted">
    ${what} <button type="button" @click=${() => store.cancel()}>${say("StopNotice.Stop")}</button>
  </p>`;
}
