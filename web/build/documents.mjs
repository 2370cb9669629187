import { Marked } from "marked";
import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { htmlPage } from "./html.mjs";

/**
 * Renders each Markdown page of the manual as HTML, and copies its pictures.
 * @param {string} from
 * @param {string} to
 */
export async function renderDocuments(from, to) {
  await cp(from, to, { recursive: true, filter: (path) => !/\.(md|mjs)$/.test(path) });
  for (const name of (await readdir(from)).filter((file) => file.endsWith(".md"))) {
    const body = markdown.parse(await readFile(join(from, name), "utf8"), { async: false });
    await writeFile(
      join(to, name.replace(/\.md$/, ".html")),
      page(name.replace(/\.md$/, ""), body),
    );
  }
}

const markdown = new Marked({
  renderer: {
    heading({ tokens, depth, text }) {
      const id = text
        .toLowerCase()
        .replace(/[^\w\s-]/g, "")
        .replace(/\s/g, "-");
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    link(token) {
      // The site has the manual, but none of the repository's other files.
      if (token.href.startsWith("../")) return this.parser.parseInline(token.tokens);
      token.href = token.href.replace(/^([\w-]+)\.md(?=#|$)/, "$1.html");
      return false;
    },
  },
  hooks: {
    // What scrolls sideways must be reachable by keyboard.
    postprocess: (html) => html.replace(/<(pre|table)>/g, '<$1 tabindex="0">'),
  },
});

/**
 * @param {string} name
 * @param {string} body
 */
function page(name, body) {
  const title = /<h1[^>]*>(.*?)<\/h1>/.exec(body)?.[1].replace(/<[^>]*>/g, "") ?? "Manual";
  return htmlPage({ name: `docs/${name}`, title }, `<main class="document">${body}</main>`);
}
