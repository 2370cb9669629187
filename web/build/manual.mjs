import { readdirSync, readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { ESSAY } from "../src/apps/site/pages.mjs";
import { essaySheet } from "./essay.mjs";
import { renderMarkdown } from "./markdown.mjs";

/** @typedef {import("./markdown.mjs").Addresses} Addresses */
/** @typedef {{ title: string, rows: string[] }} Part */

/** The Markdown of each page of `docs`, by its name. */
export function manualTexts() {
  return new Map(
    readdirSync(fromRoot("docs"))
      .filter((file) => file.endsWith(".md"))
      .map((file) => [file.slice(0, -3), readFileSync(fromRoot("docs", file), "utf8")]),
  );
}

/**
 * Every page of `docs` as HTML, and an index that is made from the README's tables of them.
 * @param {Addresses} addresses
 * @returns {Promise<import("./html.mjs").Sheet[]>}
 */
export async function manualSheets(addresses) {
  const texts = manualTexts();
  const parts = partsOf(texts);
  const tables = parts.map(
    ({ title, rows }) => `## ${title}\n\n| Page | Covers |\n|---|---|\n${rows.join("\n")}`,
  );
  texts.set("index", ["# Manual", ...tables].join("\n\n"));
  const sheets = [];
  for (const [name, text] of texts) {
    const isEssay = `docs/${name}` === ESSAY.name;
    sheets.push(
      await (isEssay ? essaySheet(text, addresses) : sheet(name, text, parts, addresses)),
    );
  }
  return sheets;
}

/**
 * @param {string} name
 * @param {string} text
 * @param {Part[]} parts
 * @param {Addresses} addresses
 */
async function sheet(name, text, parts, addresses) {
  const { heading, sections, body } = await renderMarkdown(text, addresses);
  return {
    name: `docs/${name}`,
    title: heading.replace(/<[^>]*>/g, ""),
    body: `<div class="manual"><sched-search role="search" aria-label="Manual"></sched-search>
<main class="document"><h1>${heading}</h1>${sectionList(sections)}<div>${body}</div></main>
${pageList(parts, name, addresses)}
</div>`,
  };
}

/**
 * The README's parts, and one for the pages that it leaves out.
 * @param {Map<string, string>} texts
 * @returns {Part[]}
 */
function partsOf(texts) {
  const [, section = ""] = readFileSync(fromRoot("README.md"), "utf8").split(/^## Manual$/m);
  const [, ...written] = section.split(/^## /m)[0].split(/^### /m);
  const parts = written.map((part) => ({
    title: part.split("\n")[0].trim(),
    rows: (part.match(/^\|.*\]\(docs\/.*$/gm) ?? []).map((row) => row.replaceAll("](docs/", "](")),
  }));
  const listed = new Set(
    parts.flatMap(({ rows }) => rows.flatMap(pagesIn)).map(({ name }) => name),
  );
  const rows = [...texts]
    .filter(([name]) => !listed.has(name))
    .map(([name, text]) => `| [${/^# (.*)/.exec(text)?.[1] ?? name}](${name}.md) | |`);
  return rows.length > 0 ? [...parts, { title: "Other pages", rows }] : parts;
}

/** @param {string} row */
function pagesIn(row) {
  const links = row.split("|")[1].matchAll(/\[(.+?)\]\(([\w-]+)\.md\)/g);
  return [...links].map(([, label, name]) => ({ label, name }));
}

/** @param {import("./markdown.mjs").Section[]} sections */
function sectionList(sections) {
  const items = sections
    .filter(({ depth }) => depth === 2)
    .map(({ id, label }) => `<li><a href="#${id}">${label}</a>`);
  if (items.length < 2) return "";
  return `<nav class="sections" aria-label="On this page"><ul>${items.join("")}</ul></nav>`;
}

/**
 * @param {Part[]} parts
 * @param {string} current
 * @param {Addresses} addresses
 */
function pageList(parts, current, addresses) {
  /** @param {{ name: string, label: string }} page */
  const item = ({ name, label }) => {
    const mark = name === current ? ' aria-current="page"' : "";
    return `<li><a href="${addresses.page(name)}"${mark}>${label}</a>`;
  };
  const items = parts.map(
    ({ title, rows }) => `<li><b>${title}</b><ul>${rows.flatMap(pagesIn).map(item).join("")}</ul>`,
  );
  const contents = item({ name: "index", label: "Contents" });
  return `<nav class="pages" aria-label="Manual"><ul>${contents}${items.join("")}</ul></nav>`;
}
