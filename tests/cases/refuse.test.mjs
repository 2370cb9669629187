import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { schedscope } from "../contract/schedscope.mjs";

const FOLDER = fileURLToPath(new URL("refuse/", import.meta.url));

for (const file of readdirSync(FOLDER)) {
  test(`the second and last step of ${file} is refused`, () => {
    const { status, stderr } = schedscope(["run", FOLDER + file]);
    assert.equal(status, 2);
    assert.match(stderr, /steps\[1\]\.\w+\.(merge\.)?spec/);
  });
}

test("a limit on storage is told in the unit that people write", () => {
  const { stderr } = schedscope(["run", `${FOLDER}claim-over-limit-range.yaml`]);
  assert.match(stderr, /a maximum of 500Mi for storage/);
});
