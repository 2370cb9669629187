import type { Intent } from "../../views/widgets/intent.ts";

type Shortcut = Intent | { type: "leavePresenter" };

/** What a key means to the page, unless the focused control has a use for it. */
export function shortcutFor(event: KeyboardEvent): Intent | undefined;
export function shortcutFor(event: KeyboardEvent, presenting: boolean): Shortcut | undefined;
export function shortcutFor(event: KeyboardEvent, presenting = false): Shortcut | undefined {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const path = event.composedPath().filter((target) => target instanceof HTMLElement);
  const focused = path[0];
  const typing =
    focused?.isContentEditable ||
    focused?.matches("textarea, input:not([type=range], [type=checkbox], [type=radio])");
  if (event.defaultPrevented || typing || altKey || path.some((part) => part.matches("dialog"))) {
    return undefined;
  }
  if (ctrlKey || metaKey) {
    return key.toLowerCase() === "z" ? { type: shiftKey ? "redo" : "undo" } : undefined;
  }
  // A presentation clicker sends the page keys, wherever the focus is.
  if (presenting && key === "PageDown") return { type: "step", direction: 1 };
  if (presenting && key === "PageUp") return { type: "step", direction: -1 };
  if (presenting && key === "Escape") return { type: "leavePresenter" };
  if (focused?.matches("select, input, [role=region]")) return undefined;
  if (key === "ArrowRight") return { type: "step", direction: 1 };
  if (key === "ArrowLeft") return { type: "step", direction: -1 };
  return key === " " && !focused?.matches("button, summary") ? { type: "toggle" } : undefined;
}
