import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, relative } from "node:path";
import { configure, environment } from "../../../wasm/toolchain/cmake.mjs";
import { capture, findProgram, run, SetupError } from "../../../wasm/toolchain/commands.mjs";
import { ensurePrefix } from "../../../wasm/toolchain/conda.mjs";
import { fromRoot } from "../../../wasm/toolchain/paths.mjs";
import { ensureToolchain, versionOf } from "../../../wasm/toolchain/toolchain.mjs";
import { CLANG_TOOLS } from "../../../wasm/toolchain/versions.mjs";
import { filesUnder } from "../files.mjs";

const FOLDERS = ["core", "wasm", "tests", "examples"];

/** Apart from Emscripten, which pins an older Clang. `clang-N` has the compiler's own headers. */
const LINTERS = {
  name: "linters",
  about: "clang-format and clang-tidy",
  packages: [`clang-tools=${CLANG_TOOLS}`, `clang-${CLANG_TOOLS}`],
  programs: ["clang-format", "clang-tidy"],
};

/** A quick run looks only at the files that have changed since the last run that passed. */
export async function clangFormat({ quick = false, write = false }) {
  const record = fromRoot("build/cache/clang-format-passed.txt");
  const passedAt = quick && existsSync(record) ? Number(readFileSync(record, "utf8")) : 0;
  const hasChanged = (file) => statSync(fromRoot(file)).ctimeMs >= passedAt;
  const start = Date.now();
  const all = FOLDERS.flatMap((folder) => filesUnder(folder, /\.(cpp|h)$/));
  const files = hasChanged(".clang-format") ? all : all.filter(hasChanged);
  if (files.length > 0) {
    const format = await clangTool("clang-format");
    await run(format, [...(write ? ["-i"] : ["--dry-run", "--Werror"]), ...files]).catch(() => {
      throw new SetupError("clang-format would change the files above; `npm run format` does so.");
    });
  }
  mkdirSync(dirname(record), { recursive: true });
  writeFileSync(record, String(start));
  return { passed: 1, failed: 0 };
}

/**
 * Checks the translation units of the WebAssembly build, the only one that has the bindings. They
 * are unity units, so each folder's headers are parsed once.
 */
export async function clangTidy() {
  const toolchain = await ensureToolchain();
  const tidy = await clangTool("clang-tidy");
  const build = await configure(toolchain, "lint");
  await run(toolchain.cmake, ["--log-level=WARNING", build], {
    env: environment(toolchain, "lint"),
  });
  const root = fromRoot().replace(/[^\w/]/g, "\\$&");
  const args = [
    ...["--quiet", "-p", build, `--config-file=${fromRoot(".clang-tidy")}`],
    `--header-filter=^${root}/(${FOLDERS.join("|")})/`,
    ...(await emscriptenFlags(toolchain)).map((flag) => `--extra-arg=${flag}`),
  ];
  const units = JSON.parse(readFileSync(fromRoot(build, "compile_commands.json"), "utf8"))
    .map(({ file }) => relative(fromRoot(), file))
    .filter((file) => !file.includes("_deps/"));

  const counts = { passed: 0, failed: 0 };
  const checkUnits = async () => {
    for (let unit; (unit = units.shift());) {
      const { ok, output } = await capture(tidy, [...args, unit]);
      console.error(ok ? `ok    ${unit}` : `FAIL  ${unit}\n${output}`);
      counts[ok ? "passed" : "failed"]++;
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, checkUnits));
  return counts;
}

/** The target and system headers that `em++` would give to clang. */
async function emscriptenFlags(toolchain) {
  const env = environment(toolchain, "wasm");
  const { ok, output } = await capture(join(toolchain.emscripten, "em++"), ["--cflags"], { env });
  const sysroot = /--sysroot=(.+?sysroot)/.exec(output)?.[1];
  if (!ok || !sysroot) throw new SetupError(`em++ does not name its system headers:\n${output}`);
  return [
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
  ];
}

async function clangTool(name) {
  const conda = findProgram("micromamba", "mamba", "conda");
  const program = conda
    ? join(await ensurePrefix(conda, LINTERS), "bin", name)
    : findProgram(`${name}-${CLANG_TOOLS}`, name);
  if (program && (await versionOf(program))[0] === CLANG_TOOLS) return program;
  throw new SetupError(
    `This stage needs ${name} ${CLANG_TOOLS}. Put it on PATH, or micromamba, which brings it.`,
  );
}
