import { existsSync } from "node:fs";
import { buildCpp } from "../../wasm/toolchain/cmake.mjs";
import { SetupError } from "../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { ensureToolchain } from "../../wasm/toolchain/toolchain.mjs";

/** Builds the WebAssembly engine. With `--web` among the arguments, the last build is used. */
export async function ensureEngine() {
  if (!process.argv.includes("--web")) {
    await buildCpp(await ensureToolchain(), "wasm", "engine");
  } else if (!existsSync(fromRoot("build/wasm/wasm/engine.wasm"))) {
    throw new SetupError("There is no engine in build/wasm/wasm yet. Run `npm run build` once.");
  }
}
