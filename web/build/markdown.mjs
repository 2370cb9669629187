import { Marked } from "marked";
import { readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { liveFigure } from "./live-figure.mjs";

/**
 * How the manual's links and pictures are spelt: the site and the classroom file differ.
 * @typedef {object} Addresses
 * @property {(name: string) => string} page From a file's name in `docs`, without `.md`.
 * @property {(path: string, content: string | Buffer) => string} picture From a path in `docs`.
 */

/** @typedef {{ id: string, label: string, depth: number }} Section */

/**
 * Renders a page of the manual. A link to a scenario that stands alone, and has the title "live",
 * becomes a figure.
 * @param {string} text
 * @param {Addresses} addresses
 * @param {string} [figureAttributes] Of each figure's element.
 */
export async function renderMarkdown(text, addresses, figureAttributes = "") {
  let heading = "";
  /** @type {Section[]} */
  const sections = [];
  const idOf = headingIds();
  const markdown = new Marked({
    async: true,
    async walkTokens(token) {
      const [link, ...rest] = (token.type === "paragraph" && token.tokens) || [];
      if (link?.type !== "link" || link.title !== "live" || rest.length > 0) return;
      const caption = await markdown.parseInline(link.text);
      const figure = await liveFigure(link.href, caption, addresses, figureAttributes);
      Object.assign(token, { type: "html", text: figure });
    },
    renderer: {
      heading({ tokens, depth, text }) {
        const label = this.parser.parseInline(tokens);
        if (depth === 1) {
          heading = label;
          return "";
        }
        const id = idOf(text);
        sections.push({ id, label, depth });
        return `<h${depth} id="${id}">${label}</h${depth}>\n`;
      },
      link(token) {
        // The site has the manual, but none of the repository's other files.
        if (token.href.startsWith("../")) return this.parser.parseInline(token.tokens);
        token.href = token.href.replace(/^([\w-]+)\.md(?=#|$)/, (_, name) => addresses.page(name));
        return false;
      },
      image(token) {
        token.href = addresses.picture(token.href, readFileSync(fromRoot("docs", token.href)));
        return false;
      },
    },
    hooks: {
      // What scrolls sideways must be reachable by keyboard.
      postprocess: (html) => html.replace(/<(pre|table)>/g, '<$1 tabindex="0">'),
    },
  });
  const body = await markdown.parse(text);
  return { heading, sections, body };
}

/** Gives each heading of one page, in order, the id that GitHub gives it. */
export function headingIds() {
  /** @type {Map<string, number>} */
  const uses = new Map();
  return (/** @type {string} */ text) => {
    const slug = text
      .toLowerCase()
      .replace(/[^\w\s-]/g, "")
      .replace(/\s/g, "-");
    const earlier = uses.get(slug) ?? 0;
    uses.set(slug, earlier + 1);
    return earlier ? `${slug}-${earlier}` : slug;
  };
}
