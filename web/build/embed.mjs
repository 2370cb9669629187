import { build } from "esbuild";
import { copyFile, mkdir, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { minifiedStyles, smallFirstRun } from "./embed-size.mjs";

const ENGINE = fromRoot("build/engines/embed");

/**
 * Writes the three builds of `<sched-scope>`, which docs/embedding.md describes.
 * @param {string} [outdir]
 */
export async function buildEmbed(outdir = fromRoot("dist/embed")) {
  await rm(outdir, { recursive: true, force: true });
  await mkdir(outdir, { recursive: true });
  await copyFile(`${ENGINE}/engine.wasm.bin`, `${outdir}/engine.wasm.bin`);
  /** @param {import("esbuild").BuildOptions} options */
  const bundle = (options) =>
    build({
      absWorkingDir: fromRoot("web/src/apps/embed"),
      outdir,
      bundle: true,
      minify: true,
      target: "es2022",
      logLevel: "warning",
      loader: { ".bin": "binary" },
      ...options,
    });
  const [modules] = await Promise.all([
    bundle({
      entryPoints: { element: "./index.ts", runtime: "./runtime.ts" },
      format: "esm",
      splitting: true,
      chunkNames: "[name]-[hash]",
      metafile: true,
      plugins: [substitutes("compile.ts"), smallFirstRun, minifiedStyles],
    }),
    bundle({
      entryPoints: { schedscope: "./classic.ts", "schedscope.single": "./single.ts" },
      format: "iife",
      plugins: [substitutes("compile-inline.ts"), minifiedStyles],
      // Emscripten's glue asks where it is, and makes no use of the answer.
      define: { "import.meta.url": '""' },
    }),
  ]);
  return /** @type {import("esbuild").Metafile} */ (modules.metafile);
}

/**
 * Gives the embed the small engine, and stands in for what needs the site or a Worker.
 * @param {string} compile The module that compiles the engine.
 * @returns {import("esbuild").Plugin}
 */
function substitutes(compile) {
  /** @type {Record<string, string>} */
  const paths = {
    "#engine/glue": `${ENGINE}/engine.mjs`,
    "#engine/bytes": `${ENGINE}/engine.wasm.bin`,
    "#engine/compile": fromRoot("web/src/apps/embed", compile),
    "#site/places": fromRoot("web/src/apps/embed/places.ts"),
    [fromRoot("web/src/model/reading/reader.ts")]: fromRoot("web/src/apps/embed/reader.ts"),
  };
  return {
    name: "embed-substitutes",
    setup(bundler) {
      bundler.onResolve({ filter: /^#(engine|site)\/|\/reader\.ts$/ }, ({ path, resolveDir }) => {
        const found = paths[path] ?? paths[resolve(resolveDir, path)];
        return found ? { path: found } : undefined;
      });
    },
  };
}
