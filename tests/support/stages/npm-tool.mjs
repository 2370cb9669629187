import { run } from "../../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../../wasm/toolchain/paths.mjs";

/** A linter's whole run counts as one test. */
export async function npmTool(name, args) {
  await run(process.execPath, [fromRoot("node_modules/.bin", name), ...args]);
  return { passed: 1, failed: 0 };
}
