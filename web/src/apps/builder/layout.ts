import { css } from "lit";

export const inputStyles = css`
  .picker {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.15em;
  }
  .picker span {
    color: var(--muted);
    font-size: var(--small);
  }
`;

export const builderStyles = css`
  main {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 1.8em 3em;
    padding: 1.6em var(--page-margin) 3em;
  }
  @media (min-width: 68em) {
    main {
      grid-template:
        "intro intro" auto
        "scenario preview" auto
        "options preview" 1fr
        "options snippet" auto
        / minmax(0, 2fr) minmax(0, 3fr);
    }
    .intro {
      grid-area: intro;
    }
    .scenario {
      grid-area: scenario;
    }
    .options {
      grid-area: options;
    }
    .preview {
      grid-area: preview;
    }
    .snippet {
      grid-area: snippet;
    }
  }
  h1 {
    font-size: 1.6em;
    letter-spacing: -0.015em;
  }
  .intro a {
    white-space: nowrap;
  }
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.7em;
  }
  h2 {
    display: flex;
    align-items: center;
    gap: 0.5em;
    min-height: 2.15em;
  }
  h2 span {
    display: grid;
    place-items: center;
    width: 1.6em;
    height: 1.6em;
    border-radius: 50%;
    background: var(--accent-wash);
    color: var(--accent);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.5em 1em;
  }
  sched-code {
    height: 21em;
  }
  sched-control-maker {
    flex: 1;
    margin-top: 0.3em;
  }
  fieldset {
    min-width: 0;
    display: flex;
    flex-wrap: wrap;
    gap: 0 1.2em;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend,
  summary {
    padding: 0;
    color: var(--muted);
    font-size: var(--small);
  }
  fieldset label {
    display: flex;
    align-items: center;
    gap: 0.4em;
    min-height: 2em;
  }
  input[type="checkbox"] {
    min-height: 0;
    margin: 0;
    accent-color: var(--accent);
  }
  .pickers {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(9em, 1fr));
    gap: 0.7em;
  }
  summary {
    padding-block: 0.35em;
    cursor: pointer;
  }
  .switcher {
    display: flex;
    flex-wrap: wrap;
    gap: 0.15em;
  }
  .switcher button[aria-pressed="true"] {
    background: var(--accent-wash);
    color: var(--accent);
  }
  sched-scope {
    --sched-font-size: 13px;
    margin: 0;
  }
  sched-scope.phone {
    max-width: 340px;
  }
  sched-scope.column {
    max-width: 720px;
  }
  .primary {
    min-width: 6em;
  }
  .snippet textarea {
    height: 11em;
    padding: 0.6em 0.8em;
    border-color: var(--rule);
    background: var(--wash);
    font: var(--small) / 1.5 var(--mono);
    resize: vertical;
  }
`;
