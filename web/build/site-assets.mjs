import { basename, posix } from "node:path";
import { WORKERS } from "../src/apps/site/pages.mjs";
import { bundle } from "./bundle.mjs";
import { releasesDefinition } from "./capabilities.mjs";
import { passagesDefinition } from "./passages.mjs";

const MAIN = "web/src/apps/site/main.ts";
export const STYLES = "web/site/site.css";

/**
 * The site's scripts, styles and engine. Each name holds a hash of the content, so no cache can
 * give a page a part of another release.
 * @param {string} version
 */
export async function bundleAssets(version) {
  const workers = Object.entries(WORKERS).map(([name, path]) => [name, `web/src/${path}`]);
  const { metafile, outputFiles } = await bundle({
    entryPoints: [MAIN, STYLES, ...workers.map(([, source]) => source)],
    outdir: "assets",
    write: false,
    entryNames: "[name]-[hash]",
    conditions: ["schedscope-site"],
    define: { ...(await releasesDefinition()), ...passagesDefinition() },
    loader: { ".wasm": "file" },
    banner: { js: `/*! schedscope ${version}. Licences: ../licenses.txt */` },
    splitting: true,
    minify: true,
  });
  const { outputs } = metafile;

  /** @param {string} source */
  const outputOf = (source) => {
    const found = Object.keys(outputs).find((path) => outputs[path].entryPoint === source);
    if (!found) throw new Error(`${source} is not an entry point of the site`);
    return found;
  };

  return {
    metafile,
    files: new Map(outputFiles.map(({ path, contents }) => [`assets/${basename(path)}`, contents])),
    script: outputOf(MAIN),
    styles: outputOf(STYLES),
    workers: Object.fromEntries(workers.map(([name, source]) => [name, outputOf(source)])),
    /**
     * The scripts that a page needs at once, which would otherwise be found one after another.
     * @param {import("../src/apps/site/pages.mjs").Page} [page]
     */
    neededBy(page) {
      const module = /import\("(.+?)"\)/.exec(String(page?.load))?.[1];
      const sources = module ? [MAIN, posix.join("web/src/apps/site", module)] : [MAIN];
      const needed = new Set(sources.map(outputOf));
      for (const script of needed) {
        for (const { path, kind } of outputs[script].imports) {
          if (kind === "import-statement") needed.add(path);
        }
      }
      return [...needed];
    },
  };
}
