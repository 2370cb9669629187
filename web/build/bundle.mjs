import { build } from "esbuild";
import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

/**
 * Bundles entry points into one flat folder, and puts `engine.wasm` beside them, where
 * `web/src/engine/loader.ts` looks for it. YAML files are imported as text.
 * @param {import("esbuild").BuildOptions & { outdir: string }} options
 */
export async function bundle(options) {
  await mkdir(options.outdir, { recursive: true });
  await copyFile(fromRoot("build/wasm/wasm/engine.wasm"), join(options.outdir, "engine.wasm"));
  return build({
    absWorkingDir: fromRoot(),
    bundle: true,
    format: "esm",
    target: "es2022",
    entryNames: "[name]",
    logLevel: "warning",
    ...options,
    loader: { ".yaml": "text", ...options.loader },
  });
}
