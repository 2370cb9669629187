import { readdirSync, readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { renderMarkdown } from "./markdown.mjs";

/** @typedef {import("./markdown.mjs").Addresses} Addresses */

/**
 * Every page of `docs` as HTML, after an index that is made from the README's table of them.
 * @param {Addresses} addresses
 * @returns {import("./html.mjs").Sheet[]}
 */
export function manualSheets(addresses) {
  const texts = new Map(
    readdirSync(fromRoot("docs"))
      .filter((file) => file.endsWith(".md"))
      .map((file) => [file.slice(0, -3), readFileSync(fromRoot("docs", file), "utf8")]),
  );
  const rows = indexRows(texts);
  const index = `# Manual\n\n| Page | Covers |\n|---|---|\n${rows.join("\n")}`;
  const pages = [{ name: "index", label: "Contents" }, ...rows.flatMap(pagesIn)];
  return [...texts.set("index", index)].map(([name, text]) => {
    const { heading, sections, body } = renderMarkdown(text, addresses);
    return {
      name: `docs/${name}`,
      title: heading.replace(/<[^>]*>/g, ""),
      body: `<div class="manual">
<main class="document"><h1>${heading}</h1>${sectionList(sections)}<div>${body}</div></main>
${pageList(pages, name, addresses)}
</div>`,
    };
  });
}

/**
 * The README's rows, and one for each page that it leaves out.
 * @param {Map<string, string>} texts
 */
function indexRows(texts) {
  const [, section = ""] = readFileSync(fromRoot("README.md"), "utf8").split(/^## Manual$/m);
  const table = section.split(/^## /m)[0].match(/^\|.*\]\(docs\/.*$/gm) ?? [];
  const rows = table.map((row) => row.replaceAll("](docs/", "]("));
  const listed = new Set(rows.flatMap(pagesIn).map(({ name }) => name));
  for (const [name, text] of texts) {
    if (!listed.has(name)) rows.push(`| [${/^# (.*)/.exec(text)?.[1] ?? name}](${name}.md) | |`);
  }
  return rows;
}

/** @param {string} row */
function pagesIn(row) {
  const links = row.split("|")[1].matchAll(/\[(.+?)\]\(([\w-]+)\.md\)/g);
  return [...links].map(([, label, name]) => ({ label, name }));
}

/** @param {{ id: string, label: string }[]} sections */
function sectionList(sections) {
  if (sections.length < 2) return "";
  const items = sections.map(({ id, label }) => `<li><a href="#${id}">${label}</a>`);
  return `<nav class="sections" aria-label="On this page"><ul>${items.join("")}</ul></nav>`;
}

/**
 * @param {{ name: string, label: string }[]} pages
 * @param {string} current
 * @param {Addresses} addresses
 */
function pageList(pages, current, addresses) {
  const items = pages.map(({ name, label }) => {
    const mark = name === current ? ' aria-current="page"' : "";
    return `<li><a href="${addresses.page(name)}"${mark}>${label}</a>`;
  });
  return `<nav class="pages" aria-label="Manual"><ul>${items.join("")}</ul></nav>`;
}
