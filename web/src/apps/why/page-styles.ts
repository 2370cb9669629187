import { css } from "lit";

export const pageStyles = css`
  main {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1.2em;
    padding: 1.4em var(--page-margin) 4em;
  }
  main.start {
    max-width: calc(48em + 2 * var(--page-margin));
    margin-inline: auto;
    padding-top: min(9vh, 6vw);
  }
  main.narrow {
    max-width: calc(58em + 2 * var(--page-margin));
    margin-inline: auto;
  }
  h1 {
    outline: none !important;
    font-size: 1.5em;
    letter-spacing: -0.015em;
  }
  .start h1 {
    font-size: clamp(1.7em, 5vw, 2.4em);
  }
  strong {
    color: var(--ink);
    font-weight: 600;
  }
  .verdict {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.8em 2em;
    padding-bottom: 1.2em;
    border-bottom: 1px solid var(--rule);
  }
  .verdict > :first-child {
    flex: 1 1 20em;
  }
  .verdict .row,
  .release-select {
    min-width: 0;
  }
  .release-select select {
    max-width: 13em;
  }
  .private {
    display: inline-block;
  }
  .intake {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.7em;
  }
  textarea {
    height: 14em;
    padding: 0.9em;
    font-family: var(--mono);
    font-size: var(--small);
    resize: vertical;
  }
  textarea:placeholder-shown {
    border-style: dashed;
    white-space: normal;
  }
  .found textarea {
    height: 8em;
  }
  .dragging textarea {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  .intake .row .link {
    margin-left: auto;
  }
  .file {
    display: inline-flex;
    align-items: center;
    gap: 0.5em;
    padding-left: 0.8em;
    border-radius: 6px;
    background: var(--wash);
  }
  .file .muted {
    white-space: nowrap;
  }
  .file.aside .name {
    text-decoration: line-through;
  }
  .progress {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.3em 1em;
  }
  .progress label {
    min-width: 13em;
  }
  progress {
    flex: 1;
    accent-color: var(--accent);
  }
`;
