import { css, html, nothing, svg, type TemplateResult } from "lit";
import { sentence } from "../../base/reason.ts";
import { objectName } from "../../model/narration/phrases.ts";
import { icon } from "../widgets/icons.ts";
import { measure } from "../widgets/measure.ts";
import { prefersStillness } from "../widgets/theme.ts";
import type { Scene } from "./scene.ts";

type Point = [x: number, y: number];

/**
 * An event's way from the object that changed to each waiting pod. It runs below the object's card
 * and along the gutter beside the queue, where it crosses no text. Measured from the drawn stage.
 */
export function wires(stage: HTMLElement, scene: Scene): TemplateResult | typeof nothing {
  const { event } = scene;
  const queue = stage.querySelector(".queue");
  if (!event || !queue) return nothing;
  const origin = stage.getBoundingClientRect();
  const boxOf = (element: Element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect(x - origin.x, y - origin.y, width, height);
  };
  const em = parseFloat(getComputedStyle(stage).fontSize);
  const queueBox = boxOf(queue);
  const gutter = queueBox.right + Math.min(1.6 * em, (origin.width - queueBox.right) / 2);

  const card = sourceCard(stage, scene);
  const from = card && boxOf(card);
  const start: Point = from
    ? [from.x + from.width / 2, from.bottom + 0.6 * em]
    : [queueBox.right - 0.5 * em, queueBox.y + 1.1 * em];
  const named = card?.matches(".node") && event.object?.kind === "Node";

  const paths = [...stage.querySelectorAll<HTMLElement>("[data-answer], [data-reached]")].map(
    (target) => {
      const box = boxOf(target.querySelector(".answer") ?? target);
      const end: Point = [box.right + 1, box.y + Math.min(box.height / 2, 1.15 * em)];
      const asleep = target.dataset.answer === "asleep";
      const [x, y] = end;
      const tip = asleep ? `M${x} ${y - 6}v12` : `M${x + 7} ${y - 5}l-7 5 7 5`;
      const way = rounded([start, [gutter, start[1]], [gutter, y], end]);
      return { asleep, way, tip };
    },
  );
  // Wires share the gutter, so the ones that wake a pod are drawn last, on top.
  paths.sort((a, b) => Number(b.asleep) - Number(a.asleep));
  return html`<svg aria-hidden="true">
      ${paths.map(
        ({ asleep, way, tip }) => svg`<g class=${asleep ? "asleep" : ""}>
          <path class="way" d=${way} pathLength="1" /><path class="tip" d=${tip} />
        </g>`,
      )}
    </svg>
    ${paths.map(({ way }) => html`<span class="spark" data-way=${way}></span>`)}
    <p
      class="signal ${from ? "" : "unplaced"}"
      ${measure("x", start[0])}
      ${measure("y", start[1])}
      ${measure("room", origin.width)}
    >
      ${icon("event")} <b>${event.event.split("/").at(-1)}</b>
      ${event.object && !named ? html`<span>${sentence(objectName(event.object))}</span>` : nothing}
    </p>`;
}

/** Keeps the event's label within the stage. */
export function fitSignal(stage: HTMLElement): void {
  const signal = stage.querySelector<HTMLElement>(".signal");
  if (!signal) return;
  signal.style.marginLeft = "0";
  const [bounds, box] = [stage.getBoundingClientRect(), signal.getBoundingClientRect()];
  const shift = Math.max(0, bounds.left - box.left) - Math.max(0, box.right - bounds.right);
  signal.style.marginLeft = `${shift}px`;
}

/** The event sets out, arrives, and only then is answered, one hurdle after another. */
export function sendEvent(stage: HTMLElement, duration: number): void {
  if (prefersStillness()) return;
  const each = (selector: string, play: (element: HTMLElement, index: number) => void) =>
    stage.querySelectorAll<HTMLElement>(selector).forEach(play);
  const travel = { duration, easing: "ease-in-out" };
  const appear = (element: Element, delay: number) =>
    element.animate({ opacity: [0, 1] }, { duration: duration / 4, delay, fill: "backwards" });
  each(".way", (way) => way.animate({ strokeDashoffset: [1, 0] }, travel));
  each(".spark", (spark) => {
    spark.style.offsetPath = `path("${spark.dataset.way}")`;
    spark.animate({ offsetDistance: ["0%", "100%"], opacity: [1, 1] }, travel);
  });
  each(".tip", (tip) => appear(tip, duration));
  each(".answer", (answer) => {
    appear(answer, duration * 0.8);
    answer
      .querySelectorAll("li, p")
      .forEach((part, index) => appear(part, duration * (1 + index * 0.18)));
  });
}

/** The card of the node that changed, or of the node that the changed pod is or was on. */
function sourceCard(stage: HTMLElement, { event, viewModel }: Scene): Element | undefined {
  const { kind, name, namespace } = event?.object ?? {};
  if (event?.replayed) return undefined;
  const pod = viewModel.view.pods.find(({ key }) => key === `${namespace}/${name}`);
  const node = kind === "Pod" ? (pod?.node ?? viewModel.sourceNode) : kind === "Node" && name;
  const cards = stage.querySelectorAll<HTMLElement>("[data-node]");
  return [...cards].find((card) => card.dataset.node === node);
}

/** A path through right-angled corners, each rounded. */
function rounded(points: Point[]): string {
  const towards = ([x, y]: Point, [toX, toY]: Point) => {
    const reach = Math.min(8, Math.hypot(toX - x, toY - y) / 2);
    return `${x + Math.sign(toX - x) * reach} ${y + Math.sign(toY - y) * reach}`;
  };
  const corners = points.slice(1, -1).map((corner, index) => {
    const [before, after] = [points[index], points[index + 2]];
    return `L${towards(corner, before)}Q${corner.join(" ")} ${towards(corner, after)}`;
  });
  return `M${points[0].join(" ")}${corners.join("")}L${points.at(-1)?.join(" ")}`;
}

export const wireStyles = css`
  .wires,
  .wires > svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow: visible;
    pointer-events: none;
  }
  .wires g {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
    stroke-linejoin: round;
  }
  .wires g.asleep {
    stroke: var(--edge);
  }
  .way {
    stroke-dasharray: 1;
  }
  .tip {
    stroke-linecap: round;
  }
  .spark {
    position: absolute;
    top: 0;
    left: 0;
    width: 0.75em;
    height: 0.75em;
    background: var(--accent);
    offset-rotate: 45deg;
    opacity: 0;
  }
  .signal {
    position: absolute;
    top: calc(var(--y) * 1px);
    left: calc(var(--x) * 1px);
    translate: -50% -50%;
    display: flex;
    align-items: center;
    gap: 0.35em;
    max-width: calc(var(--room) * 1px);
    padding: 0.15em 0.8em 0.15em 0.55em;
    border-radius: 1em;
    background: var(--accent);
    color: var(--paper);
    font-size: var(--small);
    white-space: nowrap;
  }
  .signal.unplaced {
    translate: -100% -50%;
  }
  .signal b {
    font-weight: 600;
  }
  .signal span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .signal .icon {
    width: 0.95em;
    fill: currentColor;
  }
`;
