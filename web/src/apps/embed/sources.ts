// Finds an element's scenario in the page, or fetches it.
import type { Source } from "../../input/read.ts";
import type { SchedScope } from "./scope.ts";

export interface Sources {
  /** Hidden from the reader. */
  setup: Source[];
  main: Source;
}

export const INLINE_SCRIPT = "script[type*=yaml], script[type*=json]";
/** What highlighters put in a code block besides the code. */
const DECORATION = "button, .linenos, .ln, .lnt";

export async function sourcesOf(scope: SchedScope, signal: AbortSignal): Promise<Sources> {
  const { source, src } = scope;
  const files = scope.setup.split(/\s+/).filter(Boolean);
  const [main, ...setup] = await Promise.all([
    source != null ? { content: source } : src ? download(src, signal) : fromPage(scope),
    ...files.map((url) => download(url, signal)),
  ]);
  return { setup, main };
}

async function download(url: string, signal: AbortSignal): Promise<Source> {
  const response = await fetch(url, { signal }).catch(() => {
    const remedy =
      location.protocol === "file:"
        ? "a page on file:// may not read files, so write the scenario in the page"
        : "check the address, its CORS header and the page's content policy";
    throw new Error(`cannot load ${url}; ${remedy}`);
  });
  if (!response.ok) throw new Error(`cannot load ${response.url}: HTTP ${response.status}`);
  // Some hosts answer every unknown address with their front page.
  const content = new Uint8Array(await response.arrayBuffer());
  if (/^\s*<(!doctype|html)/i.test(new TextDecoder().decode(content.subarray(0, 99)))) {
    throw new Error(`${response.url} is a web page, and not YAML; check the address`);
  }
  return { name: url, content };
}

async function fromPage(scope: SchedScope): Promise<Source> {
  if (document.readyState === "loading") {
    await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed, { once: true }));
  }
  const id = scope.getAttribute("for");
  const text = id
    ? codeIn((scope.getRootNode() as Document).getElementById(id))
    : (inlineText(scope) ?? codeIn(blockBefore(scope)));
  if (text !== undefined) return { content: dedent(text) };
  throw new Error(
    id
      ? `there is no code block with the id "${id}"`
      : "it has no scenario; give it a src, or put YAML in it or in a code block just before it",
  );
}

function inlineText(scope: Element): string | undefined {
  const bare = scope.childElementCount === 0 && scope.textContent.trim() ? scope : undefined;
  return (scope.querySelector(INLINE_SCRIPT) ?? bare)?.textContent ?? codeIn(scope);
}

/** Markdown wraps an unknown tag in a paragraph. */
function blockBefore(scope: Element): Element | null | undefined {
  return scope.previousElementSibling ?? scope.closest("p")?.previousElementSibling;
}

function codeIn(block: Element | null | undefined): string | undefined {
  // Where there are two, the first holds the line numbers.
  const pre = block?.matches("pre, code")
    ? block
    : [...(block?.querySelectorAll("pre") ?? [])].pop();
  if (!pre) return undefined;
  const copy = pre.cloneNode(true) as Element;
  for (const extra of copy.querySelectorAll(DECORATION)) extra.remove();
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return copy.textContent;
}

/** Text in a page is indented as its markup is, but YAML's `---` must start its line. */
function dedent(text: string): string {
  const indents = text.match(/^[ \t]*(?=\S)/gm) ?? [""];
  const depth = indents.reduce((least, { length }) => Math.min(least, length), Infinity);
  return text.replace(new RegExp(`^[ \\t]{0,${depth}}`, "gm"), "").replace(/^\n/, "");
}
