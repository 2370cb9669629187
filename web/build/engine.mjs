import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { buildCpp, environment } from "../../wasm/toolchain/cmake.mjs";
import { SetupError } from "../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { ensureToolchain } from "../../wasm/toolchain/toolchain.mjs";
import { packEngine } from "./pack-engine.mjs";

const SMALL = fromRoot("build/small/wasm/engine.wasm");

/**
 * Builds the WebAssembly engine, once for speed and once for the embed. With `--web` among the
 * arguments, the last builds are used.
 */
export async function ensureEngine() {
  if (!process.argv.includes("--web")) {
    const toolchain = await ensureToolchain();
    await buildCpp(toolchain, "wasm", "engine");
    await buildCpp(toolchain, "small", "engine");
    writeFileSync(`${SMALL}.bin`, packEngine(readFileSync(SMALL), environment(toolchain, "small")));
  } else if (![fromRoot("build/wasm/wasm/engine.wasm"), `${SMALL}.bin`].every(existsSync)) {
    throw new SetupError("The engine has not been built yet. Run `npm run build` once.");
  }
}
