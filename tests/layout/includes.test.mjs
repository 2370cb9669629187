import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { filesUnder } from "../support/files.mjs";

const read = (file) => readFileSync(fromRoot(file), "utf8");

/** The folders of `core`, lowest first. Each may include only those before it. */
const LAYERS = /set\(SCHEDSCOPE_LAYERS\s+([^)]+)\)/
  .exec(read("core/CMakeLists.txt"))[1]
  .trim()
  .split(/\s+/);

const includes = filesUnder("core", /\.(cpp|h)$/).flatMap((file) =>
  [...read(file).matchAll(/^#include (["<])(.+)[">]/gm)].map(([, quote, header]) => ({
    file,
    header,
    from: dirname(file).replace("core/", ""),
    to: quote === '"' ? dirname(header) : undefined,
  })),
);

function assertNone(breaksRule) {
  assert.ok(includes.length > 0);
  assert.deepEqual(
    includes.filter(breaksRule).map(({ file, header }) => `${file} includes ${header}`),
    [],
  );
}

test("every folder of the core has its place in the layers", () => {
  assert.deepEqual(new Set(includes.map(({ from }) => from)), new Set(LAYERS));
});

test("includes point only downwards, and name their folder", () => {
  assertNone(({ from, to }) => to && !LAYERS.slice(0, LAYERS.indexOf(from) + 1).includes(to));
});

test("plugins see the framework, but neither the queue nor the scheduler", () => {
  assertNone(({ from, to }) => from.startsWith("plugins") && ["queue", "scheduler"].includes(to));
});

test("the queue and the scheduler know no plugin", () => {
  assertNone(({ from, to }) => ["queue", "scheduler"].includes(from) && to?.startsWith("plugins"));
});

// Folders are compiled apart, so no compiler sees the clash, and the linker keeps one of the two.
test("no two files of the core define a type or an inline constant of one name", () => {
  const DEFINITION =
    /^(?:class|struct|enum(?: class)?) ([\w:]+) [^;(]*?\{|^inline const[^(={]* (k\w+)/gm;
  const homes = new Map();
  for (const file of filesUnder("core", /\.(cpp|h)$/)) {
    const shared = read(file).replace(/^namespace \{$[^]*?^\} +\/\/ namespace$/gm, "");
    const [, space = ""] =
      /^namespace schedscope::(\w+) \{$(?![^]*^namespace schedscope \{)/m.exec(shared) ?? [];
    for (const [, type, constant] of shared.matchAll(DEFINITION)) {
      const name = `${space}${space && "::"}${type ?? constant}`;
      homes.set(name, [...(homes.get(name) ?? []), file]);
    }
  }
  assert.deepEqual(
    [homes.get("Fleet"), homes.get("kGpu")?.length],
    [["core/autoscaler/fleet.h"], 1],
  );
  assert.deepEqual(
    [...homes].filter(([, files]) => files.length > 1),
    [],
  );
});

test("JSON stays at the edge", () => {
  assertNone(
    ({ from, header }) =>
      header.startsWith("nlohmann/") && LAYERS.indexOf(from) < LAYERS.indexOf("manifest"),
  );
});

test("the core knows nothing of the browser", () => {
  assertNone(({ header }) => header.startsWith("emscripten"));
});

test("the core leaves out the headers that would add most to the engine's size", () => {
  assertNone(({ header }) =>
    ["format", "fstream", "iostream", "regex", "sstream"].includes(header),
  );
});
