import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { sentencesIn } from "../../base/reason.ts";
import type { Scene } from "../../model/store/scene.ts";
import type { Subject } from "../../model/store/view-model.ts";
import { draw } from "../picture/draw.ts";
import { type Colour, lightOrDark } from "../picture/palette.ts";
import type { About } from "../picture/pieces.ts";
import { type Shape, shapesOf } from "../picture/shapes.ts";
import { BODY } from "../picture/text.ts";
import { type Measure, measuredBy } from "../picture/text-width.ts";
import { openMenu, send } from "../widgets/intent.ts";
import { theme } from "../widgets/theme.ts";
import { liveShapes } from "./live-shapes.ts";
import { move, type Places, placesOf, sendEvent } from "./motion.ts";
import { moveFocus, placeTabStop } from "./tab-stop.ts";
import { Translated } from "../widgets/translated.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

const LEAST_WIDTH = 280;
/** Before it is in the page. */
const USUAL_WIDTH = 680;
const MOST_PODS_TICKING = 500;

/** A scene, drawn for this element's width and type. */
@customElement("sched-picture")
export class Picture extends Translated {
  @property({ attribute: false }) scene?: Scene;
  /** Simulated milliseconds, for the countdowns. */
  @property({ attribute: false }) clock?: number;
  @property({ attribute: false }) speed = 1;
  /** Pods and nodes can be selected, and long lists unfolded. */
  @property({ type: Boolean }) interactive = false;
  /** Without `interactive`: long lists can be unfolded all the same. */
  @property({ type: Boolean }) unfolds = false;
  /** Pods and nodes have menus too. */
  @property({ type: Boolean }) editable = false;
  @property({ attribute: false }) layers?: readonly string[];
  @property({ attribute: false }) queue?: boolean;
  @property({ type: Boolean }) hidesVerdicts = false;
  @property({ attribute: false }) search = "";
  /** A name, or several. What has one lights up. */
  @property({ attribute: false }) lit: string | string[] = "";
  @property({ attribute: false }) selected?: Subject;
  @state() private unfolded: ReadonlySet<string> = new Set();
  @state() private room = { width: 0, fontSize: BODY, font: "" };

  #drawn = { width: 0, height: 0, shapes: [] as Shape[] };
  #places: Places = new Map();
  #focused: string | undefined;
  /** The button that last had the focus. */
  #tabStop: string | undefined;
  readonly #resizes = new ResizeObserver(() => {
    // Drawing changes its height, which an observer may not do at once.
    requestAnimationFrame(() => this.#measureRoom());
  });

  protected override createRenderRoot() {
    const root = super.createRenderRoot();
    // On the `svg` itself, a listener for the focus would make it a tab stop in Chromium.
    root.addEventListener("focusin", this.#onFocus);
    return root;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  override willUpdate(changed: PropertyValues): void {
    const isOnly = (name: string) => changed.size === 1 && changed.has(name);
    if (!this.scene || isOnly("lit")) return;
    // A large picture takes longer to draw than the clock takes to tick, so its countdowns wait.
    if (isOnly("clock") && this.scene.view.pods.length > MOST_PODS_TICKING) return;
    if (!this.room.width) this.#measureRoom();
    this.#focused = (this.shadowRoot?.activeElement as SVGElement | null)?.dataset.id;
    const { scene, clock, layers, queue, hidesVerdicts, unfolded, search, room } = this;
    const width = Math.max(LEAST_WIDTH, (room.width * BODY) / room.fontSize || USUAL_WIDTH);
    const options = { width, clock, layers, queue, hidesVerdicts, unfolded, search };
    const piece = measuredBy(measureIn(room.font), () =>
      draw(scene, { ...options, isEditable: this.editable }),
    );
    this.#drawn = { width, height: Math.ceil(piece.height), shapes: shapesOf(piece, paint) };
  }

  override render() {
    if (!this.scene) return nothing;
    const { width, height, shapes } = this.#drawn;
    const press = this.interactive || this.unfolds ? this.#press : undefined;
    const lit = [this.lit].flat().filter(Boolean);
    return html`<svg
      viewBox="0 0 ${width} ${height}"
      role="group"
      aria-label=${say("Stage.Picture")}
      aria-description=${this.interactive ? say("Stage.Keys") : nothing}
      @contextmenu=${this.#onMenu}
      @keydown=${moveFocus}
    >
      ${liveShapes(shapes, { press, onlyUnfolds: !this.interactive, lit, selected: this.selected })}
    </svg>`;
  }

  override updated(changed: PropertyValues): void {
    const [root, before] = [this.renderRoot.firstElementChild, this.#places];
    this.#places = placesOf(this.#drawn.shapes);
    this.#placeTabStop();
    this.style.setProperty("--drawn-height", `${this.#drawn.height / BODY}em`);
    if (this.#focused) this.find(this.#focused)?.focus({ preventScroll: true });
    this.#focused = undefined;
    const last = changed.get("scene") as Scene | undefined;
    if (!root || !last) return;
    // A new story answers a control or an edit, and must keep up with the reader's hand.
    const duration = (last.story === this.scene?.story ? 500 : 140) / Math.max(1, this.speed);
    move(root, before, this.#places, duration);
    if (this.scene?.event !== last.event) sendEvent(root, 1.6 * duration);
  }

  /** By the id that the drawing gives it: `pod default/web`, `node a`. */
  find(id: string): SVGElement | null {
    return this.renderRoot.querySelector(`[data-id="${CSS.escape(id)}"]`);
  }

  #placeTabStop(): void {
    const root = this.renderRoot.firstElementChild;
    if (root) placeTabStop(root, this.#tabStop, `pod ${this.scene?.focus?.pod.key}`);
  }

  readonly #onFocus = ({ target }: Event): void => {
    this.#tabStop = (target as SVGElement).dataset.id;
    this.#placeTabStop();
  };

  #measureRoom(): void {
    const { fontSize, fontFamily: font } = getComputedStyle(this);
    const room = { width: this.clientWidth, fontSize: parseFloat(fontSize) || BODY, font };
    if (JSON.stringify(room) !== JSON.stringify(this.room)) this.room = room;
  }

  readonly #press = (action: NonNullable<About["action"]>, event: Event): void => {
    if (event instanceof KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
    }
    if (action.type === "unfold") {
      const others = [...this.unfolded].filter((id) => id !== action.id);
      this.unfolded = new Set(action.isOpen ? others : [...others, action.id]);
    } else if (action.type === "menu") openMenu(action.subject)(event);
    else {
      const isSelected =
        this.selected?.kind === action.subject.kind && this.selected.key === action.subject.key;
      send(this, { type: "select", subject: isSelected ? undefined : action.subject });
    }
  };

  readonly #onMenu = (event: Event): void => {
    const anchor = (event.target as Element).closest<SVGElement>("[data-pod], [data-node]");
    if (!this.editable || !anchor) return;
    event.preventDefault();
    const { pod, node = "" } = anchor.dataset;
    send(this, { type: "menu", subject: { kind: pod ? "Pod" : "Node", key: pod ?? node }, anchor });
  };

  static override styles = [
    theme,
    css`
      :host {
        /* The type of the still picture, so that both are laid out alike. */
        font-family: var(--sched-font, Helvetica, Arial, "Liberation Sans", Arimo, sans-serif);
        font-variant: normal;
        font-weight: normal;
        letter-spacing: normal;
      }
      svg {
        display: block;
        width: 100%;
        /* Where a page gives it only so much room, it shrinks, as long as it stays readable. */
        max-height: max(var(--picture-room), 0.7 * var(--drawn-height));
        /* So that a new font size changes its height, which has it measure its room again. */
        padding-bottom: 0.1em;
        overflow: visible;
        stroke-linecap: round;
        stroke-linejoin: round;
        text-rendering: geometricPrecision;
        user-select: none;
        -webkit-user-select: none;
      }
      @media (forced-colors: active) {
        svg {
          background: var(--wash);
          forced-color-adjust: none;
        }
      }
      tspan {
        font-weight: bold;
      }
      [role="button"] {
        cursor: pointer;
      }
      [role="button"]:focus:not(:focus-visible) {
        outline: 0;
      }
      [data-pod][role="button"] {
        cursor: grab;
      }
      .target {
        fill: transparent;
      }
      [role="button"]:hover > .target {
        fill: color-mix(in srgb, var(--ink) 8%, transparent);
      }
      .lit,
      .selected {
        fill: none;
        stroke: var(--accent);
        stroke-width: 2;
        pointer-events: none;
      }
      .lit {
        fill: light-dark(#ffc40014, #ffd54a12);
        stroke: light-dark(#9a6700, #ffd54a);
        stroke-width: 2.5;
      }
    `,
  ];
}

/** A host page can change the theme's colours. */
function paint(colour: Colour): string {
  return colour.startsWith("hue") ? lightOrDark(colour) : `var(--${colour})`;
}

const ruler = {
  context: null as CanvasRenderingContext2D | null,
  widths: new Map<string, number>(),
};

function measureIn(font: string): Measure {
  if (ruler.widths.size > 20_000) ruler.widths.clear();
  return (text, bold) => {
    const face = `${bold ? "bold " : ""}100px ${font || "sans-serif"}`;
    const known = ruler.widths.get(face + text);
    if (known !== undefined) return known;
    const context = (ruler.context ??= document.createElement("canvas").getContext("2d")!);
    context.font = face;
    const width = context.measureText(text).width / 100;
    ruler.widths.set(face + text, width);
    return width;
  };
}
