import type { Subject } from "../../model/store/view-model.ts";
import type { Control } from "../../model/store/player.ts";

/** What a reader asks of a view. Views change nothing themselves. */
export type Intent =
  | Control
  | { type: "select"; subject?: Subject }
  | { type: "menu"; subject: Subject; anchor: Element }
  | { type: "skipToTimer" | "undo" | "redo" }
  | { type: "playThrough"; step: number }
  | { type: "branch"; branch: number };

/** An event listener that sends an intent up through every shadow root, as `sched-intent`. */
export function intend(intent: Intent): (event: Event) => void {
  return (event) => send(event.currentTarget as Element, intent);
}

export function send(from: Element, detail: Intent): void {
  from.dispatchEvent(new CustomEvent("sched-intent", { detail, bubbles: true, composed: true }));
}

export function openMenu(subject: Subject): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    event.stopPropagation();
    const anchor = event.currentTarget as Element;
    send(anchor, { type: "menu", subject, anchor });
  };
}
