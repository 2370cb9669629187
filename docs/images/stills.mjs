// The SVG files of the README and the manual. A test checks that they are current.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

/** The arguments of `schedscope render`, by the name of the file in this folder. */
export const STILLS = {
  "cordon.svg": ["examples/cordon.yaml"],
  "preemption.svg": ["examples/gallery/preemption.yaml", "--step", "0"],
  "requests.svg": ["examples/gallery/requests.yaml"],
  "spread.svg": ["examples/gallery/spread.yaml"],
};

/** @param {string[]} options */
export async function rendered(options) {
  const command = ["dist/lib/cli.js", "render", ...options, "--format", "svg"];
  return (await promisify(execFile)(process.execPath, command, { cwd: fromRoot() })).stdout;
}
