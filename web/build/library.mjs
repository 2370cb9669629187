import { readFile, rm } from "node:fs/promises";
import { run } from "../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { bundle } from "./bundle.mjs";

/** Writes `dist/lib` and `dist/types`. They hold their dependencies, so the package has none. */
export async function buildLibrary() {
  const outdir = fromRoot("dist/lib");
  for (const folder of [outdir, fromRoot("dist/types")]) {
    await rm(folder, { recursive: true, force: true });
  }
  const { version } = JSON.parse(await readFile(fromRoot("package.json"), "utf8"));
  await bundle({ entryPoints: { browser: "web/src/index.ts" }, outdir });
  await bundle({
    entryPoints: { node: "web/src/index.ts", cli: "web/src/cli/main.ts" },
    outdir,
    platform: "node",
    splitting: true,
    define: { SCHEDSCOPE_VERSION: JSON.stringify(version) },
  });
  await run(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "web/tsconfig.types.json"]);
}
