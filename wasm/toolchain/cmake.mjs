import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { findProgram, progress, run, SetupError } from "./commands.mjs";
import { fromCache, fromRoot } from "./paths.mjs";

/** @typedef {import("./toolchain.mjs").Toolchain} Toolchain */
/** @typedef {keyof typeof SETTINGS} Platform */

const PRECOMPILED = "-DSCHEDSCOPE_PCH=ON";

// These checks stand at every use of a pointer, take a third of the compile time, and find little
// that ASan does not. The fuzzers keep them.
const POINTER_CHECKS = "null,alignment,vptr,object-size,pointer-overflow";

const SETTINGS = {
  wasm: ["-DCMAKE_BUILD_TYPE=Release", PRECOMPILED],
  dev: ["-DSCHEDSCOPE_LTO=OFF", PRECOMPILED, "-DCMAKE_CXX_FLAGS=-O1"],
  lint: ["-DCMAKE_BUILD_TYPE=Release"], // Only configured, for clang-tidy.
  small: ["-DSCHEDSCOPE_SMALL=ON", "-DSCHEDSCOPE_TESTS=OFF", PRECOMPILED],
  // Under the sanitizers, -Og compiles in two thirds of the time that -O1 takes.
  native: [
    "-DSCHEDSCOPE_SANITIZE=ON",
    `-DSCHEDSCOPE_NO_SANITIZE=${POINTER_CHECKS}`,
    PRECOMPILED,
    "-DCMAKE_CXX_FLAGS=-Og -g1",
  ],
  optimised: ["-DCMAKE_BUILD_TYPE=Release"],
  fuzz: [
    "-DSCHEDSCOPE_SANITIZE=ON",
    "-DCMAKE_CXX_FLAGS=-O1 -gline-tables-only -fsanitize=fuzzer-no-link",
  ],
};

/** @param {Platform} platform */
const isWasm = (platform) => ["wasm", "dev", "lint", "small"].includes(platform);

/**
 * Builds in `build/PLATFORM`.
 * @param {Toolchain} toolchain
 * @param {Platform} platform
 * @param {string} target
 */
export async function buildCpp(toolchain, platform, target) {
  const folder = await configure(toolchain, platform);
  progress(`Building ${target} in ${folder} (minutes the first time, then only what changed)`);
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL || String(availableParallelism());
  await run(toolchain.cmake, ["--build", folder, "--target", target, "--parallel", jobs], {
    env: environment(toolchain, platform),
  });
}

/**
 * Configures afresh when the toolchain or the settings have changed. Returns the build's folder.
 * @param {Toolchain} toolchain
 * @param {Platform} platform
 */
export async function configure(toolchain, platform) {
  if (platform === "native" && !process.env.CXX && !findProgram("c++", "g++", "clang++")) {
    throw new SetupError(
      "The native tests need a C++20 compiler: install g++ 12 or later, or set CXX.",
    );
  }
  const folder = `build/${platform}`;
  const { ccache } = toolchain;
  const [program, ...args] = [
    ...(isWasm(platform) ? [join(toolchain.emscripten, "emcmake")] : []),
    ...[toolchain.cmake, "--fresh", "-S", fromRoot(), "-B", folder],
    ...(toolchain.ninja ? ["-GNinja", `-DCMAKE_MAKE_PROGRAM=${toolchain.ninja}`] : []),
    ...toolchain.definitions,
    ...(ccache && !isWasm(platform) ? [`-DCMAKE_CXX_COMPILER_LAUNCHER=${ccache}`] : []),
    ...SETTINGS[platform],
    ...(platform === "fuzz" ? withLibFuzzer(toolchain) : []),
  ];
  const command = [program, ...args].join("\n");
  const stamp = fromRoot(folder, "configured-with.txt");
  const before = existsSync(stamp) ? readFileSync(stamp, "utf8") : undefined;
  const cached = existsSync(fromRoot(folder, "CMakeCache.txt"));
  if (cached && before === command) return folder;
  if (!cached || before) rmSync(fromRoot(folder), { recursive: true, force: true });
  progress(`Configuring ${folder} (toolchain: ${toolchain.route})`);
  await run(program, args, { env: environment(toolchain, platform) });
  writeFileSync(stamp, command);
  return folder;
}

/**
 * Only Clang has libFuzzer.
 * @param {Toolchain} toolchain
 */
function withLibFuzzer({ clang }) {
  if (!clang) return ["-DCMAKE_CXX_COMPILER=clang++"];
  return [
    `-DCMAKE_CXX_COMPILER=${join(clang, "clang++")}`,
    `-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -Wl,-rpath,${join(clang, "../lib")}`,
  ];
}

/**
 * @param {Toolchain} toolchain
 * @param {Platform} platform
 */
export function environment(toolchain, platform) {
  const ccache = { CCACHE_SLOPPINESS: "pch_defines,time_macros" }; // For precompiled headers.
  const env = { ...process.env, CCACHE_DIR: fromCache("compiled"), ...ccache };
  if (!isWasm(platform)) return env;
  // Flags meant for this machine, such as -march, are fatal to Emscripten. EM_CONFIG would be that
  // of another Emscripten.
  const unset = ["CFLAGS", "CPPFLAGS", "CXXFLAGS", "LDFLAGS", "EM_CONFIG"];
  return {
    ...env,
    ...Object.fromEntries(unset.map((name) => [name, undefined])),
    EM_COMPILER_WRAPPER: toolchain.ccache,
    ...toolchain.env,
  };
}
