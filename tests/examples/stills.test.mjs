import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { rendered, STILLS } from "../../docs/images/stills.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

for (const [file, options] of Object.entries(STILLS)) {
  test(`docs/images/${file} is what the command draws today`, async () => {
    const stored = readFileSync(fromRoot("docs/images", file), "utf8");
    assert.ok(stored === (await rendered(options)), "run node docs/images/retake.mjs --stills");
  });
}
