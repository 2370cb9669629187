import { html, nothing } from "lit";
import { iconButton } from "./icons.ts";

/** One page of a long list, and the controls that turn to another. */
export function paged<Item>(
  items: Item[],
  size: number,
  wanted: number,
  noun: string,
  turn: (page: number) => void,
) {
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(wanted, last);
  const shown = items.slice(page * size, (page + 1) * size);
  const range = `${page * size + 1}–${page * size + shown.length}`;
  const controls =
    last === 0
      ? nothing
      : html`<div class="pager muted small">
          ${iconButton("back", `Previous ${noun}`, () => turn(page - 1), page === 0)}
          <span>${range} of ${items.length.toLocaleString("en")} ${noun}</span>
          ${iconButton("forward", `Next ${noun}`, () => turn(page + 1), page === last)}
        </div>`;
  return { shown, controls };
}
