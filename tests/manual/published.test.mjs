// Others link to the manual. Each line of published.txt is a released page, and then its sections.
import { Lexer } from "marked";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { headingIds } from "../../web/build/markdown.mjs";

const read = (file) => readFileSync(fromRoot(file), "utf8");

function sectionsOf(page) {
  const idOf = headingIds();
  return Lexer.lex(read(`docs/${page}.md`))
    .filter(({ type, depth }) => type === "heading" && depth > 1)
    .map(({ text }) => idOf(text));
}

test("every page and section of a released manual is still there", () => {
  const lost = read("tests/manual/published.txt")
    .trim()
    .split("\n")
    .flatMap((line) => {
      const [page, ...published] = line.split(" ");
      const present = sectionsOf(page);
      return published.filter((id) => !present.includes(id)).map((id) => `${page}#${id}`);
    });
  assert.deepEqual(lost, []);
});
