import { css } from "lit";
import { Translated } from "./translated.ts";

/** An element that draws one `<dialog>`, whose button with the value `yes` agrees. */
export abstract class Question extends Translated {
  /** Shows it above the page until it is answered. Closing it means no. */
  async ask(): Promise<boolean> {
    document.body.append(this);
    await this.updateComplete;
    const dialog = this.renderRoot.querySelector("dialog") as HTMLDialogElement;
    dialog.showModal();
    await new Promise((closed) => dialog.addEventListener("close", closed));
    this.remove();
    return dialog.returnValue === "yes";
  }
}

/** A modal `<dialog>` that holds a form: a title, a body that scrolls, and buttons that stay. */
export const dialogStyles = css`
  dialog {
    width: min(46em, 100vw - 16px);
    max-width: none;
    max-height: none;
    margin-top: min(6vh, 4em);
    padding: 0;
    border: 1px solid var(--rule);
    border-radius: 10px;
    background: var(--paper);
    color: inherit;
    box-shadow: 0 16px 48px light-dark(#0003, #000a);
  }
  dialog::backdrop {
    background: #10141a66;
  }
  form {
    display: flex;
    flex-direction: column;
    max-height: 90dvh;
  }
  h2 {
    padding: 0.9em 1.05em 0.5em;
    font-size: 1.15em;
    overflow-wrap: anywhere;
  }
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.9em;
    padding: 0.3em 1.2em 1em;
    overflow-y: auto;
  }
  .foot {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 0.6em;
    padding: 0.8em 1.2em;
    border-top: 1px solid var(--rule);
  }
  .foot .problem {
    flex-basis: 100%;
    max-height: 35dvh;
    overflow-y: auto;
  }
  .foot .notice {
    display: flex;
    flex-basis: 100%;
    align-items: center;
    justify-content: space-between;
    gap: 1em;
  }
  [aria-invalid="true"] {
    border-color: var(--bad) !important;
    box-shadow: 0 0 0 1px var(--bad);
  }
`;
