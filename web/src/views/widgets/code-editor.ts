import { css, html, LitElement } from "lit";
import { customElement, property } from "lit/decorators.js";
import { InputError } from "../../input/input-error.ts";
import { theme } from "./theme.ts";
import type { Language, Mark, RichEditor } from "./codemirror.ts";

/**
 * A text area that becomes CodeMirror once it is seen and that has arrived, with the text, the
 * selection and the focus it had. If CodeMirror cannot be fetched it stays a text area.
 * Fires `sched-edit` at each change that the user makes.
 */
@customElement("sched-code")
export class CodeEditor extends LitElement {
  @property() language: Language = "yaml";
  @property() label = "";
  readonly #plain = document.createElement("textarea");
  #rich: RichEditor | undefined;
  #mark: Mark | undefined;
  #setting = false;

  get value(): string {
    return (this.#rich ?? this.#plain).value;
  }

  set value(text: string) {
    if (text === this.value) return;
    this.#mark = undefined;
    this.#setting = true;
    (this.#rich ?? this.#plain).value = text;
    this.#setting = false;
  }

  override focus(): void {
    (this.#rich ?? this.#plain).focus();
  }

  /** Shows a fault in place, until the next edit. */
  mark(mark: Mark | undefined): void {
    const within = (offset: number) => Math.min(offset, this.value.length);
    this.#mark = mark && { ...mark, start: within(mark.start), end: within(mark.end) };
    this.#rich?.mark(this.#mark);
  }

  /** Marks an `InputError` about this text, which is the source without a name. Tells if it did. */
  markError(error: unknown): boolean {
    if (!(error instanceof InputError)) return false;
    const { source, start, end } = error.place;
    if (source !== undefined || start === undefined) return false;
    this.mark({ start, end: end ?? start, message: error.reason });
    return true;
  }

  /** The same, and puts the caret there. */
  showError(error: unknown): void {
    if (this.markError(error)) this.goToMark();
  }

  /** A new text leaves the caret at its end, and the focus would scroll there. */
  goToStart(): void {
    (this.#rich ?? this.#plain).setSelectionRange(0, 0);
  }

  /** Puts the caret at the marked fault. */
  goToMark(): void {
    if (!this.#mark) return;
    this.focus();
    (this.#rich ?? this.#plain).setSelectionRange(this.#mark.start, this.#mark.start);
  }

  firstSyntaxError(): number | undefined {
    return this.#rich?.firstSyntaxError();
  }

  override firstUpdated(): void {
    Object.assign(this.#plain, { spellcheck: false, autocapitalize: "off", ariaLabel: this.label });
    this.#plain.addEventListener("input", this.#onChange);
    const sight = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      sight.disconnect();
      import("./codemirror.ts").then(({ RichEditor }) => this.#upgrade(RichEditor), console.warn);
    });
    sight.observe(this);
  }

  override render() {
    return html`<div class="frame">${this.#plain}</div>`;
  }

  #upgrade(Editor: typeof RichEditor): void {
    const { language, label, value: text } = this;
    const { selectionStart, selectionEnd, parentElement: parent } = this.#plain;
    if (!parent) return;
    const focused = this.shadowRoot?.activeElement === this.#plain;
    this.#plain.remove();
    this.#rich = new Editor({ parent, language, label, text, onChange: this.#onChange });
    this.#rich.mark(this.#mark);
    if (!focused) return;
    this.#rich.setSelectionRange(selectionStart, selectionEnd);
    this.#rich.focus();
  }

  readonly #onChange = () => {
    this.#mark = undefined;
    if (!this.#setting) this.dispatchEvent(new Event("sched-edit"));
  };

  static override styles = [
    theme,
    css`
      :host {
        height: 22em;
      }
      .frame {
        height: 100%;
        overflow: hidden;
        border: 1px solid var(--edge);
        border-radius: 6px;
      }
      .frame:focus-within {
        outline: 2px solid var(--accent);
        outline-offset: -1px;
      }
      .frame textarea {
        width: 100%;
        height: 100%;
        padding: 0.6em 0.8em;
        border: 0;
        outline: 0;
        font: var(--small) / 1.5 var(--mono);
        resize: none;
      }
    `,
  ];
}

/** For an element that holds an editor, with its problems and buttons below it. */
export const editorStyles = css`
  :host {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5em;
  }
`;
