import { dirname, join } from "node:path";
import { capture, findProgram, isProgram, progress, SetupError } from "./commands.mjs";
import { condaToolchain } from "./conda.mjs";
import { ensureEmsdk } from "./emsdk.mjs";
import { OLDEST_EMSCRIPTEN } from "./versions.mjs";

/**
 * @typedef {object} Toolchain
 * @property {"conda" | "emscripten" | "emsdk"} route
 * @property {string} emscripten The folder that holds `emcmake` and `em++`.
 * @property {string} cmake
 * @property {string} [ninja] Without it, CMake uses make.
 * @property {string} [ccache]
 * @property {string} [clangTools] The folder that holds clang-format and clang-tidy.
 * @property {NodeJS.ProcessEnv} env For Emscripten alone: its PATH may hold another Node and linker.
 * @property {string[]} definitions Where CMake finds the libraries. Without them it fetches its own.
 */

/** @type {Record<string, { needs: string, take: () => Promise<Toolchain | undefined> }>} */
const ROUTES = {
  conda: { needs: "micromamba, mamba or conda on PATH", take: fromConda },
  emscripten: {
    needs: `Emscripten ${OLDEST_EMSCRIPTEN} or later on PATH`,
    take: fromOwnEmscripten,
  },
  emsdk: { needs: "git", take: fromEmsdk },
};

/** The first route that this machine offers, or the one in SCHEDSCOPE_TOOLCHAIN. */
export async function ensureToolchain() {
  if (process.platform === "win32") throw new SetupError("On Windows, build inside WSL.");
  const chosen = process.env.SCHEDSCOPE_TOOLCHAIN;
  if (chosen && !Object.hasOwn(ROUTES, chosen)) {
    throw new SetupError(
      `SCHEDSCOPE_TOOLCHAIN is ${chosen}; use one of ${Object.keys(ROUTES).join(", ")}.`,
    );
  }
  const routes = chosen ? [ROUTES[chosen]] : Object.values(ROUTES);
  for (const { take } of routes) {
    const toolchain = await take();
    if (toolchain) return toolchain;
  }
  throw new SetupError(`SCHEDSCOPE_TOOLCHAIN=${chosen} needs ${routes[0].needs}.`);
}

async function fromConda() {
  const conda = findProgram("micromamba", "mamba", "conda");
  return conda ? condaToolchain(conda) : undefined;
}

/** @returns {Promise<Toolchain | undefined>} */
async function fromOwnEmscripten() {
  const inSdk = process.env.EMSDK ? [join(process.env.EMSDK, "upstream/emscripten/emcc")] : [];
  const emcc = findProgram("emcc") ?? inSdk.find(isProgram);
  if (!emcc) return undefined;
  const [major] = await versionOf(emcc);
  if (major < OLDEST_EMSCRIPTEN) {
    progress(`Passing over ${emcc}: it is not a working Emscripten ${OLDEST_EMSCRIPTEN} or later`);
    return undefined;
  }
  return { route: "emscripten", emscripten: dirname(emcc), env: {}, ...(await hostTools([])) };
}

/** @returns {Promise<Toolchain>} */
async function fromEmsdk() {
  const tools = await hostTools(["python3"]);
  return {
    route: "emsdk",
    emscripten: await ensureEmsdk(),
    env: { EM_CONFIG: undefined },
    ...tools,
  };
}

/**
 * What the routes without conda take from the machine. All that is missing is named at once.
 * @param {string[]} others
 */
async function hostTools(others) {
  const cmake = findProgram("cmake");
  const [major, minor] = cmake ? await versionOf(cmake) : [0, 0];
  const missing = ["git", ...others].filter((name) => !findProgram(name));
  if (major < 3 || (major === 3 && minor < 24)) missing.push("CMake 3.24 or later");
  if (!findProgram("ninja", "make")) missing.push("ninja or make");
  if (!cmake || missing.length > 0) {
    throw new SetupError(
      `The build needs ${missing.join(", ")}. Install what is missing, or put micromamba, mamba ` +
        "or conda on PATH, which brings the whole toolchain.",
    );
  }
  return { cmake, ninja: findProgram("ninja"), ccache: findProgram("ccache"), definitions: [] };
}

/**
 * Major and minor; zeros if the program does not say.
 * @param {string} program
 */
export async function versionOf(program) {
  const { ok, output } = await capture(program, ["--version"]);
  const found = ok ? /\b(\d+)\.(\d+)\.\d+/.exec(output) : null;
  return found ? [Number(found[1]), Number(found[2])] : [0, 0];
}
