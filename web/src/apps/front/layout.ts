import { css } from "lit";

export const layout = css`
  :host {
    max-width: 72rem;
    margin-inline: auto;
    padding-inline: var(--page-margin);
    font-size: 1rem;
    line-height: 1.5;
  }
  .opening {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1.25rem 3.5rem;
    padding-block: clamp(1rem, 4vh, 3rem) 1rem;
  }
  h1 {
    font-size: clamp(1.5rem, 1rem + 2vw, 2.6rem);
    font-weight: 650;
    letter-spacing: -0.02em;
    line-height: 1.12;
  }
  h1 span {
    white-space: nowrap;
  }
  .lead {
    margin-block: 0.8em;
    font-size: clamp(0.95rem, 1.4vw, 1.15rem);
  }
  .ways {
    display: flex;
    flex-wrap: wrap;
    gap: 0.2em 1.75em;
  }
  .columns {
    display: grid;
    gap: 2rem 3rem;
    padding-block: 2.5rem;
  }
  section {
    display: flex;
    flex-direction: column;
    align-items: start;
    gap: 0.4rem;
  }
  .readers h2 {
    font-size: 1.25rem;
    letter-spacing: -0.01em;
  }
  .door {
    margin-top: auto;
    padding-top: 0.3rem;
    font-weight: 600;
    text-decoration: none;
  }
  .door:hover {
    text-decoration: underline;
  }
  .facts,
  footer {
    border-top: 1px solid var(--rule);
  }
  .facts {
    font-size: 0.93rem;
  }
  .facts p {
    color: var(--muted);
  }
  footer {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 1.5em;
    padding-block: 1rem 2rem;
  }
  footer span {
    margin-right: auto;
  }
  footer a {
    padding-block: 0.3em;
    color: inherit;
  }
  @media (min-width: 52em) {
    .columns {
      grid-template-columns: repeat(3, 1fr);
    }
  }
  @media (min-width: 64em) {
    .opening {
      grid-template-columns: minmax(0, 1fr) minmax(0, 2.05fr);
      /* Room for any of the figures, so that a choice moves nothing below. */
      min-height: 35rem;
    }
    .claim {
      padding-top: 4.25rem;
    }
    .ways {
      flex-direction: column;
      align-items: start;
    }
  }
`;
