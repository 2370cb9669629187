// Dragging a pod onto a node.
const LEAST_DRAG = 6;

export interface Drag {
  pod: string;
  /** The node that the pod is over, or was dropped on. */
  node?: string;
}

/** For `pointerdown` on a picture. A copy of the pod follows the pointer, and `report` hears where it is. */
export function dragPod(down: PointerEvent, report: (drag: Drag) => void): void {
  const group = podUnder(down);
  const picture = group?.ownerSVGElement;
  const pod = group?.dataset.pod;
  if (!group || !picture || !pod || down.button !== 0) return;
  const ended = new AbortController();
  let copy: SVGElement | undefined;
  let over: string | undefined;

  const follow = ({ clientX, clientY }: PointerEvent) => {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    if (!copy && Math.hypot(x, y) < LEAST_DRAG) return;
    copy ??= picture.appendChild(carried(group));
    const scale = picture.getScreenCTM()?.a ?? 1;
    copy.setAttribute("transform", `translate(${x / scale} ${y / scale})`);
    const under = (picture.getRootNode() as ShadowRoot).elementFromPoint(clientX, clientY);
    const node = under?.closest<SVGElement>("[data-node]")?.dataset.node;
    if (node !== over) report({ pod, node: (over = node) });
  };
  const drop = () => {
    ended.abort();
    copy?.remove();
  };
  const { signal } = ended;
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", drop, { signal });
}

/** For `touchmove`: a finger that began on a Pending pod drags it, and does not scroll the page. */
export function holdPage(touch: TouchEvent): void {
  const state = podUnder(touch)?.dataset.state;
  if (state && state !== "Bound") touch.preventDefault();
}

function podUnder(event: Event): SVGGElement | undefined {
  return event.composedPath().find((one) => (one as SVGElement).dataset?.pod) as
    SVGGElement | undefined;
}

function carried(group: SVGGElement): SVGElement {
  const copy = document.createElementNS("http://www.w3.org/2000/svg", "g");
  copy.append(...[...group.children].map((part) => part.cloneNode(true)));
  copy.setAttribute("opacity", "0.85");
  copy.setAttribute("pointer-events", "none");
  copy.ariaHidden = "true";
  return copy;
}
