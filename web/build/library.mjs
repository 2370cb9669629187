import { copyFile, rm, writeFile } from "node:fs/promises";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { bundle, ENGINE_FILE, VERSION } from "./bundle.mjs";
import { buildCatalogue } from "./catalogue.mjs";
import { licenseText } from "./licenses.mjs";

/** Writes `dist/lib`, and the catalogue of its sentences. It holds its dependencies, so the package has none. */
export async function buildLibrary() {
  const outdir = fromRoot("dist/lib");
  await rm(outdir, { recursive: true, force: true });
  await bundle({ entryPoints: { browser: "web/src/index.ts" }, outdir });
  const { metafile } = await bundle({
    entryPoints: {
      node: "web/src/index.ts",
      cli: "web/src/apps/cli/main.ts",
      "engine-thread": "web/src/apps/cli/engine-thread.ts",
      "kubectl-plugin": "web/src/apps/cli/kubectl-plugin.ts",
    },
    outdir,
    platform: "node",
    splitting: true,
    define: { SCHEDSCOPE_VERSION: JSON.stringify(VERSION) },
  });
  await copyFile(ENGINE_FILE, fromRoot("dist/lib/engine.wasm"));
  await writeFile(fromRoot("dist/lib/licenses.txt"), licenseText(metafile));
  buildCatalogue();
}
