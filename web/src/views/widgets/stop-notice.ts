import { html, nothing } from "lit";
import type { Store } from "../../model/store/store.ts";

/** Offers to stop a change that is taking long. A modal dialog draws its own: it covers the page's. */
export function stopNotice(store: Store) {
  const { progress = 0, stalled } = store.state;
  if (!stalled && progress <= 1000) return nothing;
  const what = stalled
    ? "Running a plugin's code, which may be in an endless loop…"
    : `Scheduling… ${progress.toLocaleString("en")} moves so far.`;
  return html`<p class="notice muted">
    ${what} <button type="button" @click=${() => store.cancel()}>Stop</button>
  </p>`;
}
