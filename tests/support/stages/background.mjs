import { fork } from "node:child_process";
import { once } from "node:events";
import { constants, setPriority } from "node:os";
import { fromRoot } from "../../../wasm/toolchain/paths.mjs";

/**
 * Starts each stage in a process of low priority. The function that it returns waits for them, prints
 * their output, and gives their results.
 */
export function runInBackground(names, flags) {
  const finishers = names.map((name) => start(name, flags));
  return async () => {
    const results = [];
    for (const finish of finishers) results.push(...(await finish()));
    return results;
  };
}

function start(name, flags) {
  const child = fork(fromRoot("tests/run.mjs"), [name, ...flags], { silent: true });
  setPriority(child.pid, constants.priority.PRIORITY_LOW);
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (part) => output.push(part));
  let results = [{ name, passed: 0, failed: 1, skipped: 0, seconds: 0 }];
  child.on("message", (reported) => (results = reported));
  const closed = once(child, "close");
  return async () => {
    await closed;
    process.stdout.write(Buffer.concat(output));
    return results;
  };
}
