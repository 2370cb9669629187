import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { currentPage, PAGE } from "../../docs/changes-table.mjs";

test("the manual's table of changes is the engine's", async () => {
  assert.ok(
    readFileSync(PAGE, "utf8") === (await currentPage()),
    "run node docs/changes-table.mjs",
  );
});
