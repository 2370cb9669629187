// From one picture to the next, each thing slides from where it was.
import type { Box, Shape } from "../picture/shapes.ts";
import { prefersStillness } from "../widgets/theme.ts";

export type Places = Map<string, Box>;

export function placesOf(shapes: Shape[], places: Places = new Map()): Places {
  for (const shape of shapes) {
    if (shape.tag !== "g") continue;
    if (shape.about.id) places.set(shape.about.id, shape.box);
    placesOf(shape.children, places);
  }
  return places;
}

/** New things fade in. */
export function move(root: Element, before: Places, after: Places, duration: number): void {
  if (prefersStillness()) return;
  const shiftOf = (group?: SVGElement | null) => {
    const [from, to] = [before, after].map((places) => places.get(group?.dataset.id ?? ""));
    return from && to ? [from.x - to.x, from.y - to.y] : [0, 0];
  };
  for (const group of root.querySelectorAll<SVGElement>("[data-id]")) {
    // A group carries its parts along.
    const outer = shiftOf(group.parentElement?.closest<SVGElement>("[data-id]"));
    const [x, y] = shiftOf(group).map((shift, axis) => shift - outer[axis]);
    if (!before.has(group.dataset.id ?? "")) group.animate({ opacity: [0, 1] }, duration / 2);
    else if (Math.hypot(x, y) > 1) {
      const transform = [`translate(${x}px, ${y}px)`, "none"];
      group.animate({ transform }, { duration, easing: "cubic-bezier(.4,0,.2,1)" });
    }
  }
}

/** The event sets out, arrives, and only then is answered. */
export function sendEvent(root: Element, duration: number): void {
  if (prefersStillness()) return;
  for (const way of root.querySelectorAll<SVGPathElement>(".way path")) {
    const length = way.getTotalLength();
    const drawing = { strokeDasharray: [length, length], strokeDashoffset: [length, 0] };
    way.animate(drawing, { duration, easing: "ease-in-out" });
  }
  for (const part of root.querySelectorAll(".tip, .answer")) {
    part.animate(
      { opacity: [0, 1] },
      { duration: duration / 4, delay: 0.8 * duration, fill: "backwards" },
    );
  }
}
