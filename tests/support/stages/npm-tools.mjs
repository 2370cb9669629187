// Each keeps a cache, and so looks again only at what has changed.
import { run } from "../../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../../wasm/toolchain/paths.mjs";

/** `action` is --check or --write. */
export function prettier(action) {
  const cache = ["--cache", "--cache-location=build/cache/prettier.json"];
  return npmTool("prettier", [action, ...cache, "--log-level=warn", "."]);
}

export function tsc() {
  return npmTool("tsc", ["--incremental", "--tsBuildInfoFile", "build/cache/tsc.json"]);
}

/** Its cache misses what a changed type means for other files, so only a quick run uses it. */
export function eslint({ quick }) {
  const cache = ["--cache", "--cache-strategy=content", "--cache-location=build/cache/eslint.json"];
  return npmTool("eslint", [...(quick ? cache : []), "--max-warnings=0", "."]);
}

/** A linter's whole run counts as one test. */
async function npmTool(name, args) {
  await run(process.execPath, [fromRoot("node_modules/.bin", name), ...args]);
  return { passed: 1, failed: 0 };
}
