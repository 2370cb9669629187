// A dialog that is only read: a title, a button that closes it, and a body that scrolls.
import { css, html } from "lit";
import { dialogStyles } from "./dialog.ts";
import { iconButton } from "./icons.ts";

export function readingDialog(title: string, body: unknown) {
  const close = ({ target }: Event) => (target as Element).closest("dialog")?.close();
  return html`<dialog aria-labelledby="title" @keydown=${(key: Event) => key.stopPropagation()}>
    <form method="dialog">
      <div class="top">
        <h2 id="title">${title}</h2>
        ${iconButton("cross", "Close", close)}
      </div>
      <div class="body">${body}</div>
    </form>
  </dialog>`;
}

export const readingDialogStyles = css`
  ${dialogStyles}
  dialog {
    margin-top: 3dvh;
  }
  form {
    max-height: 94dvh;
  }
  .top {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding-right: 0.7em;
  }
  .top h2 {
    padding-block: 0.7em;
  }
  .body {
    grid-auto-rows: max-content;
  }
  @media (max-width: 30em) {
    .body {
      padding-inline: 0.7em;
    }
  }
`;
