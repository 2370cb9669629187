import { css } from "lit";

/**
 * What every view's shadow root starts from. A host page sets `color-scheme` to pick the theme,
 * the font size to scale everything, and any `--sched-*` property to change a colour.
 */
export const theme = css`
  :host {
    --paper: var(--sched-paper, light-dark(#ffffff, #15181d));
    --wash: var(--sched-wash, light-dark(#f6f7f9, #1c2027));
    --ink: var(--sched-ink, light-dark(#1a1f27, #e6e9ee));
    --muted: var(--sched-muted, light-dark(#59626f, #9ba5b3));
    --rule: var(--sched-rule, light-dark(#dde1e7, #30363f));
    --edge: var(--sched-edge, light-dark(#868f9c, #707b8a));
    --accent: var(--sched-accent, light-dark(#1d5bd1, #86b2ff));
    --good: var(--sched-good, light-dark(#176f41, #6fd09a));
    --bad: var(--sched-bad, light-dark(#b3301f, #ff9a8a));
    --warn: var(--sched-warn, light-dark(#855400, #e9bd66));
    --accent-wash: color-mix(in srgb, var(--accent) 9%, var(--paper));
    --bad-wash: color-mix(in srgb, var(--bad) 7%, var(--paper));
    --warn-wash: color-mix(in srgb, var(--warn) 9%, var(--paper));
    --mono: var(
      --sched-mono,
      ui-monospace,
      "SF Mono",
      Menlo,
      Consolas,
      "Liberation Mono",
      monospace
    );
    --small: 0.86em;
    display: block;
    color: var(--ink);
    font-variant-numeric: tabular-nums;
    /* Some fonts would turn the x of a generated name into a times sign. */
    font-variant-ligatures: no-contextual;
  }
  *,
  *::before,
  *::after {
    box-sizing: border-box;
  }
  [hidden] {
    display: none !important;
  }
  h1,
  h2,
  h3,
  h4,
  p,
  ul,
  ol,
  dl,
  dd,
  pre {
    margin: 0;
    padding: 0;
  }
  h1,
  h2,
  h3,
  h4 {
    font-size: 1em;
    font-weight: 600;
  }
  ul,
  ol {
    list-style: none;
  }
  a {
    color: var(--accent);
  }
  code,
  pre {
    font-family: var(--mono);
    font-size: var(--small);
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }
  button,
  select,
  input,
  textarea {
    font: inherit;
    color: inherit;
  }
  button,
  select,
  input:not([type="range"]),
  textarea {
    min-height: 2.15em;
    padding: 0.25em 0.7em;
    border: 1px solid var(--rule);
    border-radius: 6px;
    background: var(--paper);
  }
  input:not([type="range"]),
  textarea {
    border-color: var(--edge);
  }
  ::placeholder {
    color: var(--muted);
    font-style: italic;
    opacity: 1;
  }
  select {
    max-width: 100%;
    padding-inline: 0.4em;
  }
  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 0.4em;
    cursor: pointer;
  }
  button:hover,
  select:hover {
    border-color: var(--edge);
  }
  button[aria-disabled="true"] {
    opacity: 0.45;
    cursor: default;
  }
  button.primary {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--paper);
    font-weight: 600;
  }
  button.plain {
    border-color: transparent;
    background: none;
  }
  button.plain:hover {
    background: color-mix(in srgb, var(--ink) 7%, transparent);
  }
  button.square {
    width: 2.15em;
    flex: none;
    padding: 0;
  }
  button.link {
    min-height: 24px;
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    text-align: start;
  }
  button.link:hover {
    text-decoration: underline;
  }
  .icon {
    width: 1.15em;
    height: 1.15em;
    flex: none;
    vertical-align: -0.2em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.6;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .muted {
    color: var(--muted);
  }
  .good {
    color: var(--good);
  }
  .bad {
    color: var(--bad);
  }
  .accent {
    color: var(--accent);
  }
  .small {
    font-size: var(--small);
  }
  .eyebrow {
    color: var(--muted);
    font-size: 0.79em;
    font-weight: 600;
    letter-spacing: 0.07em;
    text-transform: uppercase;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  .problem {
    padding: 0.6em 0.8em;
    border-left: 3px solid var(--bad);
    background: var(--bad-wash);
    overflow-wrap: anywhere;
  }
  .hue-0 {
    --hue: light-dark(#2f6fd0, #6ea4ee);
  }
  .hue-1 {
    --hue: light-dark(#b65c0a, #e9a055);
  }
  .hue-2 {
    --hue: light-dark(#0f7f73, #4fc0b2);
  }
  .hue-3 {
    --hue: light-dark(#8052c2, #b592e3);
  }
  .hue-4 {
    --hue: light-dark(#bb3f77, #e585ae);
  }
  .hue-5 {
    --hue: light-dark(#5f7a17, #a5c054);
  }
  .hue-6 {
    --hue: light-dark(#88624c, #bd9782);
  }
  .hue-7 {
    --hue: light-dark(#5b6a80, #94a3b8);
  }
  @media (prefers-reduced-motion: reduce) {
    *,
    *::before,
    *::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
