import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { filesUnder } from "../support/files.mjs";

const within = (layer, folders) => folders.split(" ").map((folder) => `${layer}/${folder}`);

/** The folders of `web/src`, lowest first. Each may import only those before it. */
const FOLDERS = [
  "base",
  "engine",
  "input",
  ...within(
    "model",
    "schema store controls narration diagnosis library languages actions editing kubectl",
  ),
  ...within(
    "model",
    "sharing summary compare upgrade large reading lessons examples teaching exam",
  ),
  ...within("views", "widgets picture playback stage inspector render"),
  ...within("tools", "controls workbench terminal editing sharing upgrade summary compare large"),
  ...within("tools", "diagnosis lesson exam"),
  ...within("apps", "cli embed builder gallery front playground lessons teach exam why site"),
  "index.ts",
];

const folderOf = (file) => FOLDERS.find((folder) => `${file}/`.startsWith(`web/src/${folder}/`));
const rank = (folder) => FOLDERS.indexOf(folder);

const files = filesUnder("web/src", /\.(ts|mjs)$/);

/** Of types too, and those that are fetched later. */
const imports = files.flatMap((file) =>
  [...readFileSync(fromRoot(file), "utf8").matchAll(/\b(?:from |import |import\()"(\S+)"/g)].map(
    ([, module]) => ({
      file,
      module,
      from: folderOf(file),
      to: module.startsWith(".") ? folderOf(posix.join(posix.dirname(file), module)) : undefined,
    }),
  ),
);

function assertNone(breaksRule) {
  assert.ok(imports.some(({ from, to }) => to && to !== from));
  assert.deepEqual(
    imports.filter(breaksRule).map(({ file, module }) => `${file} imports ${module}`),
    [],
  );
}

test("every folder of the TypeScript has its place in the layers", () => {
  assert.deepEqual(new Set(files.map((file) => folderOf(file) ?? file)), new Set(FOLDERS));
});

test("imports point only downwards", () => {
  assertNone(({ from, to }) => rank(to) > rank(from));
});

test("nothing below the views draws", () => {
  assertNone(
    ({ from, module }) => rank(from) < rank("views/widgets") && /^(lit|@codemirror)\b/.test(module),
  );
});

test("only the command line, and what Node puts in place of a browser's part, needs Node", () => {
  const { imports: substitutes } = JSON.parse(readFileSync(fromRoot("package.json"), "utf8"));
  const forNode = Object.values(substitutes).map(({ node }) => node);
  assertNone(
    ({ file, from, module }) =>
      module.startsWith("node:") && from !== "apps/cli" && !forNode.includes(`./${file}`),
  );
});
