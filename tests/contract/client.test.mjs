import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeRequest } from "../../web/src/engine/encode.ts";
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

test("a request with long lists is sent in parts that make the same JSON", () => {
  const objects = (count) => Array.from({ length: count }, (_, i) => ({ name: `é${i}` }));
  for (const scenario of [
    { cluster: objects(201), title: "t" },
    { cluster: objects(300), steps: "wrong" },
    { cluster: objects(2), steps: [{ apply: objects(101), note: "n" }, null, { wait: "1s" }] },
    { cluster: [], steps: [{ apply: objects(1) }, { wait: "1s", apply: objects(250) }] },
  ]) {
    const request = { op: "report", scenario, trace: false };
    const parts = encodeRequest(request);
    assert.ok(parts.length > 1);
    assert.deepEqual(JSON.parse(Buffer.concat(parts)), request);
  }
});
