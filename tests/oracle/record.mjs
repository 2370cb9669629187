// Plays scenario files on the real kube-scheduler and writes down what it decided. See docs/fidelity.md.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { Judge } from "./real/judge.mjs";
import { lanesToPlay } from "./real/programs.mjs";
import { record } from "./recording.mjs";
import { steady } from "./steady.mjs";

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: "string", default: "." },
    lanes: { type: "string" },
    runs: { type: "string", default: "3" },
    jobs: { type: "string", default: "6" },
  },
});
const lanes = lanesToPlay(options.lanes);
const judge = new Judge(Number(options.jobs));
mkdirSync(options.out, { recursive: true });

await Promise.all(
  files.map(async (file) => {
    const input = JSON.parse(readFileSync(file, "utf8"));
    const { text, summary } = await record(
      judge,
      steady(input.scenario ?? input),
      lanes,
      Number(options.runs),
    );
    writeFileSync(join(options.out, basename(file)), text);
    console.log(`${basename(file)}: ${summary}`);
  }),
);
process.exit();
