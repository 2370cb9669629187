import { css } from "lit";

export const roomLayout = css`
  :host {
    container-type: inline-size;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em 1.5em;
    padding: 0.55em var(--page-margin);
    border-bottom: 1px solid var(--rule);
    background: var(--wash);
  }
  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3em;
  }
  nav button {
    position: relative;
    width: 2.15em;
    padding: 0;
    border-color: var(--edge);
    border-style: dashed;
    background: none;
  }
  nav .begun {
    border-style: solid;
    background: var(--paper);
    font-weight: 700;
  }
  nav [aria-current] {
    outline: 2px solid transparent;
    border-color: var(--accent);
    background: var(--accent);
    color: var(--paper);
  }
  nav [aria-current]:focus-visible {
    outline-color: var(--accent);
  }
  nav .flag {
    position: absolute;
    top: -0.45em;
    right: -0.25em;
    width: 1em;
    height: 1em;
    z-index: 1;
    border-radius: 4px;
    background: var(--wash);
    color: var(--warn);
  }
  :is(nav, [aria-pressed="true"]) .flag {
    fill: currentColor;
  }
  .time {
    flex: 1 0 auto;
    justify-content: end;
    gap: 0.1em;
    max-width: 100%;
  }
  .time .plain {
    padding-inline: 0.5em;
    color: var(--accent);
  }
  .time .primary {
    margin-left: 0.4em;
  }
  .time .muted {
    margin-right: 0.5em;
  }
  .clock {
    margin-right: 0.3em;
    font-weight: 650;
  }
  .room {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1em 2em;
    padding: 1.1em var(--page-margin) 1.5em;
    --transcript-height: 55dvh;
  }
  h1 {
    font-size: 1.3em;
  }
  h1 span {
    margin-left: 0.5em;
    font-size: 0.77em;
    font-weight: 400;
  }
  .moves {
    margin-top: 0.4em;
  }
  .extras {
    column-gap: 1.2em;
  }
  .extras a {
    padding-block: 0.25em;
  }
  @container (max-width: 26em) {
    .bar {
      font-size: 0.92em;
    }
    .time {
      justify-content: space-between;
    }
    .time .plain {
      padding-inline: 0.3em;
    }
  }
  @container (min-width: 60em) {
    .room {
      grid-template-columns: clamp(22em, 30%, 32em) minmax(0, 1fr);
      --transcript-height: max(12em, 100dvh - 17.5em);
    }
    .words {
      position: sticky;
      top: 1em;
      align-self: start;
    }
  }
`;
