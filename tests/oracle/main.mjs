// `npm run oracle`: plays random scenarios on the real kube-scheduler and on the engine. See docs/fidelity.md.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { parseArgs } from "node:util";
import { runScenario } from "schedscope";
import { compare, verdict } from "./compare.mjs";
import { FAMILIES } from "./generate/families.mjs";
import { generate } from "./generate/generate.mjs";
import { LANES } from "./lanes.mjs";
import { cachedRun, Judge } from "./real/judge.mjs";
import { onLane, record, withoutRefused } from "./recording.mjs";
import { shrink } from "./shrink.mjs";

const ENDS = ["agrees", "other run", "tie", "timing", "unsettled", "unexplained", "failed"];
const RUNS_TO_RECORD = 3;

const { values: options } = parseArgs({
  options: {
    lanes: { type: "string", default: Object.keys(LANES).join(",") },
    families: { type: "string", default: Object.keys(FAMILIES).join(",") },
    seeds: { type: "string", default: "1-20" },
    jobs: { type: "string", default: "4" },
    out: { type: "string", default: join("build", "oracle") },
    cached: { type: "boolean", default: false },
    "no-shrink": { type: "boolean", default: false },
    verbose: { type: "boolean", default: false },
  },
});

function fail(message) {
  console.error(message);
  process.exit(2);
}

function chosen(option, known) {
  const names = options[option].split(",");
  const unknown = names.find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined)
    fail(`--${option}: "${unknown}" is not one of ${Object.keys(known).join(", ")}`);
  return names;
}

function* cases() {
  const [, first, last = first] =
    /^(\d+)(?:-(\d+))?$/.exec(options.seeds) ??
    fail("--seeds takes a number or a range, such as 1-20");
  for (let seed = Number(first); seed <= Number(last); seed++) {
    for (const family of chosen("families", FAMILIES)) {
      for (const lane of chosen("lanes", LANES)) {
        if (FAMILIES[family].lanes?.includes(lane) === false) continue;
        const scenario = generate(family, seed, lane);
        if (!options.cached || cachedRun(scenario, lane, 0))
          yield { name: `${family}-${seed}-${lane}`, lane, scenario };
      }
    }
  }
}

async function judgeCase({ name, lane, scenario }) {
  const realRun = (index) =>
    options.cached ? cachedRun(scenario, lane, index) : judge.run(scenario, lane, index);
  const result = await verdict(runScenario, scenario, lane, realRun).catch((error) => ({
    end: "failed",
    steps: 0,
    decisions: 0,
    detail: error.message,
  }));
  const isBad = result.end === "unexplained" || result.end === "failed";
  if (isBad || options.verbose)
    console.log(
      `${name}: ${result.end}${result.detail ? ` at step ${result.steps + 1}: ${result.detail}` : ""}`,
    );
  if (result.end === "unexplained") {
    const prefix = { ...scenario, steps: scenario.steps.slice(0, result.steps + 1) };
    writeFileSync(join(options.out, `${name}.json`), JSON.stringify(onLane(prefix, lane), null, 1));
    if (!options.cached && !options["no-shrink"])
      await keepShrunk(name, lane, withoutRefused(prefix, (await realRun(0)).refused)).catch(
        (error) => console.log(`${name}: not shrunk: ${error.message}`),
      );
  }
  return { lane, ...result };
}

async function keepShrunk(name, lane, scenario) {
  const stillDiffers = async (candidate) => {
    if (!candidate.cluster.some(({ kind }) => kind === "Node")) return false;
    const run = await judge.run(candidate, lane);
    return (
      !Object.keys(run.refused).length &&
      (await compare(runScenario, candidate, lane, run)).end === "unexplained"
    );
  };
  if (!(await stillDiffers(scenario))) return;
  const { text, summary } = await record(
    judge,
    await shrink(scenario, stillDiffers),
    Object.keys(LANES),
    RUNS_TO_RECORD,
  );
  const file = join(options.out, `${name}.shrunk.json`);
  writeFileSync(file, text);
  console.log(`${name}: shrunk to ${file}: ${summary}`);
}

function tally(results) {
  const sum = (field) => results.reduce((total, result) => total + result[field], 0);
  const ends = ENDS.map((end) => [end, results.filter((result) => result.end === end).length]);
  return {
    scenarios: results.length,
    steps: sum("steps"),
    decisions: sum("decisions"),
    ...Object.fromEntries(ends),
  };
}

if (!/^[1-9]\d*$/.test(options.jobs))
  fail("--jobs takes the number of control planes for each lane, such as 4");
const judge = new Judge(Number(options.jobs));
mkdirSync(options.out, { recursive: true });

const results = [];
const queue = cases();
// Twice as many cases as planes are under way, so that no lane's planes stand idle.
const workers = Array.from(
  { length: 2 * Number(options.jobs) * Object.keys(LANES).length },
  async () => {
    for (const next of queue) {
      results.push(await judgeCase(next));
      // Cached cases never wait, and would starve the real runs that are under way.
      await nextTurn();
    }
  },
);
await Promise.all(workers);
console.table(
  Object.fromEntries(
    chosen("lanes", LANES).map((lane) => [
      lane,
      tally(results.filter((result) => result.lane === lane)),
    ]),
  ),
);
process.exit(
  results.length && results.every(({ end }) => end !== "unexplained" && end !== "failed") ? 0 : 1,
);
