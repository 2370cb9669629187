import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

const found = (file, pattern) =>
  [...readFileSync(fromRoot(file), "utf8").matchAll(pattern)].map(([, name]) => name).sort();

const flags = found("core/api/behaviour.h", /^ {2}[\w:]+ (\w+)(?: = \w+)?;/gm);

test("every flag of Behaviour has a row in the release table", () => {
  const rows = found("core/release/release_table.h", /&Behaviour::(\w+)/g);
  assert.deepEqual([...new Set(rows)], flags);
});

test("every flag of Behaviour has one name, and every name one sentence", () => {
  const names = "core/release/change_names.h";
  assert.deepEqual(found(names, /&Behaviour::(\w+)/g), flags);
  assert.deepEqual(
    found("core/catalogue/changes.txt", /^(Change\.\w+) = [A-Z].*\.$/gm),
    found(names, /"(Change\.\w+)"/g),
  );
});
