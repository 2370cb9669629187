import { cp, rm } from "node:fs/promises";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { bundle } from "./bundle.mjs";

/** Writes `dist/site`. */
export async function buildSite() {
  const site = fromRoot("dist/site");
  await rm(site, { recursive: true, force: true });
  await cp(fromRoot("web/site"), site, { recursive: true });
  await bundle({
    entryPoints: ["web/src/playground/main.ts"],
    outdir: fromRoot("dist/site/assets"),
    splitting: true,
    minify: true,
  });
}
