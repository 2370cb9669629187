import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { LargeOverview } from "../../engine/large-protocol.ts";
import { tableStyles } from "../../views/widgets/table.ts";
import { send } from "../../views/widgets/intent.ts";
import { measure } from "../../views/widgets/measure.ts";
import { theme } from "../../views/widgets/theme.ts";
import { Grid, type Band } from "./grid.ts";
import { loadLayer, verdictLayer, type Layer } from "./layers.ts";
import { podsIn, zoneTable } from "./zone-table.ts";
import type { AttemptRecord } from "../../engine/trace.ts";
import { countOfNodes, countOfPods } from "../../base/numbers.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** A cell for each node, by zone. The legend's swatches give the canvases their colours. */
@customElement("sched-heat-map")
export class HeatMap extends LitElement {
  @property({ attribute: false }) overview!: LargeOverview;
  /** What the colours show: the load of a resource, or an attempt's verdicts. */
  @property({ attribute: false }) shows: string | AttemptRecord = "cpu";
  /** The name of the node to ring. */
  @property({ attribute: false }) marked: string | undefined;
  @state() private width = 0;
  /** The node under the pointer, or the one that the keys have reached. */
  @state() private cursor: number | undefined;
  @state() private tabled = false;
  #grid!: Grid;
  #layer!: Layer;
  #painted = false;

  readonly #resizes = new ResizeObserver(([{ contentRect }]) => (this.width = contentRect.width));
  readonly #recolour = () => this.#paint();
  readonly #themeChoices = new MutationObserver(this.#recolour);
  readonly #systemTheme = matchMedia("(prefers-color-scheme: dark)");

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
    this.#themeChoices.observe(document.documentElement, { attributes: true });
    this.#systemTheme.addEventListener("change", this.#recolour);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#themeChoices.disconnect();
    this.#systemTheme.removeEventListener("change", this.#recolour);
  }

  /** The first drawing gets a task of its own, since the view around it fills most of one. */
  protected override async scheduleUpdate(): Promise<void> {
    if (!this.hasUpdated) await new Promise((resolve) => setTimeout(resolve));
    await super.scheduleUpdate();
  }

  override willUpdate(changed: PropertyValues): void {
    if (!["overview", "shows", "width"].some((name) => changed.has(name))) return;
    const { overview, shows } = this;
    this.#grid = new Grid(overview, this.width || this.clientWidth);
    this.#layer =
      typeof shows === "string" ? loadLayer(overview, shows) : verdictLayer(overview, shows);
    this.#painted = false;
    if ((this.cursor ?? 0) >= overview.names.length) this.cursor = undefined;
  }

  override render() {
    const { title, shades } = this.#layer;
    const marked = this.overview.names.indexOf(this.marked ?? "");
    return html`<ul class="legend small" aria-label="Legend">
        <li class="muted">${title}</li>
        ${shades.map(({ label, hue, depth = 0 }) => html`<li><span class="swatch shade ${hue}" ${measure("depth", depth)}></span>${label}</li>`)}
        <li><span class="swatch barred empty"></span>tainted or cordoned</li>
      </ul>
      <div
        class="map"
        role="application"
        aria-roledescription="heat map"
        aria-label="Nodes by zone. The arrow keys move, and Enter inspects."
        tabindex="0"
        ${measure("cell", this.#grid.cell)}
        @keydown=${this.#onKey}
        @blur=${() => (this.cursor = undefined)}
        @pointerleave=${() => (this.cursor = undefined)}
      >
        ${this.#grid.bands.map((band) => this.#band(band, marked))}
      </div>
      <div class="foot small">
        <p role="status">${this.#readout()}</p>
        <button
          class="link"
          aria-expanded=${this.tabled}
          @click=${() => (this.tabled = !this.tabled)}
        >
          The map as a table
        </button>
      </div>
      ${this.tabled ? zoneTable(this.overview, this.#grid.bands, this.#layer) : nothing}`;
  }

  override updated(): void {
    if (!this.#painted) this.#paint();
  }

  #band(band: Band, marked: number) {
    const grid = this.#grid;
    const point = ({ offsetX, offsetY }: MouseEvent) =>
      (this.cursor = grid.nodeAt(band, offsetX, offsetY));
    const ring = (node: number, kind: string) => {
      if (node < band.first || node >= band.first + band.nodes) return nothing;
      const { x, y } = grid.cornerOf(band, node);
      return html`<span class="ring ${kind}" ${measure("x", x)} ${measure("y", y)}></span>`;
    };
    return html`<p class="small">
        <b>${band.name}</b>
        <span class="muted">
          ${sentence(reason("LargeView.Zone", { nodes: countOfNodes(band.nodes), pods: countOfPods(podsIn(this.overview, band)) }))}
        </span>
      </p>
      <div class="band" ${measure("columns", grid.columns)} ${measure("rows", grid.rowsOf(band))}>
        <canvas
          @pointermove=${point}
          @click=${(event: MouseEvent) => this.#inspect(point(event))}
        ></canvas>
        ${ring(marked, "marked")}${ring(this.cursor ?? -1, "")}
      </div>`;
  }

  #readout() {
    const { cursor, overview, shows } = this;
    if (cursor === undefined)
      return html`<span class="muted">Point at a node, or click to inspect it.</span>`;
    const facts = [
      sentence(countOfPods(overview.podCounts[cursor])),
      ...Object.entries(overview.load)
        .filter(([resource, percents]) => resource !== "pods" && percents[cursor] >= 0)
        .map(([resource, percents]) => `${resource} ${percents[cursor]}%`),
      overview.barred[cursor] && "tainted or cordoned",
      typeof shows !== "string" && this.#layer.shades[this.#layer.cells[cursor]].label,
    ];
    return html`<b>${overview.names[cursor]}</b>: ${facts.filter(Boolean).join(", ")}`;
  }

  #onKey(event: KeyboardEvent): void {
    if (this.overview.names.length === 0) return;
    const next = this.#grid.after(event.key, this.cursor ?? 0);
    if (event.key === "Enter" || event.key === " ") this.#inspect(this.cursor);
    else if (next === undefined) return;
    else this.cursor = this.cursor === undefined && event.key.startsWith("Arrow") ? 0 : next;
    event.preventDefault();
  }

  #inspect(node: number | undefined): void {
    if (node === undefined) return;
    send(this, { type: "select", subject: { kind: "Node", key: this.overview.names[node] } });
  }

  #paint(): void {
    if (!this.hasUpdated) return;
    this.#painted = true;
    const swatches = [...this.renderRoot.querySelectorAll(".shade")];
    const colours = swatches.map((swatch) => getComputedStyle(swatch).backgroundColor);
    const ink = getComputedStyle(this).color;
    const { bands, cell, columns } = this.#grid;
    const scale = Math.ceil(devicePixelRatio);
    const dot = cell % 2 ? 2 : cell > 8 ? 3 : 1;
    this.renderRoot.querySelectorAll("canvas").forEach((canvas, index) => {
      const band = bands[index];
      canvas.width = columns * cell * scale;
      canvas.height = this.#grid.rowsOf(band) * cell * scale;
      const pen = canvas.getContext("2d");
      if (!pen) return;
      pen.scale(scale, scale);
      // Setting a colour costs more than filling a cell, so it is done once for each.
      const fill = (colour: string, size: number, has: (node: number) => unknown) => {
        pen.fillStyle = colour;
        const inset = Math.floor((cell - 1 - size) / 2);
        for (let node = band.first; node < band.first + band.nodes; node++) {
          if (!has(node)) continue;
          const { x, y } = this.#grid.cornerOf(band, node);
          pen.fillRect(x + inset, y + inset, size, size);
        }
      };
      colours.forEach((colour, shade) =>
        fill(colour, cell - 1, (node) => this.#layer.cells[node] === shade),
      );
      fill(ink, dot, (node) => this.overview.barred[node]);
    });
  }

  static override styles = [
    theme,
    tableStyles,
    css`
      .legend {
        display: flex;
        flex-wrap: wrap;
        gap: 0.1em 0.75em;
      }
      .legend li {
        display: flex;
        align-items: center;
        gap: 0.25em;
        overflow-wrap: anywhere;
      }
      .swatch {
        display: grid;
        flex: none;
        place-content: center;
        width: 11px;
        height: 11px;
        background: var(--hue);
        forced-color-adjust: none;
      }
      .barred::after {
        content: "";
        padding: 1.5px;
        background: var(--ink);
      }
      .empty {
        --hue: color-mix(in oklab, var(--ink) 10%, var(--wash));
      }
      .load {
        --hue: color-mix(
          in oklch,
          light-dark(#12308a, #d3e6ff) calc((var(--depth) - 1) * 100% / 9),
          light-dark(#bfdcfb, #1d3a6e)
        );
      }
      .commonest {
        --hue: color-mix(in oklab, var(--bad) 28%, var(--wash));
      }
      .full {
        --hue: light-dark(#e0762b, #e08a3c);
      }
      .absent {
        --hue: color-mix(in oklab, var(--ink) 3%, var(--wash));
      }
      .chosen {
        --hue: var(--ink);
      }
      .map {
        outline-offset: 4px;
      }
      .map p {
        margin: 0.55em 0 0.15em;
        overflow-wrap: anywhere;
      }
      .map b {
        margin-right: 0.4em;
      }
      b {
        font-weight: 600;
      }
      .band {
        position: relative;
      }
      canvas {
        display: block;
        width: calc(var(--columns) * var(--cell) * 1px);
        max-width: 100%;
        height: calc(var(--rows) * var(--cell) * 1px);
        cursor: pointer;
      }
      .ring {
        position: absolute;
        top: calc(var(--y) * 1px);
        left: calc(var(--x) * 1px);
        width: calc(var(--cell) * 1px - 1px);
        aspect-ratio: 1;
        outline: 2px solid var(--ink);
        outline-offset: 1px;
        pointer-events: none;
      }
      .ring.marked {
        border-radius: 50%;
        outline-offset: 4px;
        box-shadow: 0 0 0 8px color-mix(in srgb, var(--paper) 70%, transparent);
      }
      .foot {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        justify-content: space-between;
        gap: 0 1em;
        margin-top: 0.4em;
        overflow-wrap: anywhere;
      }
    `,
  ];
}
