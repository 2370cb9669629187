// The table at the end of releases.md. Run this file after a build to write it; a test checks that it is current.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { fromRoot } from "../wasm/toolchain/paths.mjs";
import { askBuiltEngine } from "../web/build/capabilities.mjs";

export const PAGE = fromRoot("docs/releases.md");
const HEAD = "| By default in | Name | What is then true |\n|---|---|---|\n";

export async function currentPage() {
  const all = (await askBuiltEngine("capabilities")).releases.map(({ name }) => name).reverse();
  /** @param {string[]} releases */
  const firstChange = (releases) => {
    const at = all.findIndex((name) => releases.includes(name) !== releases.includes(all[0]));
    return at < 0 ? all.length : at;
  };
  const rows = (await askBuiltEngine("changes"))
    .sort((a, b) => firstChange(a.releases) - firstChange(b.releases))
    .map(({ name, description, gates, releases }) => {
      const gate = gates.length > 0 ? ` Gate: \`${gates.join("`, `")}\`.` : "";
      return `| ${ranges(releases, all)} | \`${name}\` | ${description}${gate} |\n`;
    });
  return readFileSync(PAGE, "utf8").split(HEAD)[0] + HEAD + rows.join("");
}

/**
 * "1.33 to 1.34", or "from 1.35".
 * @param {string[]} some
 * @param {string[]} all Oldest first.
 */
function ranges(some, all) {
  const has = (/** @type {number} */ index) => some.includes(all[index]);
  const parts = all.flatMap((first, start) => {
    if (!has(start) || has(start - 1)) return [];
    const end = all.findIndex((_, index) => index > start && !has(index));
    if (end < 0) return start === 0 ? "all" : `from ${first}`;
    return end === start + 1 ? first : `${first} to ${all[end - 1]}`;
  });
  return parts.join(", ") || "none";
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, await currentPage());
