import { css } from "lit";

export const layout = css`
  main {
    display: grid;
    grid-template-columns: minmax(0, 46rem);
    justify-content: center;
    padding: 0 var(--page-margin) 5rem;
    font-size: 1rem;
    line-height: 1.6;
  }
  .opening {
    padding-block: clamp(1.5rem, 5vw, 3.5rem) 1.25rem;
  }
  h1 {
    font-size: clamp(1.7rem, 1.2rem + 2vw, 2.5rem);
    font-weight: 650;
    letter-spacing: -0.025em;
    line-height: 1.15;
  }
  .opening p {
    max-width: 38em;
    margin-top: 0.7em;
    font-size: clamp(1rem, 1.6vw, 1.15rem);
  }
  nav ul {
    columns: 9.5em;
    column-gap: 1em;
    font-size: 0.875rem;
    line-height: 1.35;
  }
  nav a {
    display: block;
    padding-block: 0.33em;
    color: var(--muted);
    text-decoration: none;
  }
  nav a:is(:hover, [aria-current]) {
    color: var(--ink);
  }
  section {
    padding-top: 1.5rem;
    margin-bottom: 1.75rem;
  }
  /* So that a link can bring it to the top before its figure has started. */
  section:last-of-type {
    min-height: calc(100vh - 10rem);
  }
  .heading {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: 0 2em;
  }
  h2 {
    outline: 0 !important;
    font-size: 1.5rem;
    font-weight: 650;
    letter-spacing: -0.015em;
    line-height: 1.3;
  }
  .heading a {
    display: flex;
    align-items: center;
    padding-block: 0.2em;
    color: var(--muted);
    font-size: 0.82rem;
    text-decoration: none;
  }
  .heading a:hover {
    color: var(--accent);
    text-decoration: underline;
  }
  .heading .icon {
    margin-left: 0.3em;
    rotate: -45deg;
  }
  sched-exhibit {
    margin-block: 0.6rem 1.75rem;
  }
  .closing {
    padding-top: 1.5rem;
    border-top: 1px solid var(--rule);
  }
  @media (min-width: 64em) {
    main {
      grid-template-columns: 12rem minmax(0, 46rem) minmax(0, 6rem);
      column-gap: 2.5rem;
    }
    .opening,
    .topics {
      grid-column: 2;
    }
    nav {
      position: sticky;
      top: 0;
      grid-area: 2 / 1;
      align-self: start;
      max-height: 100vh;
      padding: 1.75rem 3px;
      overflow-y: auto;
    }
    nav ul {
      columns: auto;
    }
    nav a {
      padding-left: 1em;
      border-left: 2px solid var(--rule);
    }
    nav a[aria-current] {
      border-color: var(--accent);
    }
  }
`;
