// esbuild plugins that keep the download of a running element small.
import { transform } from "esbuild";
import { readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { minify } from "terser";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

const RUNTIME = fromRoot("web/src/apps/embed/runtime.ts");
/** No template of theirs has a line whose indentation shows. */
const VIEWS = /[\\/]web[\\/]src[\\/](views|apps[\\/]embed)[\\/]/;
const YAML = fromRoot("node_modules/js-yaml/dist/js-yaml.mjs");

/**
 * esbuild makes a chunk for each set of entry points that share files, and never divides a file.
 * @type {import("esbuild").Plugin}
 */
export const smallFirstRun = {
  name: "small-first-run",
  setup(bundler) {
    // If every part that loads later imports the runtime, the runtime stays one chunk.
    bundler.onResolve({ filter: /\.ts$/ }, ({ path, kind, resolveDir }) => {
      const part = resolve(resolveDir, path);
      const later = kind === "dynamic-import" && part !== RUNTIME;
      return later ? { path: part, namespace: "part" } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({
      contents: `import ${JSON.stringify(RUNTIME)}; export * from ${JSON.stringify(path)};`,
      resolveDir: fromRoot(),
    }));
    // The reader needs half of js-yaml, so what writes YAML gets a copy of its own.
    bundler.onResolve({ filter: /^js-yaml$/ }, ({ resolveDir }) => ({
      path: YAML,
      suffix: resolveDir.startsWith(fromRoot("web/src/input")) ? "?reader" : "?writer",
    }));
    // Terser takes seconds and a further twentieth, so only the runtime's chunk is worth it.
    bundler.onEnd(async ({ metafile }) => {
      for (const [name, { inputs }] of Object.entries(metafile?.outputs ?? {})) {
        if (!("figure.ts" in inputs)) continue;
        const path = resolve(bundler.initialOptions.absWorkingDir ?? ".", name);
        const { code = "" } = await minify(await readFile(path, "utf8"), {
          module: true,
          ecma: 2020,
          compress: { passes: 3 },
        });
        await writeFile(path, code);
      }
    });
  },
};

/**
 * Minifies the templates that are marked as CSS, and have no expression and no escape. Takes the
 * indentation out of the views' markup, and the comments out of files of sentences.
 * @type {import("esbuild").Plugin}
 */
export const minifiedTexts = {
  name: "minified-texts",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/, namespace: "file" }, async ({ path }) => {
      const pieces = (await readFile(path, "utf8")).split(/(?<=\bcss(?: \*\/ )?`)([^`$\\]*)(?=`)/);
      for (let index = 1; index < pieces.length; index += 2) {
        const { code } = await transform(pieces[index], {
          loader: "css",
          minify: true,
          charset: "utf8",
        });
        pieces[index] = code.trim();
      }
      const source = pieces.join("");
      return { contents: VIEWS.test(path) ? source.replace(/^ +/gm, "") : source, loader: "ts" };
    });
    bundler.onLoad({ filter: /\.txt$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(/^(#.*)?\n/gm, ""),
      loader: "text",
    }));
  },
};
