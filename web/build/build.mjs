// `npm run build [-- --dev | --web] [--library | --site]`
import { runScript } from "../../wasm/toolchain/commands.mjs";
import { ensurePackages } from "../../wasm/toolchain/packages.mjs";

/** Flags that ask for only some parts of `dist`. */
const ONLY = { "--library": ["library"], "--site": ["schemas", "embed", "site"] };

await runScript(async () => {
  await ensurePackages();
  const { buildDist } = await import("./dist.mjs"); // Only now is esbuild sure to be installed.
  await buildDist(Object.entries(ONLY).find(([flag]) => process.argv.includes(flag))?.[1]);
});
