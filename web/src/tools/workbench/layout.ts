import { css } from "lit";

/** The bands that `Workbench.figure` draws. */
export const bands = css`
  .band {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.7em;
    padding: 0.55em var(--page-margin);
  }
  .figure {
    padding-block: 0.6em 0;
    border-block: 1px solid var(--rule);
    background: var(--wash);
  }
  .create {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
  }
  .create button {
    gap: 0.25em;
    font-weight: 500;
  }
  .create button.muted {
    font-weight: 400;
  }
  .panel {
    flex: 1;
    padding-block: 0;
  }
  .transport {
    position: sticky;
    bottom: 0;
    z-index: 3;
    padding-block: 0.6em 0.5em;
    border-top: 1px solid var(--rule);
    background: var(--paper);
  }
  @media (max-height: 480px) {
    .transport {
      position: static;
    }
  }
`;

export const layout = css`
  :host {
    display: flex;
    flex-direction: column;
    min-height: 100dvh;
    background: var(--paper);
  }
  :host([presenting]) {
    font-size: max(1.15em, 1.3vw);
    /* What the bars above and below the picture leave. */
    --picture-room: calc(100dvh - 19.5em);
  }
  :host([presenting]) sched-header::part(navigation) {
    display: none;
  }
  .controls {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    justify-content: end;
    gap: 0.4em 0.5em;
    min-width: 0;
  }
  .choices {
    display: flex;
    gap: 0.5em;
    min-width: 0;
  }
  .buttons {
    display: flex;
    align-items: center;
  }
  .tool {
    margin-right: 0.5em;
  }
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  @media (max-width: 79em) {
    .choices {
      flex: 1 1 18em;
    }
  }
  @media (max-width: 30em) {
    .buttons {
      flex: 1;
    }
    .tool + :not(.tool) {
      margin-left: auto;
    }
  }
`;
