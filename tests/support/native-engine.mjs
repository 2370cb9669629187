import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";

/** The library's `runScenario`, on a native `engine_pipe`. It needs no npm package. */
export function nativeEngine(program) {
  const child = spawn(program, { stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  after(async () => {
    child.stdin.end();
    // A sanitizer reports leaks only at the exit.
    assert.deepEqual(await closed, [0, null]);
  });
  return {
    async runScenario(scenario, { trace }) {
      child.stdin.write(`${JSON.stringify({ op: "report", scenario, trace })}\n`);
      const { value, done } = await replies.next();
      assert.ok(!done, `${program} has stopped`);
      const { result, error } = JSON.parse(value);
      assert.equal(error, undefined);
      return result;
    },
  };
}
