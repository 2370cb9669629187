import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

export const ENGINE_FILE = fromRoot("build/engines/library/engine.wasm");

/** @type {string} */
export const VERSION = JSON.parse(readFileSync(fromRoot("package.json"), "utf8")).version;

/**
 * Bundles entry points into one flat folder. YAML files are imported as text.
 * @param {import("esbuild").BuildOptions} options
 */
export async function bundle(options) {
  const { metafile, outputFiles = [] } = await build({
    absWorkingDir: fromRoot(),
    bundle: true,
    format: "esm",
    target: "es2022",
    entryNames: "[name]",
    logLevel: "warning",
    ...options,
    metafile: true,
    loader: { ".yaml": "text", ...options.loader },
  });
  return { metafile, outputFiles };
}

/**
 * A hash, as `fetch` and content policies take it.
 * @param {string | Uint8Array} content
 */
export function integrity(content) {
  return `sha256-${createHash("sha256").update(content).digest("base64")}`;
}
