import { existsSync, readFileSync, rmSync } from "node:fs";
import { run } from "../../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../../wasm/toolchain/paths.mjs";
import { ensureEngine } from "../../../web/build/engine.mjs";
import { ensureChromium } from "../browser.mjs";
import { filesUnder } from "../files.mjs";

const TEST_FILE = /\.test\.mjs$/;

export function testFiles(path) {
  if (TEST_FILE.test(path)) return existsSync(fromRoot(path)) ? [path] : [];
  return filesUnder(path.replace(/\/$/, ""), TEST_FILE);
}

let built;

async function build() {
  await ensureEngine();
  const { buildDist } = await import("../../../web/build/dist.mjs");
  await buildDist();
}

/** Builds `dist` once, and runs the files with node:test. */
export async function nodeTests(files) {
  await (built ??= build());
  // Installed here, once, since test files run side by side.
  if (files.some((file) => /^tests\/(browser|package)\//.test(file))) await ensureChromium();

  const results = fromRoot("build/node-tests.tap");
  rmSync(results, { force: true });
  const error = await run(process.execPath, [
    ...["--import", "./tests/support/typescript.mjs", "--test"],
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
