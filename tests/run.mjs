// `npm test [-- STAGE|GROUP|FOLDER|FILE ...] [--dev | --web]`. See docs/development.md.
import { progress, runScript, SetupError } from "../wasm/toolchain/commands.mjs";
import { ensurePackages } from "../wasm/toolchain/packages.mjs";
import { runInBackground } from "./support/stages/background.mjs";
import { catch2 } from "./support/stages/catch2.mjs";
import { clangFormat, clangTidy } from "./support/stages/clang.mjs";
import { nodeTests, testFiles } from "./support/stages/node-tests.mjs";
import { npmTool } from "./support/stages/npm-tool.mjs";

// Each stage resolves to {passed, failed, skipped?}. The quick ones come first.
const STAGES = {
  prettier: () => npmTool("prettier", ["--check", "--log-level=warn", "."]),
  tsc: () => npmTool("tsc", []),
  eslint: () => npmTool("eslint", ["--max-warnings=0", "."]),
  "clang-format": clangFormat,
  wasm: () => catch2(process.argv.includes("--dev") ? "dev" : "wasm"),
  node: () => nodeTests(testFiles("tests")),
  embedding: () => nodeTests(["tests/embedding/sites.mjs"]),
  native: () => catch2("native"),
  "clang-tidy": clangTidy,
};

// Links and browser tests leave cores idle, which these fill. They share no folder with the others.
const BACKGROUND = ["native", "clang-tidy"];

const FLAGS = ["--dev", "--web"];

const GROUPS = {
  lint: ["prettier", "tsc", "eslint", "clang-format", "clang-tidy"],
  unit: ["native", "wasm"],
};

await runScript(async () => {
  const stages = chooseStages(process.argv.slice(2).filter((word) => !FLAGS.includes(word)));
  await ensurePackages();
  const names = stages.map(([name]) => name);
  const behind = names.includes("node") ? names.filter((name) => BACKGROUND.includes(name)) : [];
  const finishBackground = runInBackground(behind);
  const results = [];
  for (const [name, stage] of stages) {
    if (!behind.includes(name)) results.push(await runStage(name, stage));
  }
  results.push(...(await finishBackground()));
  if (process.send) process.send(results);
  else summarise(results);
});

function chooseStages(words) {
  if (words.length === 0) return Object.entries(STAGES);
  const names = words.flatMap((word) => (Object.hasOwn(GROUPS, word) ? GROUPS[word] : word));
  const stages = Object.entries(STAGES).filter(([name]) => names.includes(name));
  const files = names.filter((name) => !Object.hasOwn(STAGES, name)).flatMap(filesFor);
  return files.length > 0 ? [...stages, ["node", () => nodeTests(files)]] : stages;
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
  const total = (field) => results.reduce((sum, result) => sum + result[field], 0);
  const skipped = total("skipped") ? `, ${total("skipped")} skipped` : "";
  console.log(`\n${total("passed")} passed, ${total("failed")} failed${skipped}`);
  process.exitCode = total("failed") ? 1 : 0;
}
