import { Marked } from "marked";
import { readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

/**
 * How the manual's links and pictures are spelt: the site and the classroom file differ.
 * @typedef {object} Addresses
 * @property {(name: string) => string} page From a file's name in `docs`, without `.md`.
 * @property {(path: string) => string} picture From a path in `docs`.
 */

/**
 * Renders a page of the manual. Headings get the ids that GitHub gives them.
 * @param {string} text
 * @param {Addresses} addresses
 */
export function renderMarkdown(text, addresses) {
  let heading = "";
  /** @type {{ id: string, label: string }[]} */
  const sections = [];
  /** @type {Map<string, number>} */
  const uses = new Map();
  const markdown = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const label = this.parser.parseInline(tokens);
        if (depth === 1) {
          heading = label;
          return "";
        }
        const slug = text
          .toLowerCase()
          .replace(/[^\w\s-]/g, "")
          .replace(/\s/g, "-");
        const earlier = uses.get(slug) ?? 0;
        uses.set(slug, earlier + 1);
        const id = earlier ? `${slug}-${earlier}` : slug;
        if (depth === 2) sections.push({ id, label });
        return `<h${depth} id="${id}">${label}</h${depth}>\n`;
      },
      link(token) {
        // The site has the manual, but none of the repository's other files.
        if (token.href.startsWith("../")) return this.parser.parseInline(token.tokens);
        token.href = token.href.replace(/^([\w-]+)\.md(?=#|$)/, (_, name) => addresses.page(name));
        return false;
      },
      image(token) {
        token.href = addresses.picture(token.href);
        return false;
      },
      paragraph({ tokens: [link, ...rest] }) {
        const isFigure = link.type === "link" && link.title === "live" && rest.length === 0;
        return isFigure && liveFigure(link.href, this.parser.parseInline(link.tokens ?? []));
      },
    },
    hooks: {
      // What scrolls sideways must be reachable by keyboard.
      postprocess: (html) => html.replace(/<(pre|table)>/g, '<$1 tabindex="0">'),
    },
  });
  const body = markdown.parse(text, { async: false });
  return { heading, sections, body };
}

/**
 * What a link to a scenario becomes when it stands alone and has the title "live".
 * @param {string} path
 * @param {string} caption
 */
function liveFigure(path, caption) {
  const scenario = readFileSync(fromRoot("docs", path), "utf8");
  return `<figure><sched-scope><script type="application/yaml">${scenario}</script></sched-scope>
<figcaption>${caption}</figcaption></figure>\n`;
}
