import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildCpp, environment } from "../../wasm/toolchain/cmake.mjs";
import { SetupError } from "../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { ensureToolchain } from "../../wasm/toolchain/toolchain.mjs";
import { packEngine } from "./pack-engine.mjs";

const isDevelopment = process.argv.includes("--dev");

/** The library's engine, which the site has too, is tuned for speed, and the embed's for size. */
const BUILDS = { library: buildLibraryEngine, embed: buildEmbedEngines };

/** @type {Set<string>} */
const built = new Set();

/**
 * Builds engines, and puts them in `build/engines`. With `--dev` among the arguments, the
 * development build stands in for each. With `--web`, those that are there are used.
 * @param {(keyof typeof BUILDS)[]} users
 */
export async function ensureEngines(users) {
  for (const user of users.filter((user) => !built.has(user))) {
    if (!process.argv.includes("--web")) await BUILDS[user](await ensureToolchain());
    else if (!existsSync(fromRoot("build/engines", user))) {
      throw new SetupError("The engine has not been built yet. Run `npm run build` once.");
    }
    built.add(user);
  }
}

/** @param {import("../../wasm/toolchain/toolchain.mjs").Toolchain} toolchain */
async function buildLibraryEngine(toolchain) {
  const platform = isDevelopment ? "dev" : "wasm";
  await buildCpp(toolchain, platform, "engine");
  keep(`${platform}/wasm/engine`, "library");
}

/** @param {import("../../wasm/toolchain/toolchain.mjs").Toolchain} toolchain */
async function buildEmbedEngines(toolchain) {
  const env = environment(toolchain, "small");
  const pack = (/** @type {Buffer} */ code) => packEngine(code, env, { quickly: isDevelopment });
  if (isDevelopment) {
    await buildCpp(toolchain, "dev", "engine");
    keep("dev/wasm/engine", "embed", pack);
    cpSync(fromRoot("build/engines/embed"), fromRoot("build/engines/lean"), { recursive: true });
  } else {
    await buildCpp(toolchain, "small", "all");
    keep("small/wasm/engine", "embed", pack);
    keep("small/wasm/lean_engine", "lean", pack);
  }
}

/**
 * Copies an engine's glue and code to `build/engines/NAME`.
 * @param {string} linked Their path in `build`, without the extension.
 * @param {string} name
 * @param {(code: Buffer) => Uint8Array} [pack] Called only if the code has changed.
 */
function keep(linked, name, pack) {
  const folder = fromRoot("build/engines", name);
  mkdirSync(folder, { recursive: true });
  copyFileSync(fromRoot("build", `${linked}.mjs`), `${folder}/engine.mjs`);
  const code = readFileSync(fromRoot("build", `${linked}.wasm`));
  const file = `${folder}/engine.wasm`;
  if (existsSync(file) && code.equals(readFileSync(file))) return;
  if (pack) writeFileSync(`${file}.bin`, pack(code));
  writeFileSync(file, code);
}
