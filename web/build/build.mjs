// `npm run build`
import { runScript } from "../../wasm/toolchain/commands.mjs";
import { ensurePackages } from "../../wasm/toolchain/packages.mjs";
import { ensureEngine } from "./engine.mjs";

await runScript(async () => {
  await ensurePackages();
  await ensureEngine();
  const { buildDist } = await import("./dist.mjs"); // Only now is esbuild sure to be installed.
  await buildDist();
});
