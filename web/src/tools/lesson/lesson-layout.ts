import { css } from "lit";

export const lessonLayout = css`
  :host {
    container-type: inline-size;
    background: var(--paper);
  }
  .lesson {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    grid-template-rows: auto 1fr;
    min-height: inherit;
  }
  .words {
    gap: 0.75em;
    padding-block: 1em 1.5em;
  }
  .bench {
    display: flex;
    flex-direction: column;
  }
  .return {
    position: sticky;
    top: 0;
    z-index: 3;
    border-width: 1px 0 0;
    border-radius: 0;
    background: var(--accent-wash);
    color: var(--accent);
  }
  .return .icon {
    rotate: -90deg;
  }
  sched-stage {
    scroll-margin-top: 2.6em;
  }
  .comparison {
    border-bottom: 1px solid var(--rule);
  }
  h1 {
    font-size: 1.45em;
    letter-spacing: -0.01em;
    line-height: 1.2;
    overflow-wrap: anywhere;
    scroll-margin-top: 8em;
  }
  h1:focus-visible {
    outline: none;
  }
  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1.2em;
    margin-bottom: 0.2em;
    border-bottom: 1px solid var(--rule);
  }
  nav button {
    gap: 0.2em;
    margin-bottom: -1px;
    padding-inline: 0;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    background: none;
    color: var(--muted);
  }
  nav button[aria-current] {
    border-color: var(--accent);
    color: var(--ink);
    font-weight: 600;
  }
  nav .icon {
    color: var(--good);
  }
  @container (min-width: 66em) {
    .lesson {
      grid-template-columns: clamp(27em, 33%, 37em) minmax(0, 1fr);
      grid-template-rows: 1fr;
    }
    .words {
      position: sticky;
      top: 0;
      align-self: start;
      max-height: 100dvh;
      padding-right: 1.5em;
      overflow-y: auto;
    }
    .bench {
      border-left: 1px solid var(--rule);
    }
    .return,
    [slot="picture"] {
      display: none;
    }
    .bench .band {
      padding-inline: 1.2em;
    }
    .figure {
      border-top: 0;
    }
  }
`;
