import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

export const PACKAGE = JSON.parse(readFileSync(fromRoot("package.json"), "utf8"));
export const CLI = fromRoot(PACKAGE.bin.schedscope);

/** Runs the built command line. */
export function schedscope(args, options) {
  return spawnSync(process.execPath, [CLI, ...args], {
    encoding: "utf8",
    maxBuffer: 1e8,
    ...options,
  });
}
