// Small pieces that every view of a diagnosis has.
import { css, html, nothing } from "lit";
import type { Gap } from "../../engine/diagnosis.ts";
import "./command.ts";

export function gapList(gaps: Gap[]) {
  return html`<ul class="stack">
    ${gaps.map(
      ({ message, command }) =>
        html`<li class="stack tight">
          <p>${message}</p>
          ${command ? html`<sched-command .text=${command}></sched-command>` : nothing}
        </li>`,
    )}
  </ul>`;
}

/** The first items, and the rest behind a disclosure. */
export function folded<Item>(
  items: Item[],
  shown: number,
  noun: string,
  draw: (some: Item[]) => unknown,
) {
  if (items.length <= shown + 1) return draw(items);
  const rest = items.slice(shown, shown + MOST_FOLDED);
  const beyond = items.length - shown - rest.length;
  return html`${draw(items.slice(0, shown))}
    <details>
      <summary>${(items.length - shown).toLocaleString("en")} more ${noun}</summary>
      ${draw(rest)}
      ${beyond > 0 ? html`<p class="muted small">${beyond.toLocaleString("en")} are not listed here.</p>` : nothing}
    </details>`;
}

const MOST_FOLDED = 200;

export const partStyles = css`
  :host {
    overflow-wrap: anywhere;
  }
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.8em;
  }
  .stack.tight {
    gap: 0.35em;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4em 0.7em;
  }
  h2 {
    font-size: 1.35em;
    letter-spacing: -0.01em;
  }
  h3 {
    padding-bottom: 0.35em;
    border-bottom: 1px solid var(--rule);
  }
  .answer {
    max-width: 52em;
    font-size: 1.14em;
  }
  .status {
    padding: 0.05em 0.65em;
    border: 1px solid;
    border-radius: 1em;
  }
  .message {
    padding-left: 0.9em;
    border-left: 3px solid var(--rule);
  }
  .warn {
    color: var(--warn);
  }
  .caution {
    padding: 0.5em 0.8em;
    border-left: 3px solid var(--warn);
    background: var(--warn-wash);
  }
  .marked {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 0.45em;
  }
  .marked > .icon {
    translate: 0 0.2em;
  }
  summary {
    width: fit-content;
    padding-block: 0.25em;
    color: var(--accent);
    cursor: pointer;
  }
  samp {
    font-family: var(--mono);
    font-size: var(--small);
  }
`;
