// Times `schedscope explain` on generated dumps: `node tests/bench/diagnosis.mjs [SCALE...]`.
// Scale 1 is 500 nodes and 10,000 pods, 50 of them Pending. Needs `npm run build`.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLI } from "../contract/schedscope.mjs";
import { clusterDump } from "./dump.mjs";

const REPORT_USAGE = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

const scales = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [0.1, 1];
if (!scales.every((scale) => scale >= 0.02)) throw new Error("a scale is a number from 0.02");
const folder = mkdtempSync(join(tmpdir(), "schedscope-bench-"));
try {
  console.table(
    ["json", "yaml"].flatMap((format) => scales.map((scale) => measure(format, scale))),
  );
} finally {
  rmSync(folder, { recursive: true });
}

function measure(format, scale) {
  const [nodes, pods, pending] = [500, 10_000, 50].map((count) => Math.round(count * scale));
  const file = join(folder, `dump.${format}`);
  writeFileSync(file, clusterDump(format, { nodes, pods, pending }));
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--max-old-space-size=512", "--import", REPORT_USAGE, CLI, "explain", "--json", file],
    { encoding: "utf8", maxBuffer: 1e9 },
  );
  const elapsed = performance.now() - started;
  if (status !== 0) throw new Error(stderr);
  const diagnosed = Object.values(JSON.parse(stdout).pods);
  if (diagnosed.length !== pending)
    throw new Error(`${diagnosed.length} pods were diagnosed, not ${pending}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  return {
    format,
    nodes,
    pods,
    pending,
    "with a fix": diagnosed.filter(({ fixes }) => fixes.length > 0).length,
    "input MB": Math.round(statSync(file).size / 1e6),
    seconds: Math.round(elapsed / 100) / 10,
    "CPU seconds": Math.round((userCPUTime + systemCPUTime) / 1e5) / 10,
    "peak MB": Math.round(maxRSS / 1000),
  };
}
