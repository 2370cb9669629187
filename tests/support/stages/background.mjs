import { fork } from "node:child_process";
import { once } from "node:events";
import { constants, setPriority } from "node:os";
import { fromRoot } from "../../../wasm/toolchain/paths.mjs";

/**
 * Starts stages in a process of low priority. The function that it returns waits for them, prints
 * their output, and gives their results.
 */
export function runInBackground(names, flags) {
  if (names.length === 0) return () => [];
  const child = fork(fromRoot("tests/run.mjs"), [...names, ...flags], { silent: true });
  setPriority(child.pid, constants.priority.PRIORITY_LOW);
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (part) => output.push(part));
  let results = names.map((name) => ({ name, passed: 0, failed: 1, skipped: 0, seconds: 0 }));
  child.on("message", (reported) => (results = reported));
  const closed = once(child, "close");
  return async () => {
    await closed;
    process.stdout.write(Buffer.concat(output));
    return results;
  };
}
