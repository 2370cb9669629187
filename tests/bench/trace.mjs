// The memory of a traced run, and the size of what it tells: `node tests/bench/trace.mjs [PODS...]`.
// There is a node for every ten pods, and a Deployment for every five. Needs `npm run build`.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { deployment, many, node } from "../contract/past-limits.mjs";
import { measureCommand } from "./command-usage.mjs";

const LIBRARY = fromRoot("tests/bench/library-run.mjs");
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [3000, 30_000];
if (!sizes.every((pods) => pods >= 10)) throw new Error("give numbers of pods, from 10");

const folder = mkdtempSync(join(tmpdir(), "schedscope-bench-"));
try {
  console.table(sizes.flatMap(measure));
} finally {
  rmSync(folder, { recursive: true });
}

function measure(pods) {
  const file = join(folder, "cluster.json");
  const nodes = many(pods / 10, (index) => node(`n${index}`));
  writeFileSync(file, JSON.stringify([...nodes, ...many(pods / 5, (i) => deployment(`d${i}`, 5))]));
  const row = (way, { cpuSeconds, megabytes }, bytes) => ({
    pods,
    way,
    "CPU seconds": Math.round(cpuSeconds * 10) / 10,
    "peak MB": megabytes,
    "output MB": Math.round(bytes / 1e5) / 10,
  });
  const commands = [["--no-trace"], [], ["--verbose"], ["--json"]].map((flags) => {
    const usage = measureCommand(["run", file, ...flags]);
    return row(["run", ...flags].join(" "), usage, usage.output.length);
  });
  const usage = measureCommand([file], LIBRARY);
  return [...commands, row("runScenario", usage, Number(usage.output))];
}
