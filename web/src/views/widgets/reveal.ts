import { prefersStillness } from "./theme.ts";

/** Scrolls to an inspector. Below a tall cluster, the answer to a click would be out of sight. */
export function reveal(inspector: Element | null): void {
  const top = inspector?.getBoundingClientRect().top ?? 0;
  if (top < 0.75 * innerHeight) return;
  scrollBy({ top: top - 0.5 * innerHeight, behavior: prefersStillness() ? "instant" : "smooth" });
}
