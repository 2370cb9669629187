import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import type { Scenario } from "../../engine/scenario.ts";
import { EXAMPLE_GROUPS } from "../../model/examples/scenarios.ts";
import type { Store } from "../../model/store/store.ts";
import { dialogStyles } from "../../views/widgets/dialog.ts";
import { theme } from "../../views/widgets/theme.ts";
import { type Example, thumbnailOf, thumbnailStyles } from "./thumbnail.ts";

export type Chosen = Scenario | "empty" | "largest";

const EXAMPLES = EXAMPLE_GROUPS.flatMap(({ examples }) => examples);

/** The examples, grouped by idea. Each is played and drawn when it first scrolls into sight. */
@customElement("sched-example-chooser")
export class ExampleChooser extends LitElement {
  @state() private store: Store | undefined;
  @query("dialog") private dialog!: HTMLDialogElement;
  readonly #thumbnails = new Map<Example, TemplateResult | undefined>();
  readonly #inSight = new Set<Example>();
  #isDrawing = false;
  #chosen: Chosen | undefined;

  /** Resolves when the dialog closes, with what the reader chose, if anything. */
  async choose(store: Store): Promise<Chosen | undefined> {
    this.store = store;
    this.#chosen = undefined;
    await this.updateComplete;
    const cards = [...this.renderRoot.querySelectorAll<HTMLElement>(".card")];
    const watcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        const example = EXAMPLES[cards.indexOf(target as HTMLElement)];
        if (isIntersecting) this.#inSight.add(example);
        else this.#inSight.delete(example);
      }
      void this.#drawThoseInSight(store);
    });
    for (const card of cards) watcher.observe(card);
    this.dialog.showModal();
    (cards.find((card) => card.ariaCurrent === "true") ?? cards[0]).focus();
    await new Promise((closed) => this.dialog.addEventListener("close", closed, { once: true }));
    watcher.disconnect();
    this.#inSight.clear();
    this.store = undefined;
    return this.#chosen;
  }

  override render() {
    if (!this.store) return nothing;
    const { title } = this.store.scenario;
    return html`<dialog aria-labelledby="title">
      <form method="dialog">
        <div class="head">
          <h2 id="title">Examples</h2>
          <div class="ideas small" role="group" aria-label="Go to an idea">
            ${EXAMPLE_GROUPS.map(
              ({ idea }, index) =>
                html`<button type="button" class="link" @click=${() => this.#goTo(index)}>
                  ${idea}
                </button>`,
            )}
          </div>
        </div>
        <div class="body">
          ${EXAMPLE_GROUPS.map(
            ({ idea, examples }, index) =>
              html`<div role="group" class="group" aria-labelledby="idea-${index}">
                <h3 id="idea-${index}">${idea}</h3>
                <div class="cards">${examples.map((example) => this.#card(example, title))}</div>
              </div>`,
          )}
        </div>
        <div class="foot">
          <button @click=${() => (this.#chosen = "empty")}>An empty cluster</button>
          <button @click=${() => (this.#chosen = "largest")}>The largest cluster</button>
          <button class="close">Close</button>
        </div>
      </form>
    </dialog>`;
  }

  #card(example: Example, openTitle: string | undefined) {
    const { scenario } = example;
    return html`<button
      class="card plain"
      aria-current=${scenario.title === openTitle}
      @click=${() => (this.#chosen = scenario)}
    >
      <span class="thumbnail">${this.#thumbnails.get(example)}</span>
      <span class="title">${scenario.title}</span>
    </button>`;
  }

  #goTo(index: number): void {
    const group = this.renderRoot.querySelectorAll(".group")[index];
    group.scrollIntoView();
    group.querySelector("button")?.focus({ preventScroll: true });
  }

  /** One at a time, so that the engine is soon free for the example that the reader picks. */
  async #drawThoseInSight(store: Store): Promise<void> {
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    const next = () => EXAMPLES.find((one) => this.#inSight.has(one) && !this.#thumbnails.has(one));
    for (let example = next(); example; example = next()) {
      // A card works without its picture, and the store tells of an engine that has stopped.
      this.#thumbnails.set(example, await thumbnailOf(example, store).catch(() => undefined));
      this.requestUpdate();
    }
    this.#isDrawing = false;
  }

  static override styles = [
    theme,
    dialogStyles,
    thumbnailStyles,
    css`
      dialog {
        width: min(84em, 100vw - 16px);
        margin-top: 3dvh;
      }
      form {
        max-height: 94dvh;
      }
      .head {
        display: flex;
        flex-wrap: wrap;
        align-items: baseline;
        gap: 0.1em 1.8em;
        padding: 0.8em 1.2em 0.6em;
        border-bottom: 1px solid var(--rule);
      }
      h2 {
        padding: 0;
      }
      .ideas {
        display: flex;
        flex-wrap: wrap;
        gap: 0 1.3em;
      }
      .body {
        gap: 0;
        padding-top: 0;
      }
      h3 {
        padding-block: 0.9em 0.3em;
      }
      .cards {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(min(100%, 18em), 1fr));
        gap: 0.2em;
        margin-inline: -0.45em;
      }
      .card {
        flex-direction: column;
        align-items: stretch;
        justify-content: start;
        gap: 0.35em;
        padding: 0.45em;
        border-radius: 10px;
        line-height: 1.3;
        text-align: start;
        scroll-margin-top: 2.6em;
      }
      .card[aria-current="true"] {
        font-weight: 600;
      }
      .card:focus-visible {
        outline-offset: -2px;
      }
      [aria-current="true"] .thumbnail {
        border-color: var(--accent);
        box-shadow: 0 0 0 1px var(--accent);
      }
      .foot {
        padding-block: 0.6em;
      }
      .close {
        margin-left: auto;
      }
      /* The list of ideas would leave no room for the examples. */
      @media (max-width: 40em), (max-height: 30em) {
        .ideas {
          display: none;
        }
        .foot {
          justify-content: start;
          gap: 0.4em;
          font-size: var(--small);
        }
        .close {
          position: absolute;
          inset: 0.8em 1.2em auto auto;
        }
      }
    `,
  ];
}
