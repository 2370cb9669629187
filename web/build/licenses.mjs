import { readdirSync, readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

/**
 * schedscope's licence, then those of what the engine and this bundle hold.
 * @param {import("esbuild").Metafile} bundle
 */
export function licenseText({ inputs }) {
  const folders = Object.keys(inputs).flatMap(
    (path) => /(node_modules.*)?node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const engine = readdirSync(fromRoot("wasm/licenses")).map((file) =>
    notice(file.replace(/\.txt$/, ""), `wasm/licenses/${file}`),
  );
  const packages = [...new Set(folders)].sort().map((folder) => {
    const file = readdirSync(fromRoot(folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} is bundled, and has no licence file`);
    return notice(folder.replace(/^.*node_modules\//, ""), `${folder}/${file}`);
  });
  return [notice("schedscope", "LICENSE"), ...engine, ...packages].join("\n\n");
}

/**
 * @param {string} name
 * @param {string} path
 */
function notice(name, path) {
  return `== ${name} ==\n\n${readFileSync(fromRoot(path), "utf8").trimEnd()}\n`;
}
