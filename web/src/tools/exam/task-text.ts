// A task as the student reads it, in the exam and in its result.
import { css, html } from "lit";
import type { Question } from "../../model/exam/question.ts";
import { icon } from "../../views/widgets/icons.ts";
import { phrase, prose } from "../lesson/prose.ts";

export const WITHDRAWN =
  "This task failed its own check here, so it is left out and does not count.";

export function taskText({ text, rule }: Question) {
  return html`${prose(text)}
    <p class="rule">${icon("lock")} <span>${phrase(rule)}</span></p>`;
}

export const taskStyles = css`
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.75em;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em;
  }
  p,
  li {
    line-height: 1.55;
    overflow-wrap: anywhere;
  }
  :is(p, li) code {
    display: inline-block;
    padding: 0 0.25em;
    line-height: 1.35;
    border-radius: 4px;
    background: color-mix(in srgb, var(--ink) 7%, transparent);
    font-size: 0.9em;
  }
  h1:focus-visible {
    outline: none;
  }
  .rule {
    display: flex;
    gap: 0.5em;
    color: var(--muted);
  }
  .rule .icon {
    margin-top: 0.2em;
  }
  button[aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--accent-wash);
    color: var(--accent);
  }
`;
