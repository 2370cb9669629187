import { css, html, LitElement } from "lit";
import { customElement, query, state } from "lit/decorators.js";

import { theme } from "./theme.ts";

export interface Choice {
  label: string;
  /** Shown below the label. */
  command?: string;
}

/** A pop-up menu. */
@customElement("sched-menu")
export class Menu extends LitElement {
  @state() private items: Choice[] = [];
  @state() private label = "";
  @query("[popover]") private menu!: HTMLElement;
  #anchor: Element | undefined;
  #settle: ((index?: number) => void) | undefined;

  /** Resolves with the index of the item that the reader chose, if any. `box` is where `anchor` was pressed. */
  async choose(
    label: string,
    items: Choice[],
    anchor: Element,
    box = anchor.getBoundingClientRect(),
  ): Promise<number | undefined> {
    this.#settle?.();
    this.#anchor = anchor;
    Object.assign(this, { label, items });
    await this.updateComplete;
    this.menu.showPopover();
    this.#placeBy(box);
    this.menu.querySelector("button")?.focus();
    // The browser's own light dismiss would also close it as the right click that opened it ends.
    document.addEventListener("pointerdown", this.#onPointerDown);
    return new Promise((resolve) => (this.#settle = resolve));
  }

  override render() {
    return html`<div
      popover="manual"
      role="menu"
      aria-label=${this.label}
      @keydown=${this.#onKey}
      @contextmenu=${(event: Event) => event.preventDefault()}
    >
      ${this.items.map(
        ({ label, command }, index) =>
          html`<button
            role="menuitem"
            class="plain"
            tabindex="-1"
            @click=${({ detail }: MouseEvent) => {
              // The menu can open under the pointer, between the two clicks of a double click.
              if (detail > 1) return;
              this.#settle?.(index);
              this.#close();
            }}
          >
            <span>${label}</span>

            ${command && html`<code class="muted">${command}</code>`}
          </button>`,
      )}
    </div>`;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    document.removeEventListener("pointerdown", this.#onPointerDown);
  }

  readonly #onPointerDown = (event: Event): void => {
    if (!event.composedPath().includes(this)) this.#close();
  };

  #close(): void {
    this.#settle?.();
    document.removeEventListener("pointerdown", this.#onPointerDown);
    this.menu.hidePopover();
    (this.#anchor as HTMLElement | SVGElement | undefined)?.focus({ preventScroll: true });
  }

  #placeBy(anchor: DOMRect): void {
    const { offsetWidth: width, offsetHeight: height, style } = this.menu;
    const within = (at: number, room: number) => `${Math.max(8, Math.min(at, room - 8))}px`;
    const room = document.documentElement.clientWidth - width;
    style.left = within(anchor.left < room ? anchor.left : anchor.right - width, room);
    style.top = within(anchor.bottom + 4, innerHeight - height);
  }

  #onKey(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Tab" || event.key === "Escape") return this.#close();
    const buttons = [...this.menu.querySelectorAll("button")];
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    buttons.at(to % buttons.length)?.focus();
  }

  static override styles = [
    theme,
    css`
      [popover] {
        inset: auto;
        width: max-content;
        min-width: 14em;
        max-width: min(27em, 100vw - 16px);
        max-height: calc(100vh - 16px);
        margin: 0;
        padding: 0.35em;
        border: 1px solid var(--rule);
        border-radius: 8px;
        background: var(--paper);
        color: inherit;
        box-shadow: 0 8px 28px light-dark(#0002, #0009);
      }
      button {
        flex-direction: column;
        align-items: flex-start;
        gap: 0.1em;
        width: 100%;
        padding-block: 0.35em;
        text-align: left;
        overflow-wrap: anywhere;
      }
      button:focus-visible {
        outline-offset: -2px;
      }
      code {
        font-size: 0.8em;
      }
    `,
  ];
}
