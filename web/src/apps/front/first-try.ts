import { pageUrl } from "#site/places";
import { css, html, LitElement } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import cordon from "../../../../examples/cordon.yaml";
import "../embed/index.ts";
import type { MoveDetail, SchedScope } from "../embed/index.ts";
import { icon } from "../../views/widgets/icons.ts";
import { prefersStillness, theme } from "../../views/widgets/theme.ts";

/** The first screen: its children beside one thing to try, and the scheduler to try it on. */
@customElement("sched-first-try")
export class FirstTry extends LitElement {
  @state() private placed = false;
  @query("sched-scope") private scope!: SchedScope;

  override render() {
    return html`<div class="top">
        <slot></slot>
        <div class="invitation">
          <p>
            ${
              this.placed
                ? html`An event woke <b>train</b>, and it has a node.
                    <a href=${pageUrl("playground")}>Now build your own cluster.</a>`
                : html`The pod <b>train</b> needs 3 cpu, and the only node with room is cordoned.`
            }
          </p>
          <button class="primary" @click=${this.#uncordon}>
            ${icon("play")} ${this.placed ? "Watch it again" : "Uncordon node-c"}
          </button>
        </div>
      </div>
      <sched-scope
        .source=${cordon}
        playground=${pageUrl("playground")}
        @schedscope-move=${({ detail }: CustomEvent<MoveDetail>) => (this.placed = detail.last)}
      ></sched-scope>`;
  }

  #uncordon(): void {
    const { scope } = this;
    if (scope.getBoundingClientRect().bottom > innerHeight) {
      scope.scrollIntoView({ behavior: prefersStillness() ? "instant" : "smooth" });
    }
    // A figure that cannot start says so itself.
    scope.goTo(0).then(() => scope.play(), console.warn);
  }

  static override styles = [
    theme,
    css`
      .top {
        display: grid;
        align-items: end;
        gap: 0.8rem 1.5rem;
        padding-block: clamp(0.9rem, 3.5vh, 3rem) 1.1rem;
      }
      slot {
        display: block;
      }
      .invitation {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.5em 1em;
        padding: 0.8em 1em;
        border-radius: 8px;
        background: var(--accent-wash);
        font-size: 0.93rem;
        line-height: 1.4;
      }
      .invitation p {
        flex: 1 1 13em;
      }
      button {
        min-width: 12em;
        min-height: 2.6em;
      }
      .icon {
        fill: currentColor;
      }
      sched-scope {
        --sched-font: var(--page-font);
        --sched-font-size: clamp(0.82rem, 1.1vw, 0.95rem);
        margin: 0;
      }
      @media (min-width: 70em) {
        .top {
          grid-template-columns: 1fr 1fr;
        }
        sched-scope {
          --sched-height: 30em;
        }
      }
    `,
  ];
}
