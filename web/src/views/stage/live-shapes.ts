// Shapes as SVG in the page, where they can be pressed and lit.
import { nothing, svg } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Subject } from "../../model/store/view-model.ts";
import type { About } from "../picture/pieces.ts";
import type { Shape } from "../picture/shapes.ts";

export interface Liveliness {
  /** Absent where nothing can be pressed. */
  press?: (action: NonNullable<About["action"]>, event: Event) => void;
  /** Only the buttons that unfold a list can be. */
  onlyUnfolds?: boolean;
  /** All that has one of these names is lit. */
  lit: string[];
  selected?: Subject;
}

export function liveShapes(shapes: Shape[], liveliness: Liveliness): unknown {
  return repeat(
    shapes,
    (shape, index) => (shape.tag === "g" && shape.about.id) || index,
    (shape) => (shape.tag === "g" ? group(shape, liveliness) : mark(shape)),
  );
}

function group({ about, box, children }: Extract<Shape, { tag: "g" }>, liveliness: Liveliness) {
  const { press, onlyUnfolds, lit, selected } = liveliness;
  const { id, role, label, names, pod, state, node, className } = about;
  const isOffered = !onlyUnfolds || about.action?.type === "unfold";
  const action = press && isOffered ? about.action : undefined;
  const isSelected =
    action?.type === "select" &&
    action.subject.kind === selected?.kind &&
    action.subject.key === selected.key;
  const isLit = lit.some((word) => names?.includes(word));
  const onPress = action && ((event: Event) => press?.(action, event));
  const ring = (className: string, margin: number) =>
    svg`<rect class=${className} x=${box.x - margin} y=${box.y - margin} width=${box.width + 2 * margin} height=${box.height + 2 * margin} rx="6" />`;
  return svg`<g
    class=${className ?? nothing}
    role=${action ? "button" : (role ?? nothing)}
    tabindex=${action ? -1 : nothing}
    aria-label=${((action || role) && label) || nothing}
    aria-pressed=${action?.type === "select" ? isSelected : nothing}
    aria-haspopup=${action?.type === "menu" ? "menu" : nothing}
    aria-expanded=${action?.type === "unfold" ? action.isOpen : nothing}
    data-id=${id ?? nothing}
    data-pod=${pod ?? nothing}
    data-state=${state ?? nothing}
    data-node=${node ?? nothing}
    @click=${onPress}
    @keydown=${onPress}
  >${action ? ring("target", 0) : nothing}${liveShapes(children, liveliness)}${isLit || isSelected ? ring(isLit ? "lit" : "selected", 2) : nothing}</g>`;
}

function mark(shape: Exclude<Shape, { tag: "g" }>) {
  const of = (name: string) => shape.attributes[name] ?? nothing;
  if (shape.tag === "text") {
    const runs = shape.runs.map(({ text, bold }) => (bold ? svg`<tspan>${text}</tspan>` : text));
    // The space after it keeps the words of two lines apart for whoever reads the text.
    return svg`<text x=${of("x")} y=${of("y")} font-size=${of("font-size")} fill=${of("fill")}>${runs}</text> `;
  }
  return shape.tag === "rect"
    ? svg`<rect x=${of("x")} y=${of("y")} width=${of("width")} height=${of("height")} rx=${of("rx")} fill=${of("fill")} fill-opacity=${of("fill-opacity")} stroke=${of("stroke")} stroke-width=${of("stroke-width")} stroke-dasharray=${of("stroke-dasharray")} />`
    : svg`<path d=${of("d")} transform=${of("transform")} fill=${of("fill")} fill-opacity=${of("fill-opacity")} stroke=${of("stroke")} stroke-width=${of("stroke-width")} stroke-dasharray=${of("stroke-dasharray")} />`;
}
