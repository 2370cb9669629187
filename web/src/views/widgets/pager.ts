import { html, nothing } from "lit";
import { figure } from "../../base/numbers.ts";
import { sentencesIn } from "../../base/reason.ts";
import { iconButton } from "./icons.ts";
import english from "./pager.txt";

const say = sentencesIn(english);

const NOUNS = {
  nodes: "Pager.Nodes",
  pods: "Pager.Pods",
  turns: "Pager.Turns",
  entries: "Pager.Entries",
};

/** One page of a long list, and the controls that turn to another. */
export function paged<Item>(
  items: Item[],
  size: number,
  wanted: number,
  noun: keyof typeof NOUNS,
  turn: (page: number) => void,
) {
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(wanted, last);
  const shown = items.slice(page * size, (page + 1) * size);
  const range = `${page * size + 1}–${page * size + shown.length}`;
  const what = say(NOUNS[noun]);
  const controls =
    last === 0
      ? nothing
      : html`<div class="pager muted small">
          ${iconButton("back", say("Pager.Previous", { what }), () => turn(page - 1), page === 0)}
          <span>${say("Pager.Range", { range, total: figure(items.length), what })}</span>
          ${iconButton("forward", say("Pager.Next", { what }), () => turn(page + 1), page === last)}
        </div>`;
  return { shown, controls };
}
