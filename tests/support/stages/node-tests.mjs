import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { run } from "../../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../../wasm/toolchain/paths.mjs";
import { ensureChromium } from "../browser.mjs";
import { filesUnder } from "../files.mjs";

const TEST_FILE = /\.test\.mjs$/;

export function testFiles(path) {
  if (TEST_FILE.test(path)) return existsSync(fromRoot(path)) ? [path] : [];
  return filesUnder(path.replace(/\/$/, ""), TEST_FILE);
}

/** Which stage runs a folder's tests, where that is not `node`. */
const STAGE_OF = { browser: "browser", package: "browser", engines: "engines" };

const folderOf = (file) => file.split("/")[1];
const stageOf = (file) => STAGE_OF[folderOf(file)] ?? "node";

export function testFilesOf(stage) {
  return testFiles("tests").filter((file) => stageOf(file) === stage);
}

const ALL = ["library", "types", "schemas", "embed", "site"];

/** The parts of `dist` that a folder's tests use, where that is not the library alone. */
const NEEDS = {
  browser: ALL,
  contract: ["library", "types"],
  embedding: ALL,
  engines: ["library", "embed"],
  layout: [],
  package: ALL,
  schema: ["library", "schemas"],
};

/** Node runs every test below one that matches, and all are below `<root>`. */
const NOT_SLOW = /^(?!<root>|.*\[slow\])/;

const built = new Set();

async function buildFor(files) {
  const needed = files.flatMap((file) => NEEDS[folderOf(file)] ?? ["library"]);
  const { buildDist } = await import("../../../web/build/dist.mjs");
  await buildDist(needed.filter((part) => !built.has(part)));
  for (const part of needed) built.add(part);
}

/** Builds what the files need, and runs them with node:test. A quick run skips those named [slow]. */
export async function nodeTests(files, { quick = false } = {}) {
  await buildFor(files);
  const needsBrowser = files.some((file) => stageOf(file) === "browser");
  // Installed here, once, since test files run side by side.
  if (needsBrowser) await ensureChromium();

  const results = fromRoot("build/node-tests.tap");
  mkdirSync(fromRoot("build"), { recursive: true });
  rmSync(results, { force: true });
  const error = await run(process.execPath, [
    ...["--import", "./tests/support/typescript.mjs", "--test"],
    // By itself Node leaves one core free, which only a browser has a use for.
    ...(needsBrowser ? [] : [`--test-concurrency=${availableParallelism()}`]),
    ...(quick ? [`--test-name-pattern=${NOT_SLOW.source}`] : []),
    ...["--test-reporter=spec", "--test-reporter-destination=stdout"],
    ...["--test-reporter=tap", `--test-reporter-destination=${results}`],
    ...files,
  ]).catch((error) => error);
  const tap = readFileSync(results, "utf8");
  const count = (name) => Number(new RegExp(`^# ${name} (\\d+)$`, "m").exec(tap)?.[1] ?? 0);
  return {
    passed: count("pass"),
    failed: Math.max(count("fail") + count("cancelled"), error ? 1 : 0),
    skipped: count("skipped") + count("todo"),
  };
}
