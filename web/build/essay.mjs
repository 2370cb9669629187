import { ESSAY } from "../src/apps/site/pages.mjs";
import { renderMarkdown } from "./markdown.mjs";

/**
 * The essay, laid out for reading: its opening, then its contents, then its parts.
 * @param {string} text
 * @param {import("./markdown.mjs").Addresses} addresses
 * @returns {Promise<import("./html.mjs").Sheet>}
 */
export async function essaySheet(text, addresses) {
  const figures = 'step="end" panels="none"';
  const { heading, sections, body } = await renderMarkdown(text, addresses, figures);
  const [opening, ...parts] = body.split(/(?=<h[23] )/).map(withLitNames);
  return {
    name: ESSAY.name,
    title: heading,
    description: ESSAY.description,
    body: `<main class="document essay">
<header><noscript><a href="${addresses.page("index")}">The schedscope manual</a></noscript>
<h1>${heading}</h1>${opening}</header>
${contents(sections)}
<div>${parts.join("")}</div>
</main>`,
  };
}

/** @param {import("./markdown.mjs").Section[]} sections */
function contents(sections) {
  const items = sections.map(
    ({ id, label, depth }) =>
      `<li class="${depth === 2 ? "part" : "idea"}"><a href="#${id}">${label}</a>`,
  );
  return `<nav aria-label="Contents"><ul>${items.join("")}</ul></nav>`;
}

/**
 * In the paragraph that says what to try, the name of a pod or a node lights it up in the figure.
 * @param {string} section
 */
function withLitNames(section) {
  const names = [...section.matchAll(/metadata: \{name: ([\w-]+)/g)].map(([, name]) => name);
  return section.replace(/<blockquote>.*?<\/blockquote>/gs, (quote) =>
    quote.replace(/<code>([\w-]+)<\/code>/g, (code, name) =>
      names.includes(name) ? `<code data-schedscope>${name}</code>` : code,
    ),
  );
}
