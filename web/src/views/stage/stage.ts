import { css, html, LitElement, nothing, render, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { NodeView, PodView } from "../../engine/protocol.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import { answerStyles } from "../widgets/answer.ts";
import { paged } from "../widgets/pager.ts";
import { prefersStillness, theme } from "../widgets/theme.ts";
import { chipStyles } from "./chip.ts";
import { chipOf, chipPlaces, moveChips } from "./motion.ts";
import { nodeCards, nodeStyles, nodeTiles, strays } from "./nodes.ts";
import { queues, queueStyles } from "./queues.ts";
import { sceneOf, type Scene } from "./scene.ts";
import { fitSignal, sendEvent, wires, wireStyles } from "./wires.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const MOST_CARDS = 24;
const TILES_PER_PAGE = 400;

/** The queues and the cluster, with the pods and events that travel between them. */
@customElement("sched-stage")
export class Stage extends LitElement {
  @property({ attribute: false }) viewModel!: ViewModel;
  /** Simulated milliseconds, for the countdowns. */
  @property({ attribute: false }) clock = 0;
  @property({ attribute: false }) speed = 1;
  @property({ type: Boolean }) editable = false;
  @state() private search = "";
  @state() private page = 0;
  @query(".stage") private stage!: HTMLElement;

  #scene!: Scene;
  #focusedPod: string | undefined;
  #places: ReturnType<typeof chipPlaces> | undefined;
  readonly #resizes = new ResizeObserver(() => this.#drawWires());

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("viewModel") && !changed.has("editable")) return;
    const before = changed.get("viewModel");
    this.#focusedPod = (this.shadowRoot?.activeElement as HTMLElement | null)?.dataset.pod;
    this.#scene = sceneOf(this.viewModel, this.editable);
    this.#places = before && before.now !== this.viewModel.now ? chipPlaces(this.stage) : undefined;
  }

  override render() {
    const { view } = this.viewModel;
    const searchable = view.nodes.length > 12 || view.pods.length > 40;
    const search = searchable ? this.search.trim() : "";
    const pods = search ? view.pods.filter((pod) => matches(pod, search)) : view.pods;
    return html`<div class="stage">
      <section class="queue" aria-labelledby="queue">
        <div class="heading"><h2 id="queue" class="eyebrow">Scheduling queue</h2></div>
        ${queues(this.#scene, pods, this.clock)}
      </section>
      <section class="cluster" aria-labelledby="cluster">
        <div class="heading">
          <h2 id="cluster" class="eyebrow">Cluster</h2>
          <span class="census muted small"> ${sentence(sizeOf(view))} </span>
          ${
            searchable
              ? html`<input
                  type="search"
                  class="small"
                  aria-label="Find a node or pod"
                  placeholder="Find a node or pod"
                  .value=${this.search}
                  @input=${(event: Event) => (this.search = (event.target as HTMLInputElement).value)}
                />`
              : nothing
          }
          <slot name="tools"></slot>
        </div>
        ${guard([this.#scene, search, this.page], () => this.#cluster(pods, search))}
      </section>
      <div class="wires"></div>
    </div>`;
  }

  override updated(changed: PropertyValues<this>): void {
    if (changed.size === 1 && changed.has("clock")) return;
    const places = this.#places;
    this.#places = undefined;
    if (this.#focusedPod) chipOf(this.stage, this.#focusedPod)?.focus({ preventScroll: true });
    this.#focusedPod = undefined;
    this.#drawWires();
    if (!places) return;
    moveChips(this.stage, places, 550 / Math.max(1, this.speed));
    if (this.#scene.event) sendEvent(this.stage, 800 / Math.max(1, this.speed));
  }

  /** Scrolls to a pod that is out of sight, or to its node or the queue if the pod is not drawn. */
  async revealPod(key: string): Promise<void> {
    const { nodes, pods } = this.viewModel.view;
    const node = pods.find((pod) => pod.key === key)?.node ?? "";
    // A tile does not show its pods.
    if (node && nodes.length > MOST_CARDS) this.search = key;
    await this.updateComplete;
    const chip = chipOf(this.stage, key);
    // Its box, since the chip itself may still be on its way there.
    const holder = node ? `[data-node="${CSS.escape(node)}"]` : "#queue";
    const place = chip?.parentElement ?? this.stage.querySelector(holder);
    const { top = 0, bottom = 0 } = place?.getBoundingClientRect() ?? {};
    if (top >= 0 && bottom < 0.8 * innerHeight) return;
    place?.scrollIntoView({ block: "center", behavior: prefersStillness() ? "instant" : "smooth" });
  }

  #cluster(pods: PodView[], search: string) {
    const scene = this.#scene;
    const { view } = this.viewModel;
    const hosts = new Set(pods.map(({ node }) => node));
    const nodes = view.nodes
      .filter(({ name }) => !search || name.includes(search) || hosts.has(name))
      .sort(byZone);
    const { shown, controls } = paged(nodes, TILES_PER_PAGE, this.page, "nodes", (page) => {
      this.page = page;
    });
    const names = new Set(view.nodes.map(({ name }) => name));
    const lost = pods.filter(({ node }) => node && !names.has(node));
    const unplaced = (wanted: string) => pods.filter((pod) => !pod.node && pod.state === wanted);
    return html`
      ${
        nodes.length > MOST_CARDS
          ? html`${nodeTiles(scene, shown)}
              <p class="muted small">
                Each tile is a node, filled as far as its cpu is requested. Search to see its pods.
              </p>`
          : nodeCards(scene, nodes, pods)
      }
      ${
        nodes.length
          ? controls
          : html`<p class="empty muted">${search ? "No node matches." : "There are no nodes."}</p>`
      }
      ${strays(scene, "On a node that does not exist", lost)}
      ${strays(scene, "Not for this scheduler", unplaced("Ignored"))}
      ${strays(scene, "Finished", unplaced("Finished"))}
    `;
  }

  #drawWires(): void {
    const layer = this.renderRoot.querySelector<HTMLElement>(".wires");
    if (!layer) return;
    render(wires(this.stage, this.#scene), layer);
    fitSignal(this.stage);
  }

  static override styles = [
    theme,
    chipStyles,
    answerStyles,
    queueStyles,
    nodeStyles,
    wireStyles,
    css`
      :host {
        container-type: inline-size;
      }
      .stage {
        position: relative;
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 1em 3.2em;
        padding: 0 1em 1.6em 0;
      }
      @container (min-width: 50em) {
        .stage {
          grid-template-columns: clamp(27em, 41%, 37em) minmax(0, 1fr);
          padding-right: 0;
        }
      }
      .heading {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.3em 0.8em;
        min-height: 2.2em;
        margin-bottom: 0.5em;
      }
      .census {
        margin-right: auto;
      }
      .empty {
        padding: 3em 1em;
        border: 1px dashed var(--edge);
        border-radius: 8px;
        text-align: center;
      }
    `,
  ];
}

function matches({ key, node }: PodView, search: string): boolean {
  return key.includes(search) || !!node?.includes(search);
}

function byZone({ zone: a = "" }: NodeView, { zone: b = "" }: NodeView): number {
  return a < b ? -1 : Number(a > b);
}

function sizeOf({ nodes, pods }: ViewModel["view"]): Reason {
  const placed = pods.filter((pod) => pod.state === "Bound" && !pod.terminating);
  return reason("Stage.Size", {
    nodes: reason("Count.Nodes", { count: nodes.length }),
    pods: reason("Count.Pods", { count: placed.length }),
  });
}
