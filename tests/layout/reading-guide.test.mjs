import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

const read = (file) => readFileSync(fromRoot(file), "utf8");
const guide = read("docs/reading-the-code.md");
const pathsIn = (text) => [...text.matchAll(/`((?:core|tests)\/[^`]+)`/g)].map(([, path]) => path);

test("every path in the reading guide exists", () => {
  assert.ok(pathsIn(guide).length > 30);
  assert.deepEqual(
    pathsIn(guide).filter((path) => !existsSync(fromRoot(path))),
    [],
  );
});

test("every path in the guide to extending exists, but for the file that the reader writes", () => {
  assert.deepEqual(
    pathsIn(read("docs/extending.md")).filter((path) => !existsSync(fromRoot(path))),
    ["core/plugins/node_retired.cpp"],
  );
});

test("every function that the reading guide maps to upstream is in the file of its row", () => {
  const rows = guide.split("\n").filter((line) => line.includes(".go` |"));
  const missing = rows.flatMap((row) => {
    const source = pathsIn(row).map(read).join("\n");
    const ours = [...row.matchAll(/`([a-z]+(?:_[a-z]+)+)`/g)].map(([, name]) => name);
    return ours.filter((name) => !source.includes(name));
  });
  assert.ok(rows.length > 20);
  assert.deepEqual(missing, []);
});
