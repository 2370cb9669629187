import { css, html, LitElement } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { download } from "../../views/widgets/download.ts";
import { theme } from "../../views/widgets/theme.ts";

export interface Offer {
  label: string;
  take: () => unknown;
  /** Said afterwards, where nothing else shows that it has worked. */
  done?: string;
}

export const toCopy = (label: string, text: () => string | Promise<string>): Offer => ({
  label,
  take: async () => navigator.clipboard.writeText(await text()),
  done: "Copied.",
});

export const svgOffers = (name: string, svg: () => Promise<string>): Offer[] => [
  toCopy("Copy SVG", svg),
  { label: "Download SVG", take: async () => download(`${name}.svg`, await svg()) },
];

/** A line of buttons that each give the reader something, and what came of the last. */
@customElement("sched-offers")
export class Offers extends LitElement {
  @property({ attribute: false }) offers: Offer[] = [];
  @property({ type: Boolean }) unavailable = false;
  @state() private outcome = "";

  override render() {
    const button = (offer: Offer) =>
      html`<button aria-disabled=${this.unavailable} @click=${() => this.#take(offer)}>
        ${offer.label}
      </button>`;
    return html`<slot></slot>${this.offers.map(button)}<span role="status">${this.outcome}</span>`;
  }

  async #take({ take, done = "" }: Offer): Promise<void> {
    this.outcome = "";
    if (this.unavailable) return;
    try {
      await take();
      this.outcome = done;
    } catch (error) {
      this.outcome = `That failed: ${(error as Error).message}`;
    }
  }

  static override styles = [
    theme,
    css`
      :host {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.5em;
      }
    `,
  ];
}
