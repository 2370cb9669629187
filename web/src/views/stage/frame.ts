import { css } from "lit";

/** For a picture that stands among text, outside a stage. Its nodes need a tinted ground. */
export const pictureFrame = css`
  .picture {
    min-width: 0;
    padding: 0.9em;
    border: 1px solid var(--rule);
    border-radius: 10px;
    background: var(--wash);
  }
  @media (max-width: 30em) {
    .picture {
      padding: 0.5em;
    }
  }
`;
