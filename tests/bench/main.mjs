// `npm run bench [-- BENCHMARK [OPTION...]]`. See docs/performance.md.
import { progress, run, runScript, SetupError } from "../../wasm/toolchain/commands.mjs";

const BENCHMARKS = [
  "rates",
  "strain",
  "scale",
  "trace",
  "refusals",
  "diagnosis",
  "growth",
  "growth-questions",
  "what-if",
  "illustration",
  "autoscaler",
  "page",
  "controls",
];

await runScript(async () => {
  const [name, ...options] = process.argv.slice(2);
  if (name && !BENCHMARKS.includes(name)) {
    throw new SetupError(`"${name}" is no benchmark; name one of ${BENCHMARKS.join(", ")} first.`);
  }
  await run(process.execPath, ["web/build/build.mjs"]);
  // Each has a process of its own, so that none inherits another's memory.
  for (const benchmark of name ? [name] : BENCHMARKS) {
    progress(`Benchmark ${benchmark}`);
    await run(process.execPath, [`tests/bench/${benchmark}.mjs`, ...options]);
  }
});
