// `npm test` and `npm run check`, both `[-- STAGE|GROUP|FOLDER|FILE ...] [--dev | --web] [--watch]`.
// See docs/development.md.
import { progress, run, runScript, SetupError } from "../wasm/toolchain/commands.mjs";
import { ensurePackages } from "../wasm/toolchain/packages.mjs";
import { sourceChanges } from "../web/build/watch.mjs";
import { runInBackground } from "./support/stages/background.mjs";
import { catch2 } from "./support/stages/catch2.mjs";
import { clangFormat, clangTidy } from "./support/stages/clang.mjs";
import { eslint, prettier, tsc } from "./support/stages/npm-tools.mjs";
import { nodeTests, testFiles, testFilesOf } from "./support/stages/node-tests.mjs";

const FLAGS = ["--dev", "--web", "--quick", "--watch"];
const flags = process.argv.slice(2).filter((word) => FLAGS.includes(word));
const words = process.argv.slice(2).filter((word) => !FLAGS.includes(word));
const quick = flags.includes("--quick");

// Each stage resolves to {passed, failed, skipped?}. The short ones come first.
const STAGES = {
  prettier: () => prettier("--check"),
  tsc,
  eslint: () => eslint({ quick }),
  "clang-format": () => clangFormat({ quick }),
  wasm: () => catch2(flags.includes("--dev") ? "dev" : "wasm", { quick }),
  node: () => nodeTests(testFilesOf("node"), { quick }),
  engines: () => nodeTests(testFilesOf("engines")),
  browser: () => nodeTests(testFilesOf("browser")),
  embedding: () => nodeTests(["tests/embedding/sites.mjs"]),
  native: () => catch2("native"),
  "clang-tidy": clangTidy,
};

const QUICK_LINT = ["prettier", "tsc", "eslint", "clang-format"];

/** What `npm run check` runs. */
const QUICK = [...QUICK_LINT, "wasm", "node"];

// Links and browser tests leave cores idle, which these fill. They share no folder with the others.
const BACKGROUND = quick ? QUICK_LINT : ["native", "clang-tidy"];

const GROUPS = {
  lint: quick ? QUICK_LINT : [...QUICK_LINT, "clang-tidy"],
  unit: quick ? ["wasm"] : ["native", "wasm"],
};

await runScript(flags.includes("--watch") ? runAfterEachChange : runOnce);

async function runOnce() {
  const stages = chooseStages();
  await ensurePackages();
  const names = stages.map(([name]) => name);
  const behind = names.includes("node") ? names.filter((name) => BACKGROUND.includes(name)) : [];
  const finishBackground = runInBackground(behind, flags);
  const results = [];
  for (const [name, stage] of stages) {
    if (!behind.includes(name)) results.push(await runStage(name, stage));
  }
  results.push(...(await finishBackground()));
  if (process.send) process.send(results);
  else summarise(results);
}

/** Each run is a new process, which imports the scripts as they now are. */
async function runAfterEachChange() {
  chooseStages();
  const changes = sourceChanges();
  const once = process.argv.slice(1).filter((word) => word !== "--watch");
  for (;;) {
    await run(process.execPath, once).catch(() => {}); // It has printed its failures.
    progress("Waiting for a change. Press Ctrl+C to stop");
    await changes.next();
  }
}

function chooseStages() {
  const asked = words.length > 0 ? words : quick ? QUICK : Object.keys(STAGES);
  const names = asked.flatMap((word) => (Object.hasOwn(GROUPS, word) ? GROUPS[word] : word));
  const stages = Object.entries(STAGES).filter(([name]) => names.includes(name));
  const files = names.filter((name) => !Object.hasOwn(STAGES, name)).flatMap(filesFor);
  return files.length > 0 ? [...stages, ["node", () => nodeTests(files, { quick })]] : stages;
}

function filesFor(word) {
  const files = testFiles(word.startsWith("tests/") ? word : `tests/${word}`);
  if (files.length > 0) return files;
  const known = Object.keys({ ...GROUPS, ...STAGES }).join(", ");
  throw new SetupError(`"${word}" is no stage (${known}), and no folder or file under tests.`);
}

async function runStage(name, stage) {
  progress(`Stage ${name}`);
  const start = performance.now();
  const counts = await stage().catch((error) => {
    console.error(error instanceof SetupError ? error.message : error);
    return { passed: 0, failed: 1 };
  });
  if (counts.passed + counts.failed === 0) {
    console.error(`Stage ${name} found nothing to run.`);
    counts.failed = 1;
  }
  return { name, skipped: 0, ...counts, seconds: Math.round((performance.now() - start) / 1000) };
}

function summarise(results) {
  console.log();
  for (const { name, passed, failed, seconds } of results) {
    const verdict = failed ? "FAIL" : "ok  ";
    console.log(`${verdict}  ${name.padEnd(14)}${passed} of ${passed + failed} in ${seconds} s`);
  }
  if (quick) {
    const left = Object.keys(STAGES).filter((name) => !QUICK.includes(name));
    console.log(`\nOnly \`npm test\` runs the tests named [slow], and ${left.join(", ")}.`);
  }
  const total = (field) => results.reduce((sum, result) => sum + result[field], 0);
  const skipped = total("skipped") ? `, ${total("skipped")} skipped` : "";
  console.log(`\n${total("passed")} passed, ${total("failed")} failed${skipped}`);
  process.exitCode = total("failed") ? 1 : 0;
}
