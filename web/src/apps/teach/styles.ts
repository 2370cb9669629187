import { css } from "lit";

/** What the page's two sections share. */
export const sectionStyles = css`
  :host,
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.8em;
  }
  h2 {
    padding-bottom: 0.4em;
    border-bottom: 1px solid var(--rule);
    font-size: 1.25em;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em;
  }
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(24em, 100%), 1fr));
    align-items: start;
    gap: 1.2em 3.5em;
  }
  .field {
    display: grid;
    gap: 0.2em;
  }
  .field > span:first-child {
    font-weight: 600;
  }
  textarea {
    resize: vertical;
  }
  p,
  li {
    overflow-wrap: anywhere;
  }
  [role="status"]:empty {
    margin-top: -0.8em;
  }
`;
