import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { withCacheLock } from "./cache-lock.mjs";
import { isProgram, progress, run, SetupError } from "./commands.mjs";
import { fromCache } from "./paths.mjs";
import { EMSCRIPTEN } from "./versions.mjs";

/** @typedef {{ name: string, about: string, packages: string[], programs: string[] }} Prefix */

/** @type {Prefix} */
const TOOLS = {
  name: "toolchain",
  about: "Emscripten, CMake and the C++ libraries (0.5 GB to download, once)",
  packages: [`emscripten=${EMSCRIPTEN}`, "nlohmann_json=3.12", "catch2=2.13.9", "cmake", "ninja"],
  programs: ["emcmake", "cmake", "ctest", "ninja"],
};

/**
 * conda-forge's Emscripten pins a Binaryen that is too old for its own -O3, so this stands apart.
 * @type {Prefix}
 */
const BINARYEN = {
  name: "binaryen",
  about: "Binaryen",
  packages: ["binaryen=121"],
  programs: ["wasm-opt"],
};

/** @type {Prefix} */
const CCACHE = { name: "ccache", about: "ccache", packages: ["ccache"], programs: ["ccache"] };

/**
 * @param {string} conda micromamba, mamba or conda.
 * @returns {Promise<import("./toolchain.mjs").Toolchain>}
 */
export async function condaToolchain(conda) {
  const otherwise = "set SCHEDSCOPE_TOOLCHAIN=emsdk to do without conda";
  const tools = await ensurePrefix(conda, TOOLS, otherwise);
  await ensurePrefix(conda, BINARYEN, otherwise);
  const ccache = await ensurePrefix(conda, CCACHE, otherwise);
  const bin = join(tools, "bin");
  return {
    route: "conda",
    emscripten: bin,
    cmake: join(bin, "cmake"),
    ninja: join(bin, "ninja"),
    ccache: join(ccache, "bin/ccache"),
    clang: bin,
    env: {
      PATH: bin + delimiter + process.env.PATH,
      EM_BINARYEN_ROOT: fromCache(BINARYEN.name),
      EM_CACHE: fromCache("em-cache"),
    },
    definitions: [
      `-Dnlohmann_json_DIR=${join(tools, "share/cmake/nlohmann_json")}`,
      `-DCatch2_DIR=${join(tools, "lib/cmake/Catch2")}`,
    ],
  };
}

/**
 * Installs packages into the cache folder, unless they are there. Returns their prefix.
 * @param {string} conda
 * @param {Prefix} prefix
 * @param {string} [otherwise] What the user can do if that fails, besides trying again.
 */
export async function ensurePrefix(conda, prefix, otherwise) {
  if (!isComplete(prefix)) await withCacheLock(() => create(conda, prefix, otherwise));
  return fromCache(prefix.name);
}

/**
 * @param {string} conda
 * @param {Prefix} prefix
 * @param {string} [otherwise]
 */
async function create(conda, prefix, otherwise) {
  if (isComplete(prefix)) return;
  const folder = fromCache(prefix.name);
  if (existsSync(folder)) progress(`Removing ${folder}, which is unfinished or has other versions`);
  rmSync(folder, { recursive: true, force: true });
  progress(`Installing ${prefix.about} into ${folder}, with ${basename(conda)}`);
  const channel = ["--override-channels", "-c", "conda-forge"];
  await run(conda, ["create", "-y", "-p", folder, ...channel, ...prefix.packages]).catch(
    (error) => {
      throw new SetupError(
        `${error.message}\nRun the command again to retry${otherwise ? `, or ${otherwise}` : ""}.`,
      );
    },
  );
  if (!isComplete(prefix)) {
    throw new SetupError(
      `${basename(conda)} did not install ${prefix.packages.join(" ")} into ${folder}.`,
    );
  }
}

/**
 * Conda tools list what they installed in `history` when all of it is in place.
 * @param {Prefix} prefix
 */
function isComplete({ name, packages, programs }) {
  const history = fromCache(name, "conda-meta/history");
  if (!existsSync(history)) return false;
  const installed = [...readFileSync(history, "utf8").matchAll(/^\+.*::(\S+)$/gm)]
    .map(([, build]) => build)
    .filter((build) => existsSync(fromCache(name, `conda-meta/${build}.json`)));
  return (
    packages.every((spec) => installed.some((build) => satisfies(build, spec))) &&
    programs.every((program) => isProgram(fromCache(name, "bin", program)))
  );
}

/**
 * @param {string} build As in `clang-tools-21.1.8-default_3`.
 * @param {string} spec As in `clang-tools=21`.
 */
function satisfies(build, spec) {
  const [, name, version] = /^(.+)-([^-]+)-[^-]+$/.exec(build) ?? [];
  const [wanted, pin] = spec.split("=");
  return name === wanted && (!pin || `${version}.`.startsWith(`${pin}.`));
}
