import { cp, rm } from "node:fs/promises";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { bundle } from "./bundle.mjs";
import { renderDocuments } from "./documents.mjs";

/** Writes `dist/site`. */
export async function buildSite() {
  const site = fromRoot("dist/site");
  await rm(site, { recursive: true, force: true });
  await cp(fromRoot("web/site"), site, { recursive: true });
  await renderDocuments(fromRoot("docs"), fromRoot("dist/site/docs"));
  await bundle({
    entryPoints: [
      "web/src/playground/main.ts",
      "web/src/playground/document-page.ts",
      "web/src/playground/reader-worker.ts",
      "web/src/engine/engine-worker.ts",
    ],
    outdir: fromRoot("dist/site/assets"),
    splitting: true,
    minify: true,
  });
}
