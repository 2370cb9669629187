import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildCpp, environment } from "../../wasm/toolchain/cmake.mjs";
import { SetupError } from "../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { ensureToolchain } from "../../wasm/toolchain/toolchain.mjs";
import { packEngine } from "./pack-engine.mjs";

/** @typedef {keyof typeof PLATFORMS} Engine */

/** The library's engine, which the site has too, is tuned for speed, and the embed's for size. */
const PLATFORMS = /** @type {const} */ ({ library: "wasm", embed: "small" });

/**
 * Builds engines, and puts them in `build/engines`. With `--dev` among the arguments, the
 * development build stands in for each. With `--web`, those that are there are used.
 * @param {Engine[]} [engines]
 */
export async function ensureEngines(engines = ["library", "embed"]) {
  for (const engine of engines) {
    const folder = fromRoot("build/engines", engine);
    if (!process.argv.includes("--web")) await buildEngine(engine, folder);
    else if (!existsSync(`${folder}/engine.wasm`)) {
      throw new SetupError("The engine has not been built yet. Run `npm run build` once.");
    }
  }
}

/**
 * @param {Engine} engine
 * @param {string} folder
 */
async function buildEngine(engine, folder) {
  const toolchain = await ensureToolchain();
  const platform = process.argv.includes("--dev") ? "dev" : PLATFORMS[engine];
  await buildCpp(toolchain, platform, "engine");
  const built = fromRoot("build", platform, "wasm");
  const code = readFileSync(`${built}/engine.wasm`);
  mkdirSync(folder, { recursive: true });
  copyFileSync(`${built}/engine.mjs`, `${folder}/engine.mjs`);
  const file = `${folder}/engine.wasm`;
  if (existsSync(file) && code.equals(readFileSync(file))) return;
  if (engine === "embed") {
    writeFileSync(`${file}.bin`, packEngine(code, environment(toolchain, platform)));
  }
  writeFileSync(file, code);
}
