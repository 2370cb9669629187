import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withCacheLock } from "./cache-lock.mjs";
import { progress, run, SetupError } from "./commands.mjs";
import { fromCache } from "./paths.mjs";
import { EMSCRIPTEN } from "./versions.mjs";

const REPOSITORY = "https://github.com/emscripten-core/emsdk.git";

/** Fetches the official SDK if need be, and returns the folder that holds `emcc`. */
export async function ensureEmsdk() {
  const sdk = fromCache(`emsdk-${EMSCRIPTEN}`);
  const finished = join(sdk, "schedscope-installed");
  await withCacheLock(async () => {
    if (existsSync(finished)) return;
    rmSync(sdk, { recursive: true, force: true });
    progress(`Installing emsdk ${EMSCRIPTEN} into ${sdk} (once)`);
    await install(sdk).catch((error) => {
      throw new SetupError(
        `${error.message}\nemsdk needs github.com and storage.googleapis.com. Without them, put ` +
          "micromamba, mamba or conda on PATH, and run this again.",
      );
    });
    writeFileSync(finished, "");
  });
  return join(sdk, "upstream/emscripten");
}

/** @param {string} sdk */
async function install(sdk) {
  await run("git", ["clone", "--depth=1", `--branch=${EMSCRIPTEN}`, REPOSITORY, sdk]);
  await run(join(sdk, "emsdk"), ["install", EMSCRIPTEN], { cwd: sdk });
  await run(join(sdk, "emsdk"), ["activate", EMSCRIPTEN], { cwd: sdk });
}
