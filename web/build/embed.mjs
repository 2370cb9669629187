import { build } from "esbuild";
import { copyFile, mkdir, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { minifiedTexts, smallFirstRun } from "./embed-size.mjs";

const LEAN = fromRoot("build/engines/lean");
const FULL = fromRoot("build/engines/embed");
const SOURCE = fromRoot("web/src/apps/embed");

const LEAN_THEN_FULL = {
  "#engine/glue": `${LEAN}/engine.mjs`,
  "#engine/compile": `${SOURCE}/lean-engine.ts`,
  "#engine/lean-bytes": `${LEAN}/engine.wasm.bin`,
  "#engine/full": `${SOURCE}/full-engine.ts`,
  "#layers/rare": `${SOURCE}/rare-layers.ts`,
  "#engine/full-glue": `${FULL}/engine.mjs`,
  "#engine/full-bytes": `${FULL}/engine.wasm.bin`,
};

const FULL_INLINE = {
  "#engine/glue": `${FULL}/engine.mjs`,
  "#engine/compile": `${SOURCE}/compile-inline.ts`,
  "#engine/full-bytes": `${FULL}/engine.wasm.bin`,
};

/**
 * Writes the three builds of `<sched-scope>`, which docs/embedding.md describes.
 * @param {string} [outdir]
 */
export async function buildEmbed(outdir = fromRoot("dist/embed")) {
  await rm(outdir, { recursive: true, force: true });
  await mkdir(outdir, { recursive: true });
  await copyFile(`${LEAN}/engine.wasm.bin`, `${outdir}/engine.wasm.bin`);
  await copyFile(`${FULL}/engine.wasm.bin`, `${outdir}/engine-full.wasm.bin`);
  /** @param {import("esbuild").BuildOptions} options */
  const bundle = (options) =>
    build({
      absWorkingDir: SOURCE,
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
      plugins: [substitutes(LEAN_THEN_FULL), smallFirstRun, minifiedTexts],
    }),
    bundle({
      entryPoints: { schedscope: "./classic.ts", "schedscope.single": "./single.ts" },
      format: "iife",
      plugins: [substitutes(FULL_INLINE), minifiedTexts],
      // Emscripten's glue asks where it is, and makes no use of the answer.
      define: { "import.meta.url": '""' },
    }),
  ]);
  return /** @type {import("esbuild").Metafile} */ (modules.metafile);
}

/**
 * Gives the embed its engines, and stands in for what needs the site or a Worker.
 * @param {Record<string, string>} engines
 * @returns {import("esbuild").Plugin}
 */
function substitutes(engines) {
  /** @type {Record<string, string>} */
  const paths = {
    ...engines,
    "#site/places": `${SOURCE}/places.ts`,
    [fromRoot("web/src/model/reading/reader.ts")]: `${SOURCE}/reader.ts`,
  };
  return {
    name: "embed-substitutes",
    setup(bundler) {
      bundler.onResolve(
        { filter: /^#(engine|layers|site)\/|\/reader\.ts$/ },
        ({ path, resolveDir }) => {
          const found = paths[path] ?? paths[resolve(resolveDir, path)];
          return found ? { path: found } : undefined;
        },
      );
    },
  };
}
