import { readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { stillsOf } from "./stills.mjs";

/**
 * A scenario as a still picture, and the element that takes its place once it runs.
 * @param {string} path From `docs`.
 * @param {string} caption HTML.
 * @param {import("./markdown.mjs").Addresses} addresses
 * @param {string} attributes Of the element.
 */
export async function liveFigure(path, caption, addresses, attributes) {
  const scenario = readFileSync(fromRoot("docs", path), "utf8");
  const { wide, narrow } = await stillsOf(scenario);
  const name = path.replace(/^\.\.\/examples\/|\.yaml$/g, "");
  /** @type {(file: string, svg: string) => string} */
  const addressAndSize = (file, svg) =>
    `"${addresses.picture(`stills/${file}.svg`, svg)}" ${/width="\d+" height="\d+"/.exec(svg)}`;
  return `<figure><picture>
<source media="screen and (max-width: 34em)" srcset=${addressAndSize(`${name}-narrow`, narrow)}>
<img src=${addressAndSize(name, wide)} alt="${/<desc>(.*)<\/desc>/.exec(wide)?.[1]}"></picture>
<sched-scope ${attributes}><script type="application/yaml">${scenario}</script></sched-scope>
<figcaption>${caption}</figcaption></figure>\n`;
}
