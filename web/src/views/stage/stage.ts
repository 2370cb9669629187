import { css, html, type LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { sentence, sentencesIn } from "../../base/reason.ts";
import { releaseLabel, switchedGates } from "../../model/store/release-words.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import { showsQueue } from "../picture/draw.ts";
import { prefersStillness, theme } from "../widgets/theme.ts";
import "./picture-element.ts";
import type { Picture } from "./picture-element.ts";
import { type Drag, dragPod, holdPage } from "./pointing.ts";
import { Translated } from "../widgets/translated.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

/** The picture of a run's present position, and the ways to ask it questions. */
@customElement("sched-stage")
export class Stage extends Translated {
  @property({ attribute: false }) viewModel!: ViewModel;
  /** Simulated milliseconds, for the countdowns. */
  @property({ attribute: false }) clock = 0;
  @property({ attribute: false }) speed = 1;
  @property({ type: Boolean }) editable = false;
  @property({ attribute: false }) layers?: readonly string[];
  @property({ attribute: false }) queue?: boolean;
  @property({ type: Boolean }) hidesVerdicts = false;
  @property({ attribute: false }) lit = "";
  /** For a column of prose: no line of tools above the picture. */
  @property({ type: Boolean, reflect: true }) compact = false;
  @state() private search = "";
  /** The reader's own choice, over `queue`. */
  @state() wantsQueue?: boolean;
  @state() private question?: Drag;
  @query("sched-picture") private picture!: Picture;

  override render() {
    const { scene, inspected, run } = this.viewModel;
    const { nodes, pods } = scene.view;
    const isSearchable = nodes.length > 9 || pods.length > 40;
    const queue = this.wantsQueue ?? this.queue;
    const hasQueue = showsQueue(scene, { queue, layers: this.layers });
    const question = this.hidesVerdicts ? undefined : this.question;
    const tools = html`<div class="tools">
      ${
        this.compact
          ? nothing
          : html`<button aria-pressed=${hasQueue} @click=${() => (this.wantsQueue = !hasQueue)}>
              ${say("Stage.Queue")}
            </button>`
      }
      ${
        nodes.length && pods.length && !this.hidesVerdicts
          ? html`<button
              class=${this.compact ? "link" : ""}
              aria-expanded=${!!question}
              @click=${this.#toggleQuestion}
            >
              ${say("Stage.Ask")}
            </button>`
          : nothing
      }
      ${
        isSearchable
          ? html`<input
              type="search"
              aria-label=${say("Stage.Find")}
              placeholder=${say("Stage.Find")}
              .value=${this.search}
              @input=${(event: Event) => (this.search = (event.target as HTMLInputElement).value)}
            />`
          : nothing
      }
      <span class="release muted" title=${sentence(switchedGates(run.release)) || nothing}>
        ${sentence(releaseLabel(run.release))}
      </span>
      <slot name="tools"></slot>
    </div>`;
    return html`
      ${this.compact ? nothing : tools}
      <sched-picture
        interactive
        ?editable=${this.editable}
        .scene=${scene}
        .clock=${this.clock}
        .speed=${this.speed}
        .layers=${this.layers}
        .queue=${queue}
        .hidesVerdicts=${this.hidesVerdicts}
        .search=${isSearchable ? this.search.trim() : ""}
        .lit=${question?.node ?? this.lit}
        .selected=${inspected?.pinned ? inspected.subject : undefined}
        @touchmove=${{ handleEvent: holdPage, passive: false }}
        @pointerdown=${(event: PointerEvent) => dragPod(event, (drag) => void (drag.node && this.#ask(drag)))}
      ></sched-picture>
      ${this.compact ? tools : nothing}
      ${
        question
          ? html`<sched-question
              .viewModel=${this.viewModel}
              .pod=${question.pod}
              .node=${question.node}
              @sched-question=${({ detail }: CustomEvent<Drag | undefined>) => this.#change(detail)}
            ></sched-question>`
          : nothing
      }
    `;
  }

  override willUpdate(changed: PropertyValues<this>): void {
    const before = changed.get("viewModel")?.run.scenario;
    if (before && before.title !== this.viewModel.run.scenario.title) {
      this.wantsQueue = this.question = undefined;
      this.search = "";
    }
  }

  override async getUpdateComplete(): Promise<boolean> {
    const isDone = await super.getUpdateComplete();
    await this.picture.updateComplete;
    return isDone;
  }

  /** Scrolls to a pod that is out of sight. One that is not drawn is searched for. */
  async revealPod(key: string): Promise<void> {
    await this.updateComplete;
    if (!this.picture.find(`pod ${key}`)) this.search = key;
    await this.updateComplete;
    const pod = this.picture.find(`pod ${key}`);
    // Its box, since the pod itself may still be on its way there.
    const place = pod?.closest("[role=group]") ?? this;
    const { top, bottom } = place.getBoundingClientRect();
    if (top >= 0 && bottom < 0.8 * innerHeight) return;
    place.scrollIntoView({ block: "center", behavior: prefersStillness() ? "instant" : "smooth" });
  }

  readonly #toggleQuestion = async () => {
    if (this.question) return this.#change();
    const { focus, view } = this.viewModel.scene;
    await this.#ask({ pod: (focus?.pod ?? view.pods[0]).key, node: view.nodes[0].name });
    await this.updateComplete;
    const form = this.renderRoot.querySelector<LitElement>("sched-question");
    await form?.updateComplete;
    form?.renderRoot.querySelector("select")?.focus();
  };

  #change(question?: Drag): void {
    this.question = question;
    if (!question) this.renderRoot.querySelector<HTMLElement>("[aria-expanded]")?.focus();
  }

  #ask(question: Drag): Promise<unknown> {
    this.question = question;
    // Few readers ask, so a figure fetches this only then.
    return import("./question.ts");
  }

  static override styles = [
    theme,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        align-content: start;
        gap: 0.6em;
        padding-bottom: 0.9em;
      }
      :host([compact]) {
        gap: 0.1em;
        padding-bottom: 0;
      }
      .tools {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.4em;
        font-size: var(--small);
      }
      :host([compact]) .tools {
        justify-content: end;
        gap: 0 min(1em, 2cqw);
      }
      .release {
        margin-left: 0.4em;
      }
      :host([compact]) .release {
        order: -1;
        margin: 0 auto 0 0;
      }
      :host([compact]) ::slotted(*) {
        margin-left: 0;
      }
      [aria-pressed="true"],
      [aria-expanded="true"]:not(.link) {
        border-color: var(--accent);
        background: var(--accent-wash);
        font-weight: 600;
      }
      ::slotted(*) {
        margin-left: auto;
      }
    `,
  ];
}
