import { capture, findProgram, SetupError } from "./commands.mjs";
import { condaToolchain } from "./conda.mjs";
import { ensureEmsdk } from "./emsdk.mjs";

/**
 * @typedef {object} Toolchain
 * @property {"conda" | "emsdk"} route
 * @property {string} emscripten The folder that holds `emcmake` and `em++`.
 * @property {string} cmake
 * @property {string} [ninja] Without it, CMake uses make.
 * @property {string} [ccache]
 * @property {string} [clang] The folder that holds a `clang++` with libFuzzer.
 * @property {NodeJS.ProcessEnv} env For Emscripten alone: its PATH may hold another Node and linker.
 * @property {string[]} definitions Where CMake finds the libraries. Without them it fetches its own.
 */

/**
 * From conda-forge if the machine has a program for that, and else from Emscripten's own SDK.
 * @returns {Promise<Toolchain>}
 */
export async function ensureToolchain() {
  if (process.platform === "win32") throw new SetupError("On Windows, build inside WSL.");
  const conda = findProgram("micromamba", "mamba", "conda");
  const route = process.env.SCHEDSCOPE_TOOLCHAIN || (conda ? "conda" : "emsdk");
  if (route === "conda" && conda) return condaToolchain(conda);
  if (route === "emsdk") return emsdkToolchain();
  throw new SetupError(
    `SCHEDSCOPE_TOOLCHAIN is ${route}; use emsdk, or conda with micromamba, mamba or conda on PATH.`,
  );
}

/**
 * The SDK brings only the compiler. All that the machine lacks besides is named at once.
 * @returns {Promise<Toolchain>}
 */
async function emsdkToolchain() {
  const cmake = findProgram("cmake");
  const [major, minor] = cmake ? await versionOf(cmake) : [0, 0];
  const missing = ["git", "python3"].filter((name) => !findProgram(name));
  if (major < 3 || (major === 3 && minor < 24)) missing.push("CMake 3.24 or later");
  if (!findProgram("ninja", "make")) missing.push("ninja or make");
  if (!cmake || missing.length > 0) {
    throw new SetupError(
      `The build needs ${missing.join(", ")}. Install what is missing, or put micromamba, mamba ` +
        "or conda on PATH, which brings the whole toolchain.",
    );
  }
  return {
    route: "emsdk",
    emscripten: await ensureEmsdk(),
    cmake,
    ninja: findProgram("ninja"),
    ccache: findProgram("ccache"),
    env: {},
    definitions: [],
  };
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
