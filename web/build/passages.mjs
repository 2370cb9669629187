import { Lexer } from "marked";
import { manualTexts } from "./manual.mjs";
import { headingIds } from "./markdown.mjs";

/** @typedef {import("../src/apps/site/search/finder.ts").Passage} Passage */

/** For the bundles that hold the search. As text, it stays in the part that is fetched on use. */
export function passagesDefinition() {
  return { SCHEDSCOPE_PASSAGES: JSON.stringify(JSON.stringify(manualPassages())) };
}

/**
 * The manual as plain text, cut at each heading and at each term of the glossary.
 * @returns {Passage[]}
 */
export function manualPassages() {
  return [...manualTexts()].flatMap(([page, markdown]) => {
    const idOf = headingIds();
    /** @type {Passage[]} */
    const passages = [];
    for (const token of Lexer.lex(markdown)) {
      const text = plain(token).replace(/\s+/g, " ").trim();
      if (token.type === "heading") {
        const section = token.depth > 1 ? idOf(token.text) : "";
        const title = passages[0]?.title ?? text;
        passages.push({ page, section, title, heading: text, keywords: "", text: "" });
        continue;
      }
      const last = passages[passages.length - 1];
      if (token.type === "table" && token.header[0].text === "Term") {
        for (const [term, meaning] of token.rows) {
          const heading = plain(term);
          passages.push({ ...last, heading, keywords: heading, text: plain(meaning) });
        }
      } else if (text) {
        last.text += `${text} `;
        last.keywords += token.raw.match(/\*\*.+?\*\*/gs)?.join("") ?? "";
      }
    }
    return passages;
  });
}

/**
 * @param {import("marked").Tokens.Generic} token
 * @returns {string}
 */
function plain({ type, text = "", tokens, items, rows }) {
  if (type === "table") {
    /** @param {import("marked").Tokens.Generic[]} row */
    const line = (row) => row.map(plain).filter(Boolean).join(": ").replace(/\.?$/, ".");
    return rows.map(line).join(" ");
  }
  return items?.map(plain).join(" ") ?? tokens?.map(plain).join("") ?? text;
}
