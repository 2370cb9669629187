// Everything that imports CodeMirror, so that it is fetched only when an editor is first seen.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { yamlLanguage } from "@codemirror/lang-yaml";
import {
  bracketMatching,
  ensureSyntaxTree,
  HighlightStyle,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  WidgetType,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

export type Language = "yaml" | "javascript";

/** A fault, between two offsets into the text. */
export interface Mark {
  start: number;
  end: number;
  message: string;
}

export interface Setup {
  parent: HTMLElement;
  language: Language;
  label: string;
  text: string;
  onChange: () => void;
}

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.definition(tags.propertyName)], color: "var(--accent)" },
  { tag: [tags.string, tags.regexp], color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null, tags.labelName], color: "var(--warn)" },
  { tag: [tags.comment, tags.meta], color: "var(--muted)" },
]);

const look = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--small)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5", overflow: "auto" },
  ".cm-content": { padding: "0.6em 0", caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--wash)", color: "var(--muted)", border: "0" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.6em" },
  ".fault": { textDecoration: "underline wavy var(--bad)", textUnderlineOffset: "0.2em" },
  ".fault-line, .fault-note": {
    background: "var(--bad-wash)",
    boxShadow: "inset 3px 0 var(--bad)",
  },
  ".fault-note": {
    padding: "0 6px 0.2em",
    color: "var(--bad)",
    fontFamily: "system-ui, sans-serif",
  },
});

class Note extends WidgetType {
  readonly #message: string;

  constructor(message: string) {
    super();
    this.#message = message;
  }

  toDOM(): HTMLElement {
    const note = document.createElement("div");
    return Object.assign(note, { className: "fault-note", textContent: this.#message });
  }
}

const setMark = StateEffect.define<Mark | undefined>();

/** An edit clears the mark, which may no longer be true. */
const marks = StateField.define({
  create: () => Decoration.none,
  update(shown, { effects, docChanged, newDoc }) {
    const effect = effects.find((each) => each.is(setMark));
    if (!effect) return docChanged ? Decoration.none : shown;
    if (!effect.value) return Decoration.none;
    const { start, end, message } = effect.value;
    const line = newDoc.lineAt(start);
    const stop = Math.min(end, line.to);
    const decorations = [
      Decoration.line({ class: "fault-line" }).range(line.from),
      Decoration.widget({ widget: new Note(message), block: true, side: 1 }).range(line.to),
    ];
    if (stop > start) decorations.push(Decoration.mark({ class: "fault" }).range(start, stop));
    return Decoration.set(decorations, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Typing over coloured text, Chromium would write inline styles, which the content policy forbids. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput(event, view) {
    if (event.inputType !== "insertText" || event.isComposing || !event.data) return false;
    // Only Chromium gives a shadow root a selection of its own.
    const chosen = (view.root as Partial<Document>).getSelection?.();
    if (chosen?.type !== "Range" || !chosen.anchorNode || !chosen.focusNode) return false;
    const { anchorNode, focusNode, anchorOffset, focusOffset } = chosen;
    const lines = view.contentDOM;
    const spansAll = Math.abs(focusOffset - anchorOffset) === lines.childNodes.length;
    if (anchorNode === lines && focusNode === lines && spansAll) {
      // That takes in the lines that are out of sight, and so not drawn.
      view.dispatch({ selection: { anchor: 0, head: view.state.doc.length } });
    }
    // The editor hears of a new selection a moment after the browser has made it.
    if (view.state.selection.main.empty) {
      const anchor = view.posAtDOM(anchorNode, anchorOffset);
      const head = view.posAtDOM(focusNode, focusOffset);
      view.dispatch({ selection: { anchor, head } });
    }
    view.dispatch(view.state.replaceSelection(event.data), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
    return true;
  },
});

/** Tab is left to the browser, so that the keyboard is never trapped. */
export class RichEditor {
  readonly #view: EditorView;

  constructor({ parent, language, label, text, onChange }: Setup) {
    const extensions = [
      language === "yaml" ? yamlLanguage : javascriptLanguage,
      [lineNumbers(), highlightSpecialChars(), history(), bracketMatching(), typeOverSelection],
      [syntaxHighlighting(colours), look, marks, EditorView.lineWrapping],
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    ];
    const root = parent.getRootNode() as ShadowRoot;
    this.#view = new EditorView({
      parent,
      root,
      state: EditorState.create({ doc: text, extensions }),
    });
  }

  get value(): string {
    return this.#view.state.doc.toString();
  }

  set value(text: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  focus(): void {
    this.#view.focus();
  }

  setSelectionRange(anchor: number, head: number): void {
    this.#view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
  }

  mark(mark: Mark | undefined): void {
    this.#view.dispatch({ effects: setMark.of(mark) });
  }

  firstSyntaxError(): number | undefined {
    const { state } = this.#view;
    const cursor = ensureSyntaxTree(state, state.doc.length, 500)?.cursor();
    while (cursor?.next()) if (cursor.type.isError) return cursor.from;
    return undefined;
  }
}
