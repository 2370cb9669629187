import assert from "node:assert/strict";
import { test } from "node:test";
import { EngineClient } from "../../web/src/engine/client.ts";

const clientOf = (answer) =>
  new EngineClient({ requestRoom: (size) => new Uint8Array(size), answer, delete() {} });
const replying = (error) => () => new TextEncoder().encode(JSON.stringify({ error }));

test("a refusal keeps its path, and leaves the engine usable", () => {
  const refusal = { message: "no", path: ["cluster", 0] };
  const client = clientOf(replying(refusal));
  assert.throws(() => client.request("capabilities", {}), { name: "RefusalError", ...refusal });
  assert.throws(() => client.request("capabilities", {}), { name: "RefusalError" });
});

test("a trap or a broken invariant is not blamed on the input, and closes the engine", () => {
  const trap = () => {
    throw new WebAssembly.RuntimeError("broken");
  };
  for (const request of [trap, replying({ message: "broken", path: [], internal: true })]) {
    let calls = 0;
    const client = clientOf(() => (calls++, request()));
    assert.throws(() => client.request("capabilities", {}), {
      name: "EngineFailure",
      message: /broken/,
    });
    assert.throws(() => client.request("capabilities", {}), { name: "EngineFailure" });
    assert.equal(calls, 1);
  }
});
