// Words in the host page's prose that light up what they name: `<span data-schedscope="train">`.

const WORD = "[data-schedscope]";

/** With no specificity, so that any rule of the page's wins. */
const STYLES = /* css */ `
  :where([data-schedscope]) {
    text-decoration: underline dotted;
    text-underline-offset: 0.2em;
    cursor: help;
  }
`;

let sheet: CSSStyleSheet | undefined;

/** Tells a figure the name in its word that is under the pointer or has the focus, or else "". */
export function watchWords(
  figure: Element,
  light: (name: string) => void,
  signal: AbortSignal,
): void {
  const root = figure.getRootNode() as Document | ShadowRoot;
  const follow = ({ type, target }: Event) => {
    const isLeaving = type.endsWith("out");
    const pointed = isLeaving ? null : (target as Element).closest?.(WORD);
    const word = pointed ?? root.querySelector(`${WORD}:focus-within`);
    const isOurs = word && figureOf(word, root) === figure;
    light(isOurs ? word.getAttribute("data-schedscope") || word.textContent.trim() : "");
  };
  for (const type of ["pointerover", "pointerout", "focusin", "focusout"])
    root.addEventListener(type, follow, { signal });
  prepareWords(root);
  // For words that the page has added since.
  addEventListener("keydown", ({ key }) => key === "Tab" && prepareWords(root), { signal });
}

function prepareWords(root: Document | ShadowRoot): void {
  const words = root.querySelectorAll<HTMLElement>(WORD);
  if (words.length === 0) return;
  for (const word of words) if (!word.hasAttribute("tabindex")) word.tabIndex = 0;
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLES);
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}

/** The one that it names, or else the nearest on the screen. */
function figureOf(word: Element, root: Document | ShadowRoot): Element | null {
  const id = word.closest("[data-schedscope-for]")?.getAttribute("data-schedscope-for");
  if (id) return root.getElementById(id);
  const from = word.getBoundingClientRect();
  const distance = (figure: Element) => {
    const to = figure.getBoundingClientRect();
    const across = Math.max(0, to.left - from.right, from.left - to.right);
    const down = Math.max(0, to.top - from.bottom, from.top - to.bottom);
    return to.width > 0 ? across + down : Infinity;
  };
  return [...root.querySelectorAll("sched-scope")].sort((a, b) => distance(a) - distance(b))[0];
}
