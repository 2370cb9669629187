import { css } from "lit";

export const layout = css`
  :host {
    --margin: max(0.85em, min(2.2vw, 2em), (100% - 100em) / 2);
    display: flex;
    flex-direction: column;
    min-height: 100dvh;
    background: var(--paper);
  }
  :host([presenting]) {
    font-size: max(1.15em, 1.3vw);
  }
  :host([presenting]) nav {
    display: none;
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4em 1.5em;
    min-height: 3.3em;
    padding: 0.5em var(--margin);
    border-bottom: 1px solid var(--rule);
  }
  .brand {
    display: flex;
    align-items: center;
    gap: 0.45em;
    font-size: 1.15em;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
  .brand img {
    width: 1.35em;
    height: 1.35em;
  }
  .choices {
    display: flex;
    gap: 0.5em;
    min-width: 0;
    margin-right: auto;
  }
  .choices select {
    min-width: 0;
    text-overflow: ellipsis;
  }
  nav,
  .buttons {
    display: flex;
    align-items: center;
  }
  .tool {
    margin-right: 0.5em;
  }
  nav {
    gap: 1.2em;
  }
  nav a {
    padding-block: 0.25em;
    color: var(--muted);
    text-decoration: none;
  }
  nav a:hover {
    color: var(--ink);
    text-decoration: underline;
  }
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  .band {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.7em;
    padding: 0.85em var(--margin);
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
  @media (max-width: 48em) {
    header {
      column-gap: 0.8em;
    }
    .brand {
      margin-right: auto;
    }
    .choices {
      order: 1;
      flex-basis: 100%;
    }
    .choices select {
      flex: 1;
    }
  }
  @media (max-width: 30em) {
    nav {
      font-size: var(--small);
    }
    .figure {
      padding-right: 0;
    }
  }
`;
