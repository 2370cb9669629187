import { html, nothing } from "lit";
import { AsyncDirective, directive } from "lit/async-directive.js";

/** More at one press would stall the page. */
const MOST_AT_ONCE = 200;

type Draw = (shown: number, button: unknown) => unknown;

class Folded extends AsyncDirective {
  #extra = 0;

  render(total: number, limit: number, draw: Draw): unknown {
    if (total <= limit) this.#extra = 0;
    const hidden = total - limit - this.#extra;
    const toggle = () => {
      this.#extra = hidden > 0 ? this.#extra + MOST_AT_ONCE : 0;
      this.setValue(this.render(total, limit, draw));
    };
    const button = html`<button class="link small" aria-expanded=${hidden <= 0} @click=${toggle}>
      ${hidden > 0 ? `and ${hidden.toLocaleString("en")} more` : "Show fewer"}
    </button>`;
    return draw(limit + this.#extra, total > limit ? button : nothing);
  }
}

/** Draws the first `limit` of `total` items, and a button that shows the others. */
export const folded = directive(Folded);
