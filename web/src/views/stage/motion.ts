import { prefersStillness } from "../widgets/theme.ts";

type Places = Map<string, { x: number; y: number }>;

/** Where each pod's chip is now, in mid-flight or at rest, from the corner of `root`. */
export function chipPlaces(root: HTMLElement): Places {
  const origin = root.getBoundingClientRect();
  return new Map(
    chipsIn(root).map((chip) => {
      const { x, y } = chip.getBoundingClientRect();
      return [chip.dataset.pod ?? "", { x: x - origin.x, y: y - origin.y }];
    }),
  );
}

/** Slides each chip from where it was to where it has just been drawn. New chips fade in. */
export function moveChips(root: HTMLElement, before: Places, duration: number): void {
  if (prefersStillness()) return;
  const chips = chipsIn(root);
  for (const chip of chips) for (const flight of chip.getAnimations()) flight.cancel();
  const after = chipPlaces(root);
  for (const chip of chips) {
    const [from, to] = [before, after].map((places) => places.get(chip.dataset.pod ?? ""));
    if (!from || !to) chip.animate({ opacity: [0, 1], scale: [0.8, 1] }, duration / 2);
    else if (Math.hypot(from.x - to.x, from.y - to.y) > 1) {
      const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
      chip.animate({ translate, zIndex: [2, 2] }, { duration, easing: "cubic-bezier(.4,0,.2,1)" });
    }
  }
}

export function chipOf(root: HTMLElement, pod: string): HTMLElement | undefined {
  return chipsIn(root).find(({ dataset }) => dataset.pod === pod);
}

function chipsIn(root: HTMLElement): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>("[data-pod]")];
}
