import assert from "node:assert/strict";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "../../web/build/serve.mjs";

test("the server gives its folder's files under its sub-path, and nothing else", async (context) => {
  const { url, close } = await serve(fromRoot("dist/lib"), { base: "/demo/" });
  context.after(close);
  const get = (path) => fetch(new URL(path, url));
  assert.equal((await get("engine.wasm")).headers.get("Content-Type"), "application/wasm");
  for (const path of ["/engine.wasm", "missing.js", "..%2F..%2Fpackage.json", "%"]) {
    assert.equal((await get(path)).status, 404, path);
  }
});
