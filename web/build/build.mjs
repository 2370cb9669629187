// `npm run build [-- --dev | --web] [--library]`
import { runScript } from "../../wasm/toolchain/commands.mjs";
import { ensurePackages } from "../../wasm/toolchain/packages.mjs";

await runScript(async () => {
  await ensurePackages();
  const { buildDist } = await import("./dist.mjs"); // Only now is esbuild sure to be installed.
  await buildDist(process.argv.includes("--library") ? ["library"] : undefined);
});
