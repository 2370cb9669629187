import type { ReactiveController, ReactiveControllerHost } from "lit";

type Focusable = HTMLElement | SVGElement;

/**
 * When the focused element inside the host goes away, gives the focus to what was around it.
 * A browser would drop it on the body, and the keyboard would start again from the top.
 */
export class FocusKeeper implements ReactiveController {
  readonly #host: HTMLElement;
  /** The element that was last seen to have the focus, and its ancestors within the host. */
  #trail: Focusable[] = [];

  constructor(host: ReactiveControllerHost & HTMLElement) {
    this.#host = host;
    host.addController(this);
    // A part of the host may redraw itself in answer to these.
    for (const type of ["click", "keydown"]) host.addEventListener(type, () => this.#watch(), true);
  }

  hostUpdate(): void {
    this.#watch();
  }

  #watch(): void {
    const trail = trailOfFocus(this.#host);
    if (trail.length === 0) return;
    this.#trail = trail;
    requestAnimationFrame(() => this.#restore());
  }

  #restore(): void {
    const [lost, ...around] = this.#trail;
    // If it is still there, the user has moved the focus away on purpose.
    if (document.activeElement !== document.body || isShown(lost)) return;
    const heir = around.find(isShown);
    if (!heir) return;
    if (heir.tabIndex < 0 && !heir.hasAttribute("tabindex")) {
      heir.tabIndex = -1;
      heir.addEventListener("blur", () => heir.removeAttribute("tabindex"), { once: true });
    }
    heir.focus({ preventScroll: true });
  }
}

function trailOfFocus({ shadowRoot }: HTMLElement): Focusable[] {
  const trail: Focusable[] = [];
  for (let root = shadowRoot; root?.activeElement; root = root.activeElement.shadowRoot) {
    const inRoot: Focusable[] = [];
    for (let part: Element | null = root.activeElement; part; part = part.parentElement) {
      inRoot.push(part as Focusable);
    }
    trail.unshift(...inRoot);
  }
  return trail;
}

function isShown(element: Element): boolean {
  return element.getClientRects().length > 0;
}
