// What an element shows before, around and in place of its figure. It is part of the first
// download, so it does without Lit.
import { INLINE_SCRIPT } from "./sources.ts";

const STYLES = /* css */ `
  :host {
    display: block;
    width: 100%;
    margin-block: 1.25em;
  }
  :host([hidden]) {
    display: none;
  }
  .probe {
    position: absolute;
    transition: color 1ms;
  }
  .measure {
    container-type: inline-size;
    font: 400 var(--sched-font-size, 0.82em) / 1.4
      var(--sched-font, Helvetica, Arial, "Liberation Sans", Arimo, sans-serif);
  }
  .box {
    --reserved: 0px;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    box-sizing: border-box;
    min-height: var(--sched-height, var(--reserved));
    border: 1px solid var(--sched-rule, light-dark(#dde1e7, #30363f));
    border-radius: var(--sched-radius, 8px);
    background: var(--sched-wash, light-dark(#f6f7f9, #1c2027));
    color: var(--sched-ink, light-dark(#1a1f27, #e6e9ee));
    letter-spacing: normal;
    text-align: start;
    text-indent: 0;
    white-space: normal;
  }
  /* Until it starts, a figure has room for three nodes. */
  .box:has(> .note) {
    --reserved: 40em;
  }
  @container (min-width: 35em) {
    .box:has(> .note) {
      --reserved: 25.5em;
    }
  }
  .dark {
    color-scheme: dark;
  }
  .light {
    color-scheme: light;
  }
  .note {
    place-self: center;
    margin: 0;
    padding: 0.8em 1em;
    overflow-wrap: anywhere;
  }
  .note button {
    display: block;
    min-height: 2.15em;
    margin-top: 0.6em;
    padding: 0.25em 0.7em;
    border: 1px solid var(--sched-edge, light-dark(#868f9c, #707b8a));
    border-radius: 6px;
    background: var(--sched-paper, light-dark(#ffffff, #15181d));
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  .note button:focus-visible {
    outline: 2px solid var(--sched-accent, light-dark(#1d5bd1, #86b2ff));
    outline-offset: 1px;
  }
  .box.failed {
    min-height: 0;
  }
  .failed .note {
    justify-self: start;
  }
  slot {
    display: none;
  }
  slot.offered:has(~ * > .failed) {
    display: block;
  }
  @media print {
    slot.offered {
      display: block;
    }
    slot.offered ~ .measure {
      display: none;
    }
    .box {
      min-height: 0;
      break-inside: avoid;
      color-scheme: light;
      print-color-adjust: exact;
    }
  }
`;

let sheet: CSSStyleSheet | undefined;

export class Frame {
  /** Takes the page's text colour. */
  readonly probe = create("span", "probe");
  readonly #box = create("div", "box");

  constructor(host: Element) {
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLES);
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    const fallback = document.createElement("slot");
    fallback.addEventListener("slotchange", () => {
      const isSeen = (child: Element) => !child.matches(`${INLINE_SCRIPT}, [hidden]`);
      fallback.classList.toggle("offered", fallback.assignedElements().some(isSeen));
    });
    for (const type of ["keydown", "keypress", "keyup"] as const) {
      this.#box.addEventListener(type, keepFromPage);
    }
    const measure = create("div", "measure");
    measure.append(this.#box);
    root.append(this.probe, fallback, measure);
  }

  set dark(dark: boolean) {
    this.#box.classList.toggle("dark", dark);
    this.#box.classList.toggle("light", !dark);
  }

  show(content: Element): void {
    this.#box.classList.remove("failed");
    this.#box.replaceChildren(content);
  }

  say(text: string): void {
    this.show(create("p", "note", text));
  }

  /** The element's children show too. */
  fail(text: string, remedy?: { label: string; take: () => void }, lang = "en"): void {
    const note = create("p", "note", text);
    Object.assign(note, { role: "status", lang });
    if (remedy) note.appendChild(create("button", "", remedy.label)).onclick = remedy.take;
    this.show(note);
    this.#box.classList.add("failed");
  }
}

/** Documentation themes turn pages on arrows and letters, and cannot see the focus in here. */
function keepFromPage(event: KeyboardEvent): void {
  const forThePage = ["Tab", "Escape"].includes(event.key) || event.ctrlKey || event.metaKey;
  if (event.defaultPrevented || !forThePage) event.stopPropagation();
}

function create(tag: string, className: string, textContent = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent });
}
