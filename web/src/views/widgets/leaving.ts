import { drafts } from "../../model/editing/drafts.ts";

/**
 * Has the browser ask before the page is left or reloaded, whenever that would lose something.
 * An embed keeps no drafts, and never holds up somebody else's page.
 */
export function askBeforeLosing(wouldLose: () => boolean): void {
  if (!drafts.storage) return;
  addEventListener("beforeunload", (event) => {
    if (wouldLose()) event.preventDefault();
  });
}
