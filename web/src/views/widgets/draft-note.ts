import { html, nothing, type ReactiveControllerHost } from "lit";
import { drafts } from "../../model/editing/drafts.ts";

/** Stands beside every control that has a draft, from before anything is typed. */
export function draftNote(name: string) {
  if (!drafts.storage) return nothing;
  return drafts.isUnstored(name)
    ? html`<p class="bad small" role="alert">
        A reload will lose what you typed: it is too long, or this browser's storage is full or
        blocked.
      </p>`
    : html`<p class="muted small">
        All that you type or paste here is stored in this tab until you close it.
      </p>`;
}

/** For an element that shows a draft which others may write or discard. */
export function redrawWithDrafts(host: ReactiveControllerHost): void {
  const redraw = () => host.requestUpdate();
  host.addController({
    hostConnected() {
      drafts.listeners.add(redraw);
      redraw();
    },
    hostDisconnected: () => drafts.listeners.delete(redraw),
  });
}
