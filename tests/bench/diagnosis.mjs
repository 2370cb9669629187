// Times `schedscope explain` on generated dumps:
// `node tests/bench/diagnosis.mjs [--against CHECKOUT] [--rounds N] [SCALE...]`.
// Scale 1 is 500 nodes and 10,000 pods, 50 of them Pending. Needs `npm run build`.
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { PACKAGE } from "../contract/schedscope.mjs";
import { measureCommand } from "./command-usage.mjs";
import { clusterDump } from "./dump.mjs";

const { values, positionals } = parseArgs({
  options: { against: { type: "string" }, rounds: { type: "string", default: "3" } },
  allowPositionals: true,
});
const scales = positionals.length > 0 ? positionals.map(Number) : [0.1, 1];
if (!scales.every((scale) => scale >= 0.02)) throw new Error("a scale is a number from 0.02");
if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error("--rounds takes a whole number from 1");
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
  const args = ["explain", "--json", file];
  const rounds = Array.from({ length: Number(values.rounds) }, () => ({
    ours: measureCommand(args),
    theirs: values.against && measureCommand(args, resolve(values.against, PACKAGE.bin.schedscope)),
  }));
  const median = (figure) => {
    const sorted = rounds.map(figure).sort((a, b) => a - b);
    return Number(sorted[rounds.length >> 1].toFixed(2));
  };
  const diagnosed = Object.values(JSON.parse(rounds[0].ours.output).pods);
  if (diagnosed.length !== pending)
    throw new Error(`${diagnosed.length} pods were diagnosed, not ${pending}`);
  return {
    format,
    nodes,
    pods,
    pending,
    "with a fix": diagnosed.filter(({ fixes }) => fixes.length > 0).length,
    "input MB": Math.round(statSync(file).size / 1e6),
    seconds: median(({ ours }) => ours.seconds),
    "CPU seconds": median(({ ours }) => ours.cpuSeconds),
    "peak MB": median(({ ours }) => ours.megabytes),
    ...(values.against && {
      "share of their time": median(({ ours, theirs }) => ours.seconds / theirs.seconds),
      "of their CPU time": median(({ ours, theirs }) => ours.cpuSeconds / theirs.cpuSeconds),
    }),
  };
}
